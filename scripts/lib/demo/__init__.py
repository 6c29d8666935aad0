# SPDX-License-Identifier: LGPL-2.1-or-later
"""The demo. It opens and writes files as the recipes do."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "pipelines"))
