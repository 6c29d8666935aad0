#!/usr/bin/python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Blurs what a detector finds in NumPy frames, by attaching its boxes to them as region metas."""

import argparse
import os
import sys
from collections.abc import Iterable
from contextlib import closing

import gi
import numpy as np
from numpy.typing import NDArray

gi.require_version("Gst", "1.0")
gi.require_version("GstVideo", "1.0")
from gi.repository import GLib, Gst, GstVideo  # noqa: E402

Frame = NDArray[np.uint8]  # height x width x RGB
Box = tuple[int, int, int, int]  # x, y, width, height; it may hang off the frame


def detect(frame: Frame) -> list[Box]:
    """Stands in for a face detector: one box around all that is nearly white."""
    ys, xs = np.nonzero(frame.min(axis=2) > 200)
    if xs.size == 0:
        return []
    return [(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)]


class RegionBlur:
    def __init__(self, width: int, height: int) -> None:
        # GStreamer pads rows to four bytes. With RGBx there is no padding, at any width.
        self._pipeline = Gst.parse_launch(
            "appsrc name=source format=time"
            f" caps=video/x-raw,format=RGBx,width={width},height={height},framerate=0/1"
            " ! cublur sigma=12 roi-labels=face region-margin=0.25"
            " ! appsink name=sink sync=false"
        )
        self._source = self._pipeline.get_by_name("source")
        self._sink = self._pipeline.get_by_name("sink")
        self._pipeline.set_state(Gst.State.PLAYING)  # a failure is posted on the bus

    def close(self) -> None:
        self._pipeline.set_state(Gst.State.NULL)

    def blur(self, frame: Frame, boxes: Iterable[Box]) -> Frame:
        rgbx = np.pad(frame, ((0, 0), (0, 0), (0, 1)))
        buffer = Gst.Buffer.new_wrapped(rgbx.tobytes())
        for x, y, width, height in boxes:
            left, top = max(x, 0), max(y, 0)  # the meta has no negative numbers
            if x + width > left and y + height > top:
                GstVideo.buffer_add_video_region_of_interest_meta(
                    buffer, "face", left, top, x + width - left, y + height - top)
        self._source.emit("push-buffer", buffer)
        return np.frombuffer(self._pull(), np.uint8).reshape(rgbx.shape)[..., :3]

    def _pull(self) -> bytes:
        # After an error no frame comes, so to wait without looking at the bus would be for ever.
        while (sample := self._sink.emit("try-pull-sample", 100 * Gst.MSECOND)) is None:
            if message := self._pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR):
                raise message.parse_error()[0]
        buffer = sample.get_buffer()
        return bytes(buffer.extract_dup(0, buffer.get_size()))


def blur_file(input_path: str, output_path: str) -> None:
    frames = np.load(input_path)
    if not isinstance(frames, np.ndarray):
        raise ValueError(f"{input_path} is an archive, not one array")
    if frames.dtype != np.uint8 or frames.ndim != 4 or frames.shape[3] != 3 or frames.size == 0:
        raise ValueError(f"{input_path} does not hold frames x height x width x 3 of uint8")

    with closing(RegionBlur(width=frames.shape[2], height=frames.shape[1])) as blurrer:
        for frame in frames:
            frame[...] = blurrer.blur(frame, detect(frame))
    output = open(output_path, "xb")  # x refuses a file that exists
    try:
        with output:
            np.save(output, frames)
    except BaseException:
        os.remove(output_path)
        raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", help="a .npy file of uint8: frames x height x width x RGB")
    parser.add_argument("output", help="a new .npy file")
    arguments = parser.parse_args()

    Gst.init(None)
    try:
        blur_file(arguments.input, arguments.output)
    except (GLib.Error, EOFError, OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
