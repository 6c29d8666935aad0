# SPDX-License-Identifier: LGPL-2.1-or-later
"""Takes one picture's pixels through a chain of filters."""

import numpy as np

from .gstreamer import Gst
from .launch import COUNTER, End, Launch, Outcome
from .pictures import Pixels
from .terminal import Failure

LONGEST_SIDE = 16384

# GStreamer's format for each size of a sample and number of channels.
FORMATS = {(1, 1): "GRAY8", (1, 3): "RGB", (1, 4): "RGBA", (2, 1): "GRAY16_LE", (2, 4): "RGBA64_LE"}


class Frame(End):
    """The start of a launch line: one picture."""

    def __init__(self, name: str, pixels: Pixels) -> None:
        self.name = name
        self.pixels = pixels
        self.caps = f"video/x-raw,format={FORMATS[pixels.itemsize, pixels.shape[2]]}"
        if max(pixels.shape) > LONGEST_SIDE:
            raise Failure(f"cannot filter {name}: its sides may be at most {LONGEST_SIDE} pixels")

    def __str__(self) -> str:
        height, width, _ = self.pixels.shape
        return ("appsrc name=picture format=time"
                f" caps={self.caps},width={width},height={height},framerate=1/1")

    def connect(self, pipeline: Gst.Pipeline) -> None:
        rows = self.pixels.reshape(len(self.pixels), -1).view(np.uint8)
        padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 4)))  # as GStreamer lays rows out
        buffer = Gst.Buffer.new_wrapped(padded.tobytes())
        buffer.pts, buffer.duration = 0, Gst.SECOND
        source = pipeline.get_by_name("picture")
        source.emit("push-buffer", buffer)
        source.emit("end-of-stream")


def widened(pixels: Pixels) -> Pixels:
    """To RGBA, where GStreamer has no format for these channels."""
    channels = pixels.shape[2]
    if (pixels.itemsize, channels) in FORMATS:
        return np.ascontiguousarray(pixels)
    opaque = np.full_like(pixels[..., :1], np.iinfo(pixels.dtype).max)
    return np.ascontiguousarray(pixels[..., [0, 0, 0, 1]] if channels == 2
                                else np.dstack([pixels[..., :3], opaque]))


def filter_pixels(name: str, pixels: Pixels, chain: str) -> tuple[Pixels, Outcome]:
    given = widened(pixels)
    channels = given.shape[2]
    frame = Frame(name, given)
    launch = Launch(f"{frame} ! videoconvert ! {chain} ! videoconvert ! {frame.caps} ! {COUNTER}"
                    " ! appsink name=result sync=false wait-on-eos=false emit-signals=true", frame)
    samples: list[Gst.Sample] = []

    def keep(sink: Gst.Element) -> Gst.FlowReturn:
        samples.append(sink.emit("pull-sample"))
        return Gst.FlowReturn.OK

    launch["result"].connect("new-sample", keep)
    outcome = launch.run(title=None)

    sample = samples.pop()
    buffer, fields = sample.get_buffer(), sample.get_caps()
    width, height = (fields.get_structure(0).get_int(side)[1] for side in ("width", "height"))
    rows = np.frombuffer(buffer.extract_dup(0, buffer.get_size()), given.dtype).reshape(height, -1)
    result = rows[:, :width * channels].reshape(height, width, channels)
    return result[..., [1, 3]] if pixels.shape[2] == 2 else result[..., :pixels.shape[2]], outcome
