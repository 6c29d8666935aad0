# SPDX-License-Identifier: LGPL-2.1-or-later
"""The plugin inside a program that has loaded other libraries first."""

import sys

from script_case import ScriptCase

# OpenCV's Python module loads libstdc++ in the same way.
PROGRAM = """
import ctypes
ctypes.CDLL("libstdc++.so.6")
import gi
gi.require_version("Gst", "1.0")
from gi.repository import Gst
Gst.init(None)
pipeline = Gst.parse_launch("videotestsrc ! cublur regions=bad ! fakesink")
pipeline.set_state(Gst.State.PLAYING)
print(pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR).parse_error()[0].message)
pipeline.set_state(Gst.State.NULL)
"""


class LoadOrder(ScriptCase):
    def test_an_error_reaches_the_bus_when_gstreamer_is_loaded_late(self) -> None:
        result = self.execute(sys.executable, "-c", PROGRAM)
        self.assert_succeeded(result)
        self.assertIn("regions: 'bad'", result.stdout)
