# SPDX-License-Identifier: LGPL-2.1-or-later
"""The C++ and Python programs in pipelines/, against gst-launch-1.0 with the same settings."""

import os
import random
import sys

import numpy as np

import media
from script_case import ROOT, Run, ScriptCase

WIDTH, HEIGHT = 37, 24


class ExampleCase(ScriptCase):
    def filtered(self, frame: bytes, pixels: str, element: str) -> bytes:
        raw = self.directory / "frame"
        raw.write_bytes(frame)
        parser = f"rawvideoparse format={pixels} width={WIDTH} height={HEIGHT}"
        description = f"filesrc location={raw} ! {parser} ! {element}"
        return media.make(self.directory / "filtered", description).read_bytes()


class LiveBlur(ExampleCase):
    def setUp(self) -> None:
        super().setUp()
        self.frames = [random.Random(seed).randbytes(4 * WIDTH * HEIGHT) for seed in range(3)]
        self.input = self.directory / "in"
        self.input.write_bytes(b"".join(self.frames))

    def blur(self, *arguments: str | int) -> Run:
        return self.execute(os.environ["CUFILTERS_LIVE_BLUR"], *map(str, arguments))

    def test_each_frame_gets_its_own_sigma_and_is_counted(self) -> None:
        run = self.blur("in", "out", WIDTH, HEIGHT)
        self.assert_succeeded(run)
        expected = [self.filtered(frame, "rgba", f"cublur sigma={index / 2}")
                    for index, frame in enumerate(self.frames)]
        self.assertEqual((self.directory / "out").read_bytes(), b"".join(expected))
        self.assertIn("frames=(guint64)3,", run.stdout)

    def test_an_error_on_the_bus_ends_it(self) -> None:
        self.input.write_bytes(bytes(4 * 20000))
        self.assert_failed(self.blur("in", "out", 20000, 1), "16384")
        self.assert_files("in")

    def test_half_a_frame_is_an_error_and_leaves_no_output(self) -> None:
        self.assert_failed(self.blur("in", "out", WIDTH, 2 * HEIGHT), "a whole frame")
        self.assert_files("in")

    def test_input_is_never_overwritten(self) -> None:
        self.assert_failed(self.blur("in", "in", WIDTH, HEIGHT), "exists")
        self.assertEqual(self.input.read_bytes(), b"".join(self.frames))

    def test_help(self) -> None:
        run = self.blur("--help")
        self.assert_succeeded(run)
        self.assertIn("Usage: live-blur", run.stdout)


class BlurDetections(ExampleCase):
    def setUp(self) -> None:
        super().setUp()
        self.frames = np.random.default_rng(1).integers(0, 200, (3, HEIGHT, WIDTH, 3), np.uint8)
        self.frames[0, 4:8, 10:18] = 255
        self.frames[2, 12:20, 20:24] = 255
        np.save(self.directory / "in.npy", self.frames)

    def blur(self, *arguments: str) -> Run:
        return self.execute(sys.executable, ROOT / "pipelines/blur_detections.py", *arguments)

    def test_each_frame_is_blurred_in_its_own_box_and_margin(self) -> None:
        self.assert_succeeded(self.blur("in.npy", "out.npy"))
        results = np.load(self.directory / "out.npy")
        for frame, result, box in zip(self.frames, results, ("8,3,12,6", "", "19,10,6,12"),
                                      strict=True):
            rgbx = np.pad(frame, ((0, 0), (0, 0), (0, 1))).tobytes()
            expected = self.filtered(rgbx, "rgbx", f'cublur sigma=12 regions="{box}"')
            pixels = np.frombuffer(expected, np.uint8).reshape(HEIGHT, WIDTH, 4)
            np.testing.assert_array_equal(result, pixels[..., :3])
            self.assertEqual(np.array_equal(result, frame), not box)

    def test_an_error_on_the_bus_ends_it(self) -> None:
        np.save(self.directory / "in.npy", np.zeros((1, 1, 20000, 3), np.uint8))
        self.assert_failed(self.blur("in.npy", "out.npy"), "16384")
        self.assert_files("in.npy")

    def test_a_box_may_hang_off_the_frame(self) -> None:
        program = """import numpy as np, blur_detections as example
example.Gst.init(None)
frame = np.load("in.npy")[1]
blur = example.RegionBlur(37, 24)
hanging, clipped = (blur.blur(frame, boxes) for boxes in
                    ([(-5, -2, 15, 10), (-9, 3, 4, 4)], [(0, 0, 10, 8)]))
blur.close()
assert (hanging == clipped).all() and (hanging != frame).any()"""
        self.assert_succeeded(
            self.execute("env", f"PYTHONPATH={ROOT}/pipelines", sys.executable, "-c", program))

    def test_a_full_disk_leaves_no_output(self) -> None:
        run = self.execute(
            "prlimit", "--fsize=999", ROOT / "pipelines/blur_detections.py", "in.npy", "o"
        )
        self.assert_failed(run, "blur_detections.py: ")
        self.assert_files("in.npy")

    def test_other_arrays_are_refused(self) -> None:
        np.save(self.directory / "in.npy", self.frames[0])
        self.assert_failed(self.blur("in.npy", "out.npy"), "does not hold frames")

    def test_other_files_are_refused(self) -> None:
        np.savez(self.directory / "in.npz", self.frames)
        self.assert_failed(self.blur("in.npz", "out.npy"), "is an archive")
        (self.directory / "in.npy").write_bytes(b"")
        self.assert_failed(self.blur("in.npy", "out.npy"), "blur_detections.py: ")

    def test_input_is_never_overwritten(self) -> None:
        self.assert_failed(self.blur("in.npy", "in.npy"), "exists")
        np.testing.assert_array_equal(np.load(self.directory / "in.npy"), self.frames)
