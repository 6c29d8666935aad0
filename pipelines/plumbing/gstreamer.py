# SPDX-License-Identifier: LGPL-2.1-or-later
"""GStreamer's bindings, ready to use."""

import os
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstVideo", "1.0")
from gi.repository import GLib, Gst, GstVideo  # noqa: E402 (the version must be chosen first)

# The plugin that scripts/setup built. An installed one is found without this.
_BUILT = str(Path(__file__).resolve().parents[2] / "build/gst")
os.environ["GST_PLUGIN_PATH"] = ":".join(filter(None, [os.environ.get("GST_PLUGIN_PATH"), _BUILT]))
Gst.init([])

__all__ = ["GLib", "Gst", "GstVideo"]
