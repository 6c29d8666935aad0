# SPDX-License-Identifier: LGPL-2.1-or-later
"""pipelines/hide-faces and pipelines/blur-background."""

import judges
import numpy as np
from PIL import Image, ImageDraw
from script_case import ROOT, ScriptCase


def drawn_face():
    """Eyes, brows, a nose and a mouth on an oval, which is enough for a Haar cascade."""
    picture = Image.new("L", (320, 240), 90)
    for x, y, across, down, level in [
        (0, 0, 50, 65, 190),
        (-20, -12, 12, 6, 50),
        (20, -12, 12, 6, 50),
        (-20, -25, 15, 3, 90),
        (20, -25, 15, 3, 90),
        (0, 16, 10, 3, 120),
        (0, 34, 19, 4, 80),
    ]:
        ImageDraw.Draw(picture).ellipse(
            (160 + x - across, 120 + y - down, 160 + x + across, 120 + y + down), level
        )
    return picture


class HideFaces(ScriptCase):
    RECIPE = ROOT / "pipelines/hide-faces"

    def test_a_face_is_hidden_and_the_frames_without_a_box_are_listed(self):
        drawn_face().save(self.directory / "face.png")
        source = judges.make(
            self.directory / "in.mp4",
            f"-loop 1 -r 10 -t 3 -i {self.directory}/face.png {judges.TONE}"
            " -vf drawbox=c=0x5A5A5A:t=fill:enable=not(between(n\\,5\\,9)) -pix_fmt yuv420p",
        )
        run = self.execute(self.RECIPE, source, "out.mp4")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertEqual(
            run.stdout,
            "15 of 30 frames had no box\n  frames 0 to 4: 0.00 to 0.40 s\n"
            "  frames 20 to 29: 2.00 to 2.90 s\n"
            "10 of 30 frames had a box from an earlier frame, which may miss its face\n"
            "  frames 10 to 19: 1.00 to 1.90 s\n",
        )

        result = self.directory / "out.mp4"
        self.assertEqual(judges.describe(result)["streams"][1]["codec_name"], "aac")
        before, after = (
            judges.samples(file, "gray").reshape(30, 240, 320) for file in (source, result)
        )
        self.assertGreater(after[5:10, 108, [140, 180]].min(), 120)  # the eyes
        self.assertAlmostEqual(after[:, :, :40].mean(), before[:, :, :40].mean(), delta=0.5)

    def test_a_lost_face_is_listed_while_another_is_still_found(self):
        both = Image.new("L", (640, 240))
        for left in (0, 320):
            both.paste(drawn_face(), (left, 0))
        both.save(self.directory / "faces.png")
        source = judges.make(
            self.directory / "in.mp4",
            f"-loop 1 -r 10 -t 0.6 -i {self.directory}/faces.png"
            " -vf drawbox=x=320:c=0x5A5A5A:t=fill:enable=gte(n\\,3) -pix_fmt yuv420p",
        )
        run = self.execute(self.RECIPE, source, "out.mp4")
        self.assertIn("0 of 6 frames had no box\n3 of 6 frames had a box from an", run.stdout)

    def test_a_picture_becomes_a_video_that_shows_it(self):
        drawn_face().save(self.directory / "face.png")
        self.assert_succeeded(self.execute(self.RECIPE, "face.png", "out.mp4"))
        self.assertEqual(judges.samples(self.directory / "out.mp4", "gray").size, 240 * 320)

    def test_a_recording_without_a_face_is_told_of(self):
        source = judges.make(self.directory / "in.mp4", "-f lavfi -i color=gray:duration=0.2")
        run = self.execute(self.RECIPE, source, "out.mp4")
        self.assertIn("5 of 5 frames had no box", run.stdout)
        self.assertIn("nothing was hidden", run.stderr)


class BlurBackground(ScriptCase):
    RECIPE = ROOT / "pipelines/blur-background"

    def setUp(self):
        """A white person before dark stripes, and the mask at half the size."""
        super().setUp()
        scene = np.tile(np.repeat([20, 60], 4), (96, 16)).astype(np.uint8)
        scene[32:, 48:80] = 240
        Image.fromarray(scene).save(self.directory / "in.png")
        Image.fromarray(scene[::2, ::2] == 240).convert("L").save(self.directory / "mask.png")

    def assert_portraits(self, name, frames):
        result = judges.samples(self.directory / name, "gray").reshape(frames, 96, 128)
        self.assertLess(np.abs(result[:, 36:, 52:76] - 240).max(), 6)
        self.assertLess(np.abs(result[:, 40:, 24:45] - 40).max(), 10)  # no stripes, and no halo

    def video(self, picture, name, frames, pixels="yuv420p"):
        return judges.make(
            self.directory / name,
            f"-loop 1 -i {self.directory / picture} -frames:v {frames} -pix_fmt {pixels}",
        )

    def test_a_picture(self):
        self.assert_succeeded(self.execute(self.RECIPE, "in.png", "mask.png", "out.png"))
        self.assert_portraits("out.png", 1)

    def test_a_mask_in_the_alpha_and_a_video_that_changes_its_size(self):
        with Image.open(self.directory / "mask.png") as alpha:
            Image.merge("LA", [Image.new("L", alpha.size, 255), alpha]).save(
                self.directory / "alpha.tif"
            )
        parts = [self.video("in.png", "in.h264", 4, f"yuv420p -s {size}").read_bytes()
                 for size in ("128x96", "256x192")]
        (self.directory / "in.h264").write_bytes(b"".join(parts))
        self.assert_succeeded(self.execute(self.RECIPE, "in.h264", "alpha.tif", "out.mp4"))
        self.assert_portraits("out.mp4", 8)

    def test_a_video_with_a_still_or_a_moving_mask(self):
        self.video("mask.png", "mask.mp4", 8)
        for pixels, mask in (("yuv420p", "mask.png"), ("yuvj420p", "mask.mp4")):
            with self.subTest(mask):
                source = self.video("in.png", "in.mp4", 8, pixels)
                self.assert_succeeded(self.execute(self.RECIPE, source, mask, f"{pixels}.mp4"))
                self.assert_portraits(f"{pixels}.mp4", 8)

    def test_a_mask_of_another_length_is_refused(self):
        run = self.execute(
            self.RECIPE,
            self.video("in.png", "in.mp4", 8),
            self.video("mask.png", "mask.mp4", 5),
            "o",
        )
        self.assert_failed(run, "has 5 frames")
        self.assert_files("in.png", "mask.png", "in.mp4", "mask.mp4")
