# SPDX-License-Identifier: LGPL-2.1-or-later
"""The scripts' help, the default build, and the count that scripts/test ends with."""

import json
import shutil
import sys
import unittest

from script_case import ROOT, Run, ScriptCase


class Help(ScriptCase):
    def test_every_script_explains_itself(self) -> None:
        paths = [*ROOT.glob("scripts/*"), *ROOT.glob("pipelines/*"), ROOT / ".ci/run"]
        scripts = [path for path in paths if path.is_file() and not path.suffix]
        self.assertIn(ROOT / "scripts/demo", scripts)
        for script in scripts:
            with self.subTest(script):
                run = self.execute(script, "--help")
                self.assert_succeeded(run)
                self.assertRegex(run.stdout, f"^Usage: {script.relative_to(ROOT)}")


class Build(ScriptCase):
    @unittest.skipUnless(shutil.which("nvcc"), "there is no CUDA Toolkit")
    def test_the_default_has_machine_code_for_jetson_orin(self) -> None:
        self.assert_succeeded(self.execute("meson", "setup", "-Dtests=disabled", ".", ROOT))
        self.assertIn("code=sm_87", (self.directory / "build.ninja").read_text(encoding="utf-8"))


class Count(ScriptCase):
    def count(self, cases: str, program_result: str) -> Run:
        (self.directory / "testlog.junit.xml").write_text(
            f'<testsuites><testsuite name="project.program.Suite">{cases}</testsuite></testsuites>'
        )
        program = {"name": "program", "result": program_result}
        (self.directory / "testlog.json").write_text(json.dumps(program))
        return self.execute(sys.executable, ROOT / "scripts/lib/count_tests.py", ".")

    def test_skipped_and_disabled_cases_are_not_passes(self) -> None:
        cases = '<testcase/><testcase><skipped/></testcase><testcase status="notrun"/>'
        run = self.count(cases, "OK")
        self.assertEqual((run.returncode, run.stdout), (0, "1 passed, 0 failed, 2 skipped\n"))

    def test_a_failed_case_counts_once(self) -> None:
        run = self.count('<testcase/><testcase name="Bad"><failure/><failure/></testcase>', "FAIL")
        self.assertEqual(run.returncode, 1)
        self.assertEqual(
            run.stdout, "FAILED: project.program.Suite.Bad\n1 passed, 1 failed, 0 skipped\n"
        )

    def test_a_crash_after_the_last_case_is_a_failure(self) -> None:
        run = self.count("<testcase/>", "FAIL")
        self.assertEqual(run.returncode, 1)
        self.assertEqual(run.stdout, "FAILED: program\n1 passed, 1 failed, 0 skipped\n")

    def test_a_run_in_which_nothing_passed_is_no_success(self) -> None:
        self.assertEqual(self.count("<testcase><skipped/></testcase>", "SKIP").returncode, 1)
