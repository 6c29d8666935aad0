# SPDX-License-Identifier: LGPL-2.1-or-later
"""Makes a short clip with grain and specks, for trying the filters without a video at hand."""

import itertools
import random
from pathlib import Path

from plumbing.gstreamer import Gst
from plumbing.launch import Launch
from plumbing.video_output import create_video

WIDTH = 640
HEIGHT = 360
FRAME_RATE = 30
FRAMES = 4 * FRAME_RATE
LAYER_CAPS = f"video/x-raw,format=BGRA,width={WIDTH},height={HEIGHT},framerate={FRAME_RATE}/1"

# Noise is a layer of random grays. The darkest and the brightest are opaque and make specks; the
# others are faint and make grain.
SPECK_LEVELS = 5
GRAIN_OPACITY = 28
OPACITY_OF_GRAY = bytes(
    GRAIN_OPACITY if SPECK_LEVELS <= gray < 256 - SPECK_LEVELS else 255 for gray in range(256)
)


def noise_frame(index: int) -> Gst.Buffer:
    grays = random.Random(index).randbytes(WIDTH * HEIGHT)
    pixels = bytearray(4 * len(grays))
    pixels[0::4] = pixels[1::4] = pixels[2::4] = grays
    pixels[3::4] = grays.translate(OPACITY_OF_GRAY)
    buffer = Gst.Buffer.new_wrapped(bytes(pixels))
    buffer.pts = index * Gst.SECOND // FRAME_RATE
    buffer.duration = (index + 1) * Gst.SECOND // FRAME_RATE - buffer.pts
    return buffer


def make_noisy_clip(output: Path) -> None:
    indices = itertools.count()

    def on_need_data(noise: Gst.Element, _bytes: int) -> None:
        noise.emit("push-buffer", noise_frame(next(indices)))

    with create_video(output) as encoder:
        launch = Launch(f"""
            compositor name=layers ! {LAYER_CAPS} ! {encoder}
            videotestsrc num-buffers={FRAMES} pattern=smpte75 horizontal-speed=2 ! {LAYER_CAPS}
              ! textoverlay text=cufilters font-desc="Sans Bold 64" valignment=center ! layers.
            videotestsrc num-buffers={FRAMES} pattern=ball background-color=0 ! {LAYER_CAPS}
              ! layers.
            appsrc name=noise num-buffers={FRAMES} format=time caps={LAYER_CAPS} ! layers.
        """, encoder)
        launch["noise"].connect("need-data", on_need_data)
        launch.run("Making a noisy clip")
    print(f"Wrote {output}", flush=True)
