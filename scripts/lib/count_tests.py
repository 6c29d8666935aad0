# SPDX-License-Identifier: LGPL-2.1-or-later
"""Counts the test cases in Meson's logs, where Meson's own summary counts programs.

Usage: count_tests.py LOG_DIRECTORY
"""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

GOOD_PROGRAM_RESULTS = {"OK", "SKIP", "EXPECTEDFAIL"}


@dataclass
class Tally:
    passed: int = 0
    skipped: int = 0
    failures: list[str] = field(default_factory=list)


def tally_cases(junit_log: Path) -> Tally:
    tally = Tally()
    for suite in ElementTree.parse(junit_log).iter("testsuite"):
        for case in suite.iter("testcase"):
            marks = {child.tag for child in case}
            if marks & {"failure", "error"}:
                tally.failures.append(f"{suite.get('name')}.{case.get('name')}")
            elif "skipped" in marks or case.get("status") == "notrun":
                tally.skipped += 1
            else:
                tally.passed += 1
    return tally


def failed_programs(json_log: Path) -> list[str]:
    runs = [json.loads(line) for line in json_log.read_text(encoding="utf-8").splitlines()]
    return [run["name"] for run in runs if run["result"] not in GOOD_PROGRAM_RESULTS]


def main(logs: Path) -> int:
    tally = tally_cases(logs / "testlog.junit.xml")
    # A program can fail with no failed case to show for it: by a crash at exit, say.
    for program in failed_programs(logs / "testlog.json"):
        if not any(f".{program}." in f"{failure}." for failure in tally.failures):
            tally.failures.append(program)

    for failure in tally.failures:
        print(f"FAILED: {failure}")
    print(f"{tally.passed} passed, {len(tally.failures)} failed, {tally.skipped} skipped")
    return 0 if tally.passed and not tally.failures else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
