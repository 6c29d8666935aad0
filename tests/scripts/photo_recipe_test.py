# SPDX-License-Identifier: LGPL-2.1-or-later
"""pipelines/photo-folder."""

import os
import re
import zlib

import media
import metadata
from media import luma
from script_case import ROOT, Run, ScriptCase


class PhotoFolder(ScriptCase):
    RECIPE = ROOT / "pipelines/photo-folder"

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
        turned = metadata.exif_segment(6)
        turned += metadata.jpeg_segment(0xE2, b"ICC_PROFILE\0\1\1" + profile)
        chunks = metadata.png_chunk(b"iCCP", b"name\0\0" + zlib.compress(profile))
        chunks += metadata.png_chunk(b"eXIf", metadata.exif(6))
        preview_index = metadata.jpeg_segment(0xE2, b"MPF\0" + bytes(20))
        # Each name, what to drop, and what to keep. The first of each type has no metadata.
        pictures = [
            ("a.jpg", b"", b""),
            ("b.jpg", preview_index + b"\xff", turned),
            ("c.jpg", b"", metadata.exif_segment(8)),
            ("a.png", b"", b""),
            ("b.png", metadata.png_chunk(b"tEXt", b"Title\0A photo"), chunks),
        ]
        header_size = {".jpg": 20, ".png": 33}
        for name, dropped, kept in pictures:
            photo = self.photos / name
            if photo.suffix == ".jpg":
                self.make_jpeg(name, 64, 48)
            else:
                media.make_picture(photo)
            metadata.insert(photo, header_size[photo.suffix], dropped + kept)

        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        for name, _, kept in pictures:
            with self.subTest(name):
                result = self.directory / "out" / name
                bare, size = result.with_stem("a").read_bytes(), header_size[result.suffix]
                self.assertEqual(result.read_bytes(), bare[:size] + kept + bare[size:])
        tags = media.launch("-t filesrc location=FILE ! jpegparse ! fakesink",
                            self.directory / "out/b.jpg", "rb")
        self.assertIn("rotate-90", tags)

    def test_a_gray_profile_does_not_go_onto_colour(self) -> None:
        profile = metadata.png_chunk(b"iCCP", b"gray\0\0" + zlib.compress(bytes(range(256))))
        exif = metadata.png_chunk(b"eXIf", metadata.exif(6))
        gray_with_alpha = metadata.one_pixel_png(8, 4, bytes([90, 200]), profile, exif)
        (self.photos / "a.png").write_bytes(gray_with_alpha)
        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        result = (self.directory / "out/a.png").read_bytes()
        self.assertIn(b"eXIf", result)
        self.assertNotIn(b"iCCP", result)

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
        run = self.execute(self.RECIPE, self.photos, "out")
        self.assert_failed(run, "not every image/jpeg")
        self.assertEqual(re.findall(r"(\S+) is broken", run.stderr), ["b.jpg"])
        self.assert_files(self.photos.name)

    def interrupt_at(self, program: str, then: str) -> Run:
        """Runs the recipe with a stand-in for one program, which presses Ctrl-C."""
        self.make_jpeg("a.jpg", 64, 48)
        stand_in = self.directory / program
        stand_in.write_text(f"#!/bin/sh\ntrap '' INT\nkill -INT 0\n{then}\n")
        stand_in.chmod(0o755)
        line = 'PATH=$PWD:$PATH setsid --wait env --default-signal=INT "$0" "$1" out'
        return self.execute("bash", "-c", line, self.RECIPE, self.photos)

    def test_ctrl_c_blames_no_picture(self) -> None:
        run = self.interrupt_at("gst-launch-1.0", then="exit 0")
        self.assertEqual((run.returncode, run.stderr), (130, ""))
        self.assert_files(self.photos.name, "gst-launch-1.0")

    def test_ctrl_c_leaves_no_part_of_a_picture(self) -> None:
        self.assertEqual(self.interrupt_at("tail", then="exit 1").returncode, 130)
        self.assert_files(self.photos.name, "tail")

    def test_refusals(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, self.photos, "out"), "holds no JPEG or PNG")
        original = media.make_picture(self.photos / "a.png").read_bytes()
        self.assert_failed(self.execute(self.RECIPE, self.photos, self.photos), "exists")
        self.assertEqual((self.photos / "a.png").read_bytes(), original)
