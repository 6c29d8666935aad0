# SPDX-License-Identifier: LGPL-2.1-or-later
"""The recipe in pipelines/."""

import media
from media import MAIN_CHAIN
from script_case import ROOT, ScriptCase

RECIPE = ROOT / "pipelines/clean-edges"


class CleanEdges(ScriptCase):
    def test_every_frame_goes_through_the_main_chain(self) -> None:
        source = media.make_video(self.directory / "a \"b\" ! c.mp4", audio_tracks=1)
        self.assert_succeeded(self.execute(RECIPE, source, "d 'e'.mp4"))
        result = media.rgb_frames(self.directory / "d 'e'.mp4")
        self.assertLess(media.mean_difference(result, media.rgb_frames(source, MAIN_CHAIN)), 5)

    def test_odd_size(self) -> None:
        frames = media.video_source(5, 65, 49)
        source = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux")
        self.assert_succeeded(self.execute(RECIPE, source, "out.mp4"))
        self.assertEqual(media.inspect(self.directory / "out.mp4").frames, 5)

    def test_input_is_never_overwritten(self) -> None:
        source = media.make_video(self.directory / "in.mp4")
        original = source.read_bytes()
        self.assert_failed(self.execute(RECIPE, source, source), "cannot overwrite")
        self.assertEqual(source.read_bytes(), original)

    def test_unreadable_input_leaves_no_output(self) -> None:
        (self.directory / "in.mp4").write_text("This is not a video.\n")
        self.assert_failed(self.execute(RECIPE, "in.mp4", "out.mp4"), "ERROR")
        self.assert_files("in.mp4")
