# SPDX-License-Identifier: LGPL-2.1-or-later
"""A test case that runs the demo."""

import sys
from pathlib import Path

from script_case import ROOT, Run, ScriptCase

# What scripts/demo runs after its build, which must not start inside a test.
DEMO = (sys.executable, str(ROOT / "scripts/lib/run_demo.py"))


class DemoCase(ScriptCase):
    def demo(self, *arguments: str | Path) -> Run:
        return self.execute(*DEMO, *arguments)
