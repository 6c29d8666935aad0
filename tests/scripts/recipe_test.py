# SPDX-License-Identifier: LGPL-2.1-or-later
"""The recipes in pipelines/, but for the one on RTP."""

import os
import struct
import subprocess
import zlib
from pathlib import Path

import media
from media import MAIN_CHAIN
from script_case import ROOT, ScriptCase

RECIPES = ROOT / "pipelines"

# OpenGL without a display.
os.environ.setdefault("GST_GL_PLATFORM", "egl")
os.environ.setdefault("GST_GL_WINDOW", "egl-device")


def has_element(name: str) -> bool:
    return subprocess.run(["gst-inspect-1.0", "--exists", name], check=False).returncode == 0


def luma(path: Path, filters: str = "identity") -> bytes:
    return media.decode(path, f"{filters} ! videoconvert ! video/x-raw,format=GRAY8")


class EveryVideoRecipe(ScriptCase):
    NAMES = ("clean-edges", "denoise-recording", "gl-laplacian")

    def test_input_is_never_overwritten(self) -> None:
        source = media.make_video(self.directory / "in.mp4")
        original = source.read_bytes()
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, source, source), "cannot overwrite")
                self.assertEqual(source.read_bytes(), original)

    def test_unreadable_input_leaves_no_output(self) -> None:
        (self.directory / "in.mp4").write_text("This is not a video.\n")
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, "in.mp4", "out.mp4"), "ERROR")
                self.assert_files("in.mp4")

    def test_an_empty_input_ends_in_an_error(self) -> None:
        (self.directory / "in.mp4").touch()
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, "in.mp4", "out.mp4"), "in.mp4")
                self.assert_files("in.mp4")

    def test_a_missing_argument_brings_the_usage(self) -> None:
        for name in self.NAMES:
            with self.subTest(name):
                run = self.execute(RECIPES / name, "in.mp4")
                self.assertEqual(run.returncode, 2)
                self.assertIn(f"Usage: pipelines/{name}", run.stdout)


class CleanEdges(ScriptCase):
    RECIPE = RECIPES / "clean-edges"

    def test_every_frame_goes_through_the_main_chain(self) -> None:
        source = media.make_video(self.directory / "a \"b\" ! c.mp4", audio_tracks=1)
        self.assert_succeeded(self.execute(self.RECIPE, source, "d 'e'.mp4"))
        result = media.rgb_frames(self.directory / "d 'e'.mp4")
        self.assertLess(media.mean_difference(result, media.rgb_frames(source, MAIN_CHAIN)), 5)

    def test_odd_size(self) -> None:
        frames = media.video_source(5, 65, 49)
        source = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux")
        self.assert_succeeded(self.execute(self.RECIPE, source, "out.mp4"))
        self.assertEqual(media.inspect(self.directory / "out.mp4").frames, 5)


class DenoiseRecording(ScriptCase):
    def denoise(self, source: Path) -> Path:
        self.assert_succeeded(self.execute(RECIPES / "denoise-recording", source, "d 'e'.mp4"))
        return self.directory / "d 'e'.mp4"

    def test_a_silent_recording_loses_its_specks(self) -> None:
        specks = bytes(235 if index % 37 == 0 else 100 for index in range(64 * 48))
        raw = self.directory / "in.raw"
        raw.write_bytes((specks + bytes([128]) * (64 * 48 // 2)) * 5)
        frames = f"filesrc location={raw} ! rawvideoparse width=64 height=48"
        source = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux")
        before, after = luma(source), luma(self.denoise(source))
        self.assertEqual(len(after), len(before))
        self.assertLess(max(abs(sample - min(before)) for sample in after), 4)

    def test_every_audio_track_is_kept(self) -> None:
        result = self.denoise(media.make_video(self.directory / 'a "b" ! c.mp4', 3, audio_tracks=2))
        self.assertEqual(media.inspect(result).frames, 3 * media.FRAME_RATE)
        self.assertAlmostEqual(media.audio_seconds(result), 3, delta=0.1)
        self.assertEqual(result.read_bytes().count(b"mp4a"), 2)

    def test_audio_alone_is_refused(self) -> None:
        media.make(self.directory / "in.wav", f"{media.audio_source(1)} ! wavenc")
        run = self.execute(RECIPES / "denoise-recording", "in.wav", "out.mp4")
        self.assert_failed(run, "holds no video")
        self.assert_files("in.wav")


class WebcamEdges(ScriptCase):
    RECIPE = RECIPES / "webcam-edges"

    def test_the_edges_lie_beside_the_original(self) -> None:
        self.assert_succeeded(self.execute(self.RECIPE, "test", "out.mp4"))
        result = self.directory / "out.mp4"
        contents = media.inspect(result)
        self.assertEqual((contents.frames, contents.size), (30, (1280, 480)))
        row = luma(result)[1280 * 80:][:1280]  # through the seven colour bars
        original, edges = row[:640], row[640:]
        bars = [original[640 * (2 * bar + 1) // 14] for bar in range(7)]
        self.assertEqual(bars, sorted(set(bars), reverse=True))
        for bar in range(1, 7):
            self.assertGreater(edges[640 * bar // 7], 40)
            self.assertLess(edges[640 * (2 * bar + 1) // 14], 20)

    def test_a_missing_camera_is_named(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, "video9", "out.mp4"), "video9 is not a camera")
        self.assert_files()


class ThermalHotPixels(ScriptCase):
    RECIPE = RECIPES / "thermal-hot-pixels"

    def setUp(self) -> None:
        super().setUp()
        # Three frames that differ only in the lowest bits.
        samples = [level for level in (30001, 30002, 30003) for _ in range(10 * 6)]
        self.clean = struct.pack("<180H", *samples)
        samples[0] = samples[1] = samples[94] = 65535
        samples[145] = 0
        (self.directory / "in.raw").write_bytes(struct.pack("<180H", *samples))

    def test_hot_and_dead_pixels_go_and_all_bits_stay(self) -> None:
        self.assert_succeeded(self.execute(self.RECIPE, "in.raw", "out.raw", "10x6"))
        self.assertEqual((self.directory / "out.raw").read_bytes(), self.clean)

    def test_between_pipes(self) -> None:
        line = 'set -o pipefail; cat in.raw | "$0" - - 10x6 | cat >out.raw'
        self.assert_succeeded(self.execute("bash", "-c", line, self.RECIPE))
        self.assertEqual((self.directory / "out.raw").read_bytes(), self.clean)

    def test_refusals(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "out.raw", "10"), "not a size")
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "out.raw", "9x6"), "must be even")
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "in.raw", "10x6"), "overwrite")
        self.assert_files("in.raw")


class GpuTranscode(ScriptCase):
    RECIPE = RECIPES / "gpu-transcode"

    def test_every_frame_is_filtered(self) -> None:
        for element in ("nvh264dec", "nvh264enc"):
            if not has_element(element):
                self.skipTest(f"needs an NVIDIA GPU with {element}")
        frames = media.video_source(10, 320, 240)
        source = media.make(self.directory / "in.mp4", f"{frames} ! {media.H264} ! mp4mux")
        self.assert_succeeded(self.execute(self.RECIPE, source, "out.mp4"))
        result = luma(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, luma(source, "cumedian ! cusharpen")), 2)

    def test_missing_hardware_is_named(self) -> None:
        if has_element("nvh264dec") and has_element("nvh264enc"):
            self.skipTest("this machine has NVDEC and NVENC")
        self.assert_failed(self.execute(self.RECIPE, "in.mp4", "out.mp4"), "has no nvh264")
        self.assert_files()


class GlLaplacian(ScriptCase):
    def test_textures_get_the_colours_that_system_memory_gets(self) -> None:
        if "memory:GLMemory" not in self.execute("gst-inspect-1.0", "culaplacian").stdout:
            self.skipTest("the plugin was built without OpenGL")
        frames = media.video_source(3, 128, 96, "RGBA").replace("src", "src pattern=ball")
        source = media.make(self.directory / "in.mov", f"{frames} ! pngenc ! qtmux")
        run = self.execute(RECIPES / "gl-laplacian", source, "out.mp4")
        self.assert_succeeded(run)
        laplacian = "culaplacian sigma=2 scale=8 colormap=brewer"
        expected = media.rgb_frames(source, f"{laplacian} ! videoconvert ! video/x-raw,format=I420")
        result = media.rgb_frames(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, expected), 3)


class PhotoFolder(ScriptCase):
    RECIPE = RECIPES / "photo-folder"

    def setUp(self) -> None:
        super().setUp()
        self.photos = self.directory / "100% 'holiday'"
        self.photos.mkdir()

    def make_jpeg(self, name: str, width: int, height: int, pixels: str = "I420") -> None:
        media.make(self.photos / name, f"{media.video_source(1, width, height, pixels)} ! jpegenc")

    def test_each_picture_keeps_its_name_and_size(self) -> None:
        self.make_jpeg("a ! b.jpg", 64, 48)
        self.make_jpeg("B.JPG", 52, 97, "Y444")
        self.make_jpeg("c.jpeg", 160, 32, "GRAY8")
        self.make_jpeg("d.jpg", 96, 80)
        media.make_picture(self.photos / "e.png", 36, 21)
        media.make_picture(self.photos / "f.png", 80, 60)
        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        self.assertCountEqual(os.listdir(self.directory / "out"), os.listdir(self.photos))
        for photo in self.photos.iterdir():
            with self.subTest(photo.name):
                result = self.directory / "out" / photo.name
                self.assertEqual(media.inspect(result).size, media.inspect(photo).size)
                expected = luma(photo, "cumedian ! cusharpen")
                self.assertLess(media.mean_difference(luma(result), expected), 2)

    def test_each_picture_keeps_its_own_exif_data_and_profile(self) -> None:
        profile = bytes(range(256)) * 2
        turned = media.exif_segment(6) + media.jpeg_segment(0xE2, b"ICC_PROFILE\0\1\1" + profile)
        chunks = media.png_chunk(b"iCCP", b"name\0\0" + zlib.compress(profile))
        chunks += media.png_chunk(b"eXIf", media.exif(6))
        preview_index = media.jpeg_segment(0xE2, b"MPF\0" + bytes(20))
        # Each name, what to drop, and what to keep. The first of each type has no metadata.
        pictures = [
            ("a.jpg", b"", b""),
            ("b.jpg", preview_index + b"\xff", turned),
            ("c.jpg", b"", media.exif_segment(8)),
            ("a.png", b"", b""),
            ("b.png", media.png_chunk(b"tEXt", b"Title\0A photo"), chunks),
        ]
        header_size = {".jpg": 20, ".png": 33}
        for name, dropped, kept in pictures:
            photo = self.photos / name
            if photo.suffix == ".jpg":
                self.make_jpeg(name, 64, 48)
            else:
                media.make_picture(photo)
            media.insert(photo, header_size[photo.suffix], dropped + kept)

        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        for name, _, kept in pictures:
            with self.subTest(name):
                result = self.directory / "out" / name
                bare, size = result.with_stem("a").read_bytes(), header_size[result.suffix]
                self.assertEqual(result.read_bytes(), bare[:size] + kept + bare[size:])
        tags = media.launch("-t filesrc location=FILE ! jpegparse ! fakesink",
                            self.directory / "out/b.jpg", "rb")
        self.assertIn("rotate-90", tags)

    def test_a_preview_behind_a_picture_is_left_out(self) -> None:
        self.make_jpeg("a.jpg", 64, 48)
        self.make_jpeg("b.jpg", 32, 32)
        with (self.photos / "a.jpg").open("ab") as file:
            file.write((self.photos / "a.jpg").read_bytes())
        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        self.assertEqual(media.inspect(self.directory / "out/b.jpg").size, (32, 32))

    def test_a_broken_picture_gives_no_other_the_wrong_name(self) -> None:
        self.make_jpeg("a.jpg", 64, 48)
        (self.photos / "b.jpg").write_text("This is not a picture.\n")
        self.make_jpeg("c.jpg", 32, 32)
        self.assert_failed(self.execute(self.RECIPE, self.photos, "out"), "not every image/jpeg")
        self.assert_files(self.photos.name)

    def test_refusals(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, self.photos, "out"), "holds no JPEG or PNG")
        original = media.make_picture(self.photos / "a.png").read_bytes()
        self.assert_failed(self.execute(self.RECIPE, self.photos, self.photos), "exists")
        self.assertEqual((self.photos / "a.png").read_bytes(), original)
