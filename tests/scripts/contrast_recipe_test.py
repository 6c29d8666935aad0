# SPDX-License-Identifier: LGPL-2.1-or-later
"""The recipes that make a thermal stream and a dark recording visible."""

import numpy as np

import judges
from script_case import ROOT, ScriptCase

RECIPES = ROOT / "pipelines"
FRAMES, HEIGHT, WIDTH = 10, 48, 96
RAW = f"-f rawvideo -s {WIDTH}x{HEIGHT} -r {FRAMES}"


class ThermalColours(ScriptCase):
    RECIPE = RECIPES / "thermal-colours"

    def setUp(self):
        super().setUp()
        # Three bands that differ only in the low byte, and a hot pixel.
        frames = np.tile(np.repeat([6930, 7030, 7130], WIDTH // 3), (FRAMES, HEIGHT, 1))
        frames[:, 0, 0] = 65535
        frames.astype("<u2").tofile(self.directory / "in.raw")

    def assert_coloured(self, run):
        self.assert_succeeded(run)
        self.assertEqual(run.stderr, "")
        result = self.directory / "out.mp4"
        video = judges.describe(result)["streams"][0]
        self.assertEqual((video["codec_name"], video["pix_fmt"]), ("h264", "yuv420p"))
        frames = judges.samples(result).reshape(FRAMES, HEIGHT, WIDTH, 3)
        inferno = [(0, 0, 4), (188, 55, 84), (252, 255, 164)]  # its ends and its middle
        bands = frames[:, HEIGHT // 2, WIDTH // 6::WIDTH // 3]
        self.assertLessEqual(np.abs(bands - inferno).max(), 5)

    def test_a_video_file(self):
        raw = self.directory / "in.raw"
        judges.make(self.directory / "in.mkv", f"{RAW} -pix_fmt gray16le -i {raw} -c:v ffv1")
        self.assert_coloured(self.execute(self.RECIPE, "in.mkv", "out.mp4"))

    def test_bare_frames(self):
        self.assert_coloured(self.execute(self.RECIPE, "in.raw", "out.mp4", f"{WIDTH}x{HEIGHT}"))

    def test_bare_frames_from_a_pipe_at_a_given_rate(self):
        line = f'cat in.raw | "$0" - out.mp4 {WIDTH}x{HEIGHT} 12.5'
        self.assert_coloured(self.execute("bash", "-c", line, self.RECIPE))
        times = judges.frame_times(self.directory / "out.mp4")
        np.testing.assert_allclose(times, np.arange(FRAMES) / 12.5, atol=0.001)

    def test_refusals(self):
        for arguments, message in ((("out.mp4",), "cannot read in.raw"),
                                   (("out.mp4", "96x48", "0"), "not a frame rate"),
                                   (("out.mp4", "960x480"), "no whole frame"),
                                   (("in.raw", "96x48"), "cannot overwrite")):
            with self.subTest(arguments):
                self.assert_failed(self.execute(self.RECIPE, "in.raw", *arguments), message)
                self.assert_files("in.raw")

    def test_too_few_or_too_many_arguments_bring_the_usage(self):
        for arguments in (["in.raw"], ["in.raw", "out.mp4", "96x48", "9", "more"]):
            run = self.execute(self.RECIPE, *arguments)
            self.assertEqual(run.returncode, 2)
            self.assertIn("Usage: pipelines/thermal-colours", run.stdout)


class BrightenRecording(ScriptCase):
    def test_the_picture_gains_contrast_and_not_noise_and_the_audio_is_copied(self):
        bands = np.repeat([24, 40, 56], WIDTH // 3)
        luma = np.random.default_rng(1).normal(bands, 3, (FRAMES, HEIGHT, WIDTH)).round()
        chroma = np.full((FRAMES, HEIGHT // 2, WIDTH), 128)
        raw = self.directory / "in.raw"
        np.concatenate([luma, chroma], axis=1).astype(np.uint8).tofile(raw)
        source = judges.make(self.directory / "in.mp4",
                             f"{RAW} -pix_fmt yuv420p -i {raw} {judges.TONE} -crf 1")
        self.assert_succeeded(self.execute(RECIPES / "brighten-recording", source, "out.mp4"))

        result = self.directory / "out.mp4"
        last = judges.samples(result, "yuv420p").reshape(FRAMES, -1, WIDTH)[-1, :HEIGHT]
        dark, middle, light = (band[:, 8:-8] for band in np.hsplit(last, 3))
        contrast = light.mean() - dark.mean()
        self.assertGreater(contrast, 4 * 32)
        # A stretch alone would leave the noise at 3 / 32 of the contrast. It is measured down the
        # columns, since cuclahe shades each band from side to side.
        self.assertLess(middle.std(axis=0).mean() / contrast, 1 / 32)
        audio = [judges.ffmpeg("", "-i", path, "-vn", "-c", "copy", "-f", "adts", "-")
                 for path in (source, result)]
        self.assertEqual(*audio)
