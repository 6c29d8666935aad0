# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs a module of unittest cases and reports each in TAP, which Meson reads.

Usage: tap.py MODULE
"""

import sys
import unittest


def cases_in(suite: unittest.TestSuite) -> list[unittest.TestCase]:
    cases = []
    for test in suite:
        cases += cases_in(test) if isinstance(test, unittest.TestSuite) else [test]
    return cases


def main(module: str) -> None:
    cases = cases_in(unittest.defaultTestLoader.loadTestsFromName(module))
    print(f"1..{len(cases)}")
    for number, case in enumerate(cases, start=1):
        result = unittest.TestResult()
        case.run(result)
        verdict = "ok" if result.wasSuccessful() else "not ok"
        directive = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print(f"{verdict} {number} {case.id()}{directive}", flush=True)
        for failed, traceback in result.errors + result.failures:
            print(f"{failed}\n{traceback}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1])
