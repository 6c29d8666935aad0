# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the demo makes of the inputs that it can read."""

import os

import media
from demo_case import DemoCase
from media import MAIN_CHAIN


class Video(DemoCase):
    def check_container(self, name: str, *caps: str) -> None:
        source = media.make_video(self.directory / "in.mp4", seconds=2, audio_tracks=1)
        self.assert_succeeded(self.demo(source, name))
        contents = media.inspect(self.directory / name)
        self.assertEqual((contents.frames, contents.size), (50, (64, 48)))
        self.assertEqual(contents.pixel_format, "I420")
        log = contents.log + media.audio_log(self.directory / name)
        for media_type in caps:
            self.assertIn(f"caps = {media_type}", log)
        self.assertAlmostEqual(media.audio_seconds(self.directory / name), 2, delta=0.1)

    def test_mp4_keeps_frames_and_audio(self) -> None:
        self.check_container("out.mp4", "video/quicktime", "video/x-h264", "audio/mpeg")

    def test_mkv_keeps_frames_and_audio(self) -> None:
        self.check_container("out.MKV", "video/x-matroska", "video/x-h264", "audio/mpeg")

    def test_webm_keeps_frames_and_audio(self) -> None:
        self.check_container("out.webm", "video/webm", "video/x-vp9", "audio/x-opus")

    def test_every_audio_track_is_kept(self) -> None:
        self.assert_succeeded(self.demo(media.make_video(self.directory / "in.mp4", 1, 2)))
        sound_track_header = b"smhd"
        written = (self.directory / "in-filtered.mp4").read_bytes()
        self.assertEqual(written.count(sound_track_header), 2)

    def test_frames_are_those_of_the_main_chain(self) -> None:
        source = media.make_video(self.directory / "in.mp4")
        self.assert_succeeded(self.demo(source, "out.mp4"))
        result = media.rgb_frames(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, media.rgb_frames(source, MAIN_CHAIN)), 5)
        self.assertGreater(media.mean_difference(result, media.rgb_frames(source)), 30)

    def test_report_names_back_end_and_speed(self) -> None:
        source = media.make_video(self.directory / "in.mp4")
        run = self.demo("--chain", "cublur backend=cpu", source)
        self.assertRegex(run.stdout, r"cublur +\d+\.\d+ ms a frame on the cpu back end")
        self.assertIn("25 frames in", run.stdout)

    def test_odd_size_in_a_format_that_the_filters_lack(self) -> None:
        frames = media.video_source(5, 65, 49, "AYUV")
        source = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux")
        self.assert_succeeded(self.demo(source, "out.mp4"))
        contents = media.inspect(self.directory / "out.mp4")
        self.assertEqual((contents.frames, contents.size), (5, (64, 48)))
        self.assertEqual(contents.pixel_format, "I420")

    def test_awkward_names(self) -> None:
        stem = "-a b ! 'c' \"d\" 100%s " + os.fsdecode(b"\xff")
        media.make_video(self.directory / f"{stem}.mp4")
        self.assert_succeeded(self.demo("--", f"{stem}.mp4"))
        self.assert_files(f"{stem}.mp4", f"{stem}-filtered.mp4")

    def test_without_arguments_it_makes_its_own_clip(self) -> None:
        self.assert_succeeded(self.demo())
        self.assert_files("demo-noisy.mp4", "demo-filtered.mp4", "demo-before-after.mp4")
        comparison = media.inspect(self.directory / "demo-before-after.mp4")
        self.assertEqual((comparison.frames, comparison.size), (120, (1920, 720)))


class Picture(DemoCase):
    def test_png_is_exactly_the_main_chains_result(self) -> None:
        source = media.make_picture(self.directory / "in.png")
        self.assert_succeeded(self.demo(source))
        result = media.rgb_frames(self.directory / "in-filtered.png")
        self.assertEqual(result, media.rgb_frames(source, MAIN_CHAIN))

    def test_deep_gray_keeps_every_level(self) -> None:
        deep_gray = "video/x-raw,format=GRAY16_BE"
        picture = f"videotestsrc num-buffers=1 pattern=gradient ! {deep_gray},height=600"
        source = media.make(self.directory / "in.png", f"{picture} ! pngenc")
        self.assert_succeeded(self.demo("--chain", "cumedian radius=0", source, "out.png"))
        result = media.decode(self.directory / "out.png", deep_gray)
        self.assertEqual(result, media.decode(source, deep_gray))

    def test_jpeg_keeps_an_odd_size(self) -> None:
        source = media.make_picture(self.directory / "in.png", 33, 17)
        self.assert_succeeded(self.demo(source, "out.jpg"))
        contents = media.inspect(self.directory / "out.jpg")
        self.assertEqual((contents.frames, contents.size), (1, (33, 17)))
        self.assertIn("caps = image/jpeg", contents.log)
