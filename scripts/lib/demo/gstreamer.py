# SPDX-License-Identifier: LGPL-2.1-or-later
"""GStreamer's bindings, initialised."""

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402 (the version must be chosen first)

Gst.init([])

__all__ = ["GLib", "Gst"]
