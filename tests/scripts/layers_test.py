# SPDX-License-Identifier: LGPL-2.1-or-later
"""The plugin's includes run one way, between folders and within them, and kernels run in order."""

import graphlib
import re
import unittest
from pathlib import Path

from script_case import ROOT

# Each folder may include those that it names here, and what they may.
BELOW: dict[str, list[str]] = {
    "core/frame": [],
    "core/regions": ["core/frame"],
    "core/ops": ["core/regions"],
    "core/text": ["core/ops"],
    "core/plan": ["core/ops"],
    "filters/common": ["core/plan", "core/text"],
    "filters": ["filters/common"],
    "cpu/runtime": ["core/plan"],
    "cpu/rows": ["cpu/runtime"],
    "cpu/ops": ["cpu/rows"],
    "cuda/runtime": ["core/plan"],
    "cuda/tiles": ["cuda/runtime"],
    "cuda/ops": ["cuda/tiles"],
    "gst/support": ["core/plan"],
    "gst/video": ["gst/support"],
    "gst/regions": ["gst/video", "core/text"],
    "gst/gpu": ["gst/support", "cuda/runtime"],
    "gst/memory": ["gst/gpu", "gst/regions", "cpu/runtime"],
    "gst/negotiation": ["gst/memory", "filters/common"],
    "gst/stream": ["gst/negotiation"],
    "gst/element": ["gst/stream"],
    "gst": ["gst/element"],
}


def folder_of(file: str) -> str:
    return "/".join(Path(file).parent.parts[:2])


def may_include(folder: str, other: str) -> bool:
    return folder == other or any(may_include(below, other) for below in BELOW[folder])


def kernels() -> list[tuple[str, str]]:
    """Each kernel that launch_kernel can start, with its first statement."""
    files = [path for top in ("ops", "tiles") for path in (ROOT / "cuda" / top).rglob("*.cu*")]
    return [(path.name, first) for path in files
            for first in re.findall(r"__global__.*?\) \{\s*(.*?);", path.read_text(), re.DOTALL)]


def includes() -> list[tuple[str, str]]:
    """Leaves out the two lists that Meson writes."""
    sources = [path for top in ("core", "filters", "cpu", "cuda", "gst")
               for path in (ROOT / top).rglob("*") if path.suffix in (".h", ".cpp", ".cu", ".cuh")]
    return [(str(path.relative_to(ROOT)), name) for path in sources
            for name in re.findall(r'^#include "(.*)"', path.read_text(encoding="utf-8"), re.M)
            if (ROOT / name).exists()]


class Includes(unittest.TestCase):
    def test_no_folder_includes_one_above_it(self) -> None:
        self.assertIn(("gst/plugin.cpp", "gst/element/element.h"), includes())
        upward = [(file, name) for file, name in includes()
                  if not may_include(folder_of(file), folder_of(name))]
        self.assertEqual(upward, [])

    def test_no_two_files_need_each_other(self) -> None:
        order: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
        for pair in includes():
            unit, needed = (Path(file).with_suffix("") for file in pair)
            if unit != needed:
                order.add(unit, needed)
        units = list(order.static_order())
        self.assertLess(units.index(Path("core/plan/executor")), units.index(Path("gst/plugin")))

    def test_every_kernel_begins_by_awaiting_the_earlier_ones(self) -> None:
        self.assertGreater(len(kernels()), 50)
        self.assertEqual([kernel for kernel in kernels() if kernel[1] != "await_earlier_kernels()"],
                         [])
