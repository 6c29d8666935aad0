# SPDX-License-Identifier: LGPL-2.1-or-later
"""pipelines/photo-folder. picture_files_test.py has the kinds of picture."""

import os
import re
import subprocess

import judges
import media
import numpy as np
from judges import photo, shown
from script_case import ROOT, ScriptCase


class PhotoFolder(ScriptCase):
    RECIPE = ROOT / "pipelines/photo-folder"

    def setUp(self):
        super().setUp()
        self.photos = self.directory / "100% 'holiday'"
        self.photos.mkdir()
        self.results = self.directory / "out"

    def test_each_picture_is_filtered_and_keeps_its_name_and_size(self):
        names = [
            "a ! b.jpg",
            "B.JPG",
            "c[1].jpeg",
            "d.png",
            "e.tiff",
            "f.bmp",
            "g.webp",
            os.fsdecode(b"\xff.png"),
        ]
        for index, name in enumerate(names):
            specked = photo(40 + 8 * index, 90 - 7 * index)
            specked.putpixel((20, 20), (255, 255, 255))
            specked.save(self.photos / name, quality=100)
        (self.photos / "notes.txt").touch()
        run = self.execute("env", f"TMPDIR={self.photos}", self.RECIPE, self.photos, "out")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertCountEqual(os.listdir(self.results), names)
        for index, name in enumerate(names):
            with self.subTest(name):
                difference = np.abs(
                    shown(self.results / name) - photo(40 + 8 * index, 90 - 7 * index)
                )
                self.assertLess(difference.mean(), 2.5)
                self.assertLess(difference[20, 20].max(), 40)
        self.assertEqual(
            media.rgb_frames(self.results / "d.png"),
            media.rgb_frames(self.photos / "d.png", "cumedian ! cusharpen"),
        )

    def test_a_ycck_jpeg_is_filtered(self):
        source = self.photos / "a.jpg"
        photo().convert("CMYK").save(source)
        head, marker, rest = source.read_bytes().partition(b"Adobe")
        source.write_bytes(head + marker + rest[:6] + b"\2" + rest[7:])  # the colour transform
        self.assert_succeeded(self.execute(self.RECIPE, self.photos, "out"))
        self.assertLess(np.abs(shown(self.results / "a.jpg") - shown(source)).mean(), 3)

    def test_broken_pictures_are_named_and_the_others_are_written(self):
        for name in ("a.jpg", "b.jpg", "e.png"):
            photo(300, 200).save(self.photos / name)
        os.truncate(self.photos / "b.jpg", (self.photos / "b.jpg").stat().st_size // 2)
        (self.photos / "c.jpg").write_text("This is not a picture.\n")
        photo(16385, 2).save(self.photos / "d.png")
        run = self.execute(self.RECIPE, self.photos, "out")
        self.assert_failed(run, "3 of 5 pictures")
        self.assertEqual(re.findall(r"/(\w\.\w+): ", run.stderr), ["b.jpg", "c.jpg", "d.png"])
        self.assertCountEqual(os.listdir(self.results), ["a.jpg", "e.png"])

    def test_memory_does_not_grow_with_the_folder(self):
        peaks = []
        for count in (20, 200):
            for index in range(count):
                judges.photo(400 + 9 * (index % 20), 300).save(self.photos / f"{index}.jpg")
            recipe = subprocess.Popen([self.RECIPE, self.photos, self.directory / str(count)])
            _, recipe.returncode, usage = os.wait4(recipe.pid, 0)
            self.assertEqual(recipe.returncode, 0)
            peaks.append(usage.ru_maxrss)
        self.assertLess(peaks[1], 1.1 * peaks[0])

    def test_refusals(self):
        self.assert_failed(self.execute(self.RECIPE, self.photos, "out"), "holds no JPEG or PNG")
        self.assert_failed(self.execute(self.RECIPE, "missing", "out"), "missing: No such")
        photo().save(self.photos / "a.png")
        self.assert_failed(self.execute(self.RECIPE, self.photos, self.photos), "exists")
        self.assert_files(self.photos.name)
