# SPDX-License-Identifier: LGPL-2.1-or-later
"""A test case that runs a script in an empty directory of its own."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 240

Run = subprocess.CompletedProcess[str]


class ScriptCase(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def execute(self, *command: str | Path) -> Run:
        return subprocess.run(
            command,
            cwd=self.directory,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )

    def assert_succeeded(self, run: Run) -> None:
        self.assertEqual(run.returncode, 0, run.stderr)

    def assert_failed(self, run: Run, message: str) -> None:
        self.assertGreater(run.returncode, 0)
        self.assertIn(message, run.stderr)
        self.assertNotIn("Traceback", run.stderr)

    def assert_files(self, *names: str) -> None:
        self.assertCountEqual([path.name for path in self.directory.iterdir()], names)
