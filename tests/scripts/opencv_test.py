# SPDX-License-Identifier: LGPL-2.1-or-later
"""On 8 bits the elements give what the real OpenCV gives, so that settings carry over."""

import unittest

import cv2
import gi
import numpy as np

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

Gst.init(None)

# Height and width: multiples of the tile counts, only one side a multiple, neither, and tiny.
SIZES = ((96, 128), (64, 203), (131, 77), (9, 11))


def pictures(channels=()):
    """At each size, a scene with steps and grain, and pure noise."""
    chance = np.random.default_rng(1)
    for height, width in SIZES:
        shape = (height, width, *channels)
        y, x = np.indices(shape)[:2]
        scene = 110 + 60 * np.sin(x / 13 + y / 21) + 35 * ((x + y // 3) // 19 % 2 - y // 23 % 2)
        yield "scene", np.clip(scene + chance.normal(0, 5, shape), 0, 255).astype(np.uint8)
        yield "noise", chance.integers(0, 256, shape, np.uint8)


def through(element, picture):
    height, width = picture.shape[:2]
    pixels = "RGB" if picture.ndim == 3 else "GRAY8"
    rows = picture.reshape(height, -1)
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 4)))  # as GStreamer lays them out
    caps = f"video/x-raw,format={pixels},width={width},height={height},framerate=1/1"
    pipeline = Gst.parse_launch(f"appsrc name=in caps={caps} ! {element} ! appsink name=out")
    pipeline.set_state(Gst.State.PLAYING)
    try:
        pipeline.get_by_name("in").emit("push-buffer", Gst.Buffer.new_wrapped(padded.tobytes()))
        buffer = pipeline.get_by_name("out").emit("try-pull-sample", 60 * Gst.SECOND).get_buffer()
        result = np.frombuffer(buffer.extract_dup(0, padded.size), np.uint8)
    finally:
        pipeline.set_state(Gst.State.NULL)
    return result.reshape(padded.shape)[:, :rows.shape[1]].reshape(picture.shape)


class LikeOpenCv(unittest.TestCase):
    def assert_within(self, tolerance, ours, theirs):
        self.assertLessEqual(np.abs(ours.astype(int) - theirs).max(), tolerance)

    def compare(self, element, opencv, tolerance=0, channels=()):
        for name, picture in pictures(channels):
            with self.subTest(f"{element} on {name} of {picture.shape}"):
                self.assert_within(tolerance, through(element, picture), opencv(picture))

    def test_canny_is_equal(self):
        for low, high in ((51, 153), (20, 140), (0, 0), (300, 100), (400, 900)):
            for norm in ("l1", "l2"):
                self.compare(f"cucanny sigma=0 low={low / 255} high={high / 255} norm={norm}",
                             lambda a: cv2.Canny(a, low, high, L2gradient=norm == "l2"))

    def test_a_fixed_threshold_is_equal(self):
        for level in (0, 127, 255):
            self.compare(f"cuthreshold method=fixed level={level / 255}",
                         lambda a: cv2.threshold(a, level, 255, cv2.THRESH_BINARY)[1])

    def test_otsu_is_equal(self):
        for invert, kind in (("false", cv2.THRESH_BINARY), ("true", cv2.THRESH_BINARY_INV)):
            self.compare(f"cuthreshold invert={invert}",
                         lambda a: cv2.threshold(a, 0, 255, kind | cv2.THRESH_OTSU)[1])

    def test_an_adaptive_threshold_is_equal(self):
        for radius, offset, invert in ((1, 0, False), (5, 5, False), (15, -3, False),
                                       (7, 2, True), (40, 10, False)):
            kind = cv2.THRESH_BINARY_INV if invert else cv2.THRESH_BINARY
            self.compare(
                f"cuthreshold method=adaptive radius={radius} offset={offset / 255}"
                f" invert={str(invert).lower()}",
                lambda a: cv2.adaptiveThreshold(a, 255, cv2.ADAPTIVE_THRESH_MEAN_C, kind,
                                                2 * radius + 1, offset))

    def test_clahe_is_within_1(self):
        for limit, across, down in ((2, 8, 8), (40, 8, 8), (0, 4, 4), (3.5, 7, 2), (1, 1, 1),
                                    (4, 16, 16)):
            self.compare(f"cuclahe clip-limit={limit} tiles={across} tiles-y={down}",
                         cv2.createCLAHE(limit, (across, down)).apply, 1)

    def test_bilateral_is_within_1_on_gray_and_rgb(self):
        # A radius of -1 asks both for their own choice; 1.5 x 3 is a half.
        for radius, sigma, colour in ((-1, 2, 25.5), (-1, 3, 10), (1, 0.5, 255), (2, 10, 75),
                                      (7, 4, 40), (15, 6, 20)):
            for channels in ((), (3,)):
                self.compare(
                    f"cubilateral radius={radius} sigma={sigma} sigma-color={colour / 255}"
                    " border=mirror",
                    lambda a: cv2.bilateralFilter(a, 2 * radius + 1, colour, sigma), 1, channels)

    def test_inferno_has_the_same_colours(self):
        ramp = np.arange(256, dtype=np.uint8).reshape(1, 256)
        ours = through("culevels input-black=0 input-white=1 colormap=inferno",
                       np.dstack([ramp] * 3))
        self.assert_within(0, ours, cv2.applyColorMap(ramp, cv2.COLORMAP_INFERNO)[..., ::-1])
