# SPDX-License-Identifier: LGPL-2.1-or-later
"""Pictures as cameras and editors save them, through a chain that changes nothing."""

import io
import struct

import judges
import numpy as np
from demo_case import DemoCase
from judges import photo, shown
from PIL import Image, ImageCms

ORIENTATION, COPYRIGHT = 0x112, 0x8298


def exif_with(tag, value):
    exif = Image.Exif()
    exif[tag] = value
    return exif.tobytes()


def exif_with_thumbnail(thumbnail):
    first = struct.pack(">IHHHIH2xI", 8, 1, ORIENTATION, 3, 1, 1, 26)
    second = struct.pack(">HHHIIHHIII", 2, 0x201, 4, 1, 56, 0x202, 4, 1, len(thumbnail), 0)
    return b"Exif\0\0MM\0*" + first + second + thumbnail


class PictureFiles(DemoCase):
    def save(self, name, image=None, **options):
        (image or photo()).save(self.directory / name, **options)
        return self.directory / name

    def copy_of(self, source, name="out.png"):
        run = self.demo("--chain", "cublur sigma=0", source, name)
        self.assert_succeeded(run)
        self.assertEqual(run.stderr, "")
        return self.directory / name

    def assert_looks_the_same(self, result, source, mode="RGB", most=0):
        self.assertLessEqual(np.abs(shown(result, mode) - shown(source, mode)).mean(), most)

    def test_every_orientation(self):
        cases = [("jpg", turn) for turn in range(2, 9)] + [("png", 5), ("png", 6), ("webp", 7)]
        for suffix, turn in cases:
            with self.subTest(f"{suffix} {turn}"):
                source = self.save(f"in.{suffix}", exif=exif_with(ORIENTATION, turn))
                self.assert_looks_the_same(self.copy_of(source), source, most=1)

    def test_ordinary_kinds(self):
        for suffix, mode in (
            ("tif", "RGB"),
            ("bmp", "RGB"),
            ("gif", "P"),
            ("png", "P"),
            ("png", "1"),
            ("png", "LA"),
            ("jpg", "L"),
            ("jpg", "CMYK"),
            ("tif", "CMYK"),
        ):
            with self.subTest(f"{suffix} {mode}"):
                source = self.save(f"in.{suffix}", photo(61, 41).convert(mode))
                self.assert_looks_the_same(self.copy_of(source), source, "RGBA", most=0.3)

    def test_sixteen_bits(self):
        for pixels in ("rgb48", "rgba64", "ya16"):
            with self.subTest(pixels):
                source = judges.make(
                    self.directory / "in.png",
                    f"{judges.SCENE} -frames:v 1 -s 33x17 -pix_fmt {pixels}be",
                )
                np.testing.assert_array_equal(
                    judges.samples(self.copy_of(source), f"{pixels}le"),
                    judges.samples(source, f"{pixels}le"),
                )

    def test_transparency_by_colour_key(self):
        source = self.save("in.png", transparency=photo().getpixel((3, 4)))
        self.assertEqual(shown(source, "RGBA")[4, 3, 3], 0)
        self.assert_looks_the_same(self.copy_of(source), source, "RGBA")

    def test_a_jpeg_does_not_darken(self):
        source = self.save("in.jpg", photo(200, 150))
        self.assertAlmostEqual(
            shown(self.copy_of(source, "out.jpg")).mean(), shown(source).mean(), delta=0.3
        )

    def test_copyright_and_profile(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        source = self.save("in.jpg", exif=exif_with(COPYRIGHT, "Nobody"), icc_profile=profile)
        for name in ("out.jpg", "out.png", "out.webp"):
            with self.subTest(name), Image.open(self.copy_of(source, name)) as result:
                self.assertEqual(result.getexif()[COPYRIGHT], "Nobody")
                self.assertEqual(result.info["icc_profile"], profile)

    def test_a_thumbnail_and_a_preview_are_dropped(self):
        small = io.BytesIO()
        photo(16, 16).save(small, "jpeg")
        source = self.save("in.jpg", exif=exif_with_thumbnail(small.getvalue()))
        source.write_bytes(source.read_bytes() + small.getvalue())
        self.assertEqual(self.copy_of(source, "out.jpg").read_bytes().count(b"\xff\xd8\xff"), 1)

    def test_an_animation_keeps_its_frames_and_their_times(self):
        source = self.save(
            "in.gif", save_all=True, append_images=[photo().rotate(180)], duration=[100, 300]
        )
        with Image.open(self.copy_of(source, "out.gif")) as result:
            result.seek(1)
            self.assertEqual(
                (result.n_frames, result.size, result.info["duration"]), (2, (60, 40), 300)
            )
        self.assert_failed(self.demo(source, "out.png"), "2 frames")

    def test_each_page_is_turned_by_itself(self):
        pages = [photo(), photo().rotate(180)]
        exif = exif_with(ORIENTATION, 6)
        source = self.save("in.webp", save_all=True, append_images=pages[1:], exif=exif)
        with Image.open(self.copy_of(source, "out.tif")) as result:
            for index, page in enumerate(pages):
                result.seek(index)
                turned = np.asarray(page.rotate(-90, expand=True), int)
                self.assertLess(np.abs(np.asarray(result.convert("RGB")) - turned).mean(), 5)

    def test_stray_bytes_in_a_jpeg_are_harmless_and_lost_ones_are_not(self):
        source = self.save("in.jpg", photo(300, 200))
        whole = source.read_bytes()
        source.write_bytes(whole.replace(b"\xff\xda", b"\0\0\xff\xda", 1))
        self.assert_looks_the_same(self.copy_of(source), source)
        source.write_bytes(whole[:1500] + whole[-1000:])
        self.assert_failed(self.demo(source, "out.jpg"), "cannot read")

    def test_what_a_jpeg_cannot_hold_is_named(self):
        self.assertIn(
            "transparency",
            self.demo(self.save("in.png", photo().convert("RGBA")), "out.jpg").stderr,
        )

    def test_a_picture_that_is_cut_short_is_refused(self):
        for name in ("in.jpg", "in.png", "in.webp", "in.gif", "in.bmp", "in.tif"):
            with self.subTest(name):
                source = self.save(name, photo(300, 200))
                source.write_bytes(source.read_bytes()[: source.stat().st_size // 2])
                run = self.demo(name, "out.png")
                source.unlink()
                self.assert_failed(run, f"cannot read {name}")
                self.assert_files()
