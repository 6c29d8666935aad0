# SPDX-License-Identifier: LGPL-2.1-or-later
"""Streams of bare 16-bit frames. "-" is standard input or output."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from .command import undone_by_a_signal
from .files import location_of, new_file, open_input, writing
from .gstreamer import Gst
from .launch import COUNTER, End
from .terminal import Failure, warn


class RawInput(End):
    def __init__(self, name: str, descriptor: int, width: int, height: int, rate: Fraction) -> None:
        self.name = name
        self._line = (f"fdsrc name=bytes fd={descriptor} blocksize=65536"
                      f" ! rawvideoparse format=gray16-le width={width} height={height}"
                      f" framerate={rate.numerator}/{rate.denominator}")
        self.frame_bytes = 2 * width * height
        self.bytes_read = 0
        status = os.fstat(descriptor)
        self.is_live = not stat.S_ISREG(status.st_mode)
        self.frames = status.st_size // self.frame_bytes or None

    def __str__(self) -> str:
        return self._line

    def connect(self, pipeline: Gst.Pipeline) -> None:
        def count(_pad: Gst.Pad, info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
            self.bytes_read += info.get_buffer().get_size()
            return Gst.PadProbeReturn.OK

        source = pipeline.get_by_name("bytes").get_static_pad("src")
        source.add_probe(Gst.PadProbeType.BUFFER, count)


def read_rate(text: str) -> Fraction:
    if not re.fullmatch(r"\s*\d{1,5}(\.\d{1,4}|/[1-9]\d{0,4})?\s*", text) or not Fraction(text):
        raise Failure(f"'{text}' is not a frame rate such as 9, 8.7 or 30000/1001.")
    return Fraction(text)


@contextmanager
def open_raw(name: str, size: str, rate: str = "25") -> Iterator[RawInput]:
    if not (sides := re.fullmatch(r"\s*([1-9]\d{0,4})\s*[xX×]\s*([1-9]\d{0,4})\s*", size)):
        raise Failure(f"'{size}' is not a size such as 640x512.")
    width, height = int(sides[1]), int(sides[2])
    if width % 2:
        raise Failure("the width must be even, or GStreamer would pad the rows.")
    with sys.stdin.buffer if name == "-" else open_input(Path(name)) as file:
        video = RawInput("standard input" if name == "-" else name, file.fileno(), width, height,
                         read_rate(rate))
        try:
            yield video
        except Failure as failure:
            if 0 < video.bytes_read < video.frame_bytes:
                raise Failure(f"{video.name} holds no whole frame of {size}.") from failure
            raise
    if video.bytes_read % video.frame_bytes:
        warn(f"{video.name} ends in part of a frame. Is its size {size}?")


@contextmanager
def capturing(path: Path) -> Iterator[str]:
    """A capture cannot be repeated, and bare frames need no ending, so they always stay."""
    def remove_if_empty() -> None:
        if path.is_file() and path.stat().st_size == 0:
            path.unlink()

    try:
        with undone_by_a_signal(remove_if_empty), path.open("wb") as file:
            yield location_of(file)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from error
    finally:
        remove_if_empty()


@contextmanager
def create_raw(name: str, like: RawInput) -> Iterator[str]:
    if name == "-":
        yield f"{COUNTER} ! fdsink sync=false"
        return
    with (capturing if like.is_live else writing)(new_file(name)) as location:
        yield f"{COUNTER} ! filesink location={location} buffer-mode=unbuffered"
