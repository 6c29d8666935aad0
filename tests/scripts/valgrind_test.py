# SPDX-License-Identifier: LGPL-2.1-or-later
"""The CPU back end reads nothing that is uninitialised, which the sanitizers cannot see."""

from script_case import ScriptCase

SOURCE = "videotestsrc num-buffers=1 pattern=snow ! video/x-raw,width=200,height=60,format="
# Vectors run past the last sample, and steps past the regions that an earlier one filled.
FILTERS = [
    "GRAY16_LE ! cumedian radius=9 percentile=100",
    "I420 ! cusobel colormap=brewer regions=9,9,9,9",
    "YUY2 ! culines colormap=brewer regions=9,9,9,9",
    "RGBA64_LE ! cublur sigma=12 regions=9,9,9,9",
    "GBR ! cuenhance regions=9,9,9,9 invert-regions=true",
]


class Valgrind(ScriptCase):
    def test_filters_read_only_what_was_written(self) -> None:
        chains = " ".join(
            f"{SOURCE}{chain} backend=cpu ! filesink location=/dev/null" for chain in FILTERS
        )
        run = self.execute("valgrind", "--quiet", "gst-launch-1.0", "--quiet", *chains.split())
        self.assert_succeeded(run)
        # The loader and GLib have reports of their own on some systems.
        self.assertNotRegex(run.stderr, "cufilters|uninitialised byte")
