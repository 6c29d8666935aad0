# SPDX-License-Identifier: LGPL-2.1-or-later
"""Clean luma from any video, noise to put on it, and measures of what is left."""

import subprocess
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Clip = NDArray[np.uint8]  # frames, rows, columns
SETTLING_FRAMES = 4


def ffmpeg(arguments: list[str], given: bytes = b"") -> bytes:
    command = ["ffmpeg", "-nostdin", "-v", "error", "-filter_threads", "1", *arguments, "-"]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def raw_input(clip: Clip) -> list[str]:
    return ["-f", "rawvideo", "-pixel_format", "gray",
            "-video_size", f"{clip.shape[2]}x{clip.shape[1]}", "-i", "pipe:"]


def shaped_like(clip: Clip, samples: bytes) -> Clip:
    return np.frombuffer(samples, np.uint8).reshape(clip.shape)


def read_clean(path: str, frames: int) -> Clip:
    """Halving the size takes out most of a file's own noise and compression."""
    halved = "scale=trunc(iw/8)*4:trunc(ih/4)*2:flags=area,format=yuv420p,extractplanes=y"
    stream = ffmpeg(["-i", "file:" + path, "-frames:v", str(frames), "-vf", halved,
                     "-fps_mode", "passthrough", "-f", "yuv4mpegpipe"])
    header, _, body = stream.partition(b"\n")
    width, height = (int(field[1:]) for field in header.split()[1:3])
    marked = np.frombuffer(body, np.uint8).reshape(-1, len(b"FRAME\n") + width * height)
    if len(marked) <= SETTLING_FRAMES:
        raise ValueError(f"{path} has fewer than {SETTLING_FRAMES + 1} frames")
    return marked[:, -width * height:].reshape(-1, height, width).copy()


def encode(clip: Clip, crf: int) -> bytes:
    return ffmpeg([*raw_input(clip), "-c:v", "libx264", "-threads", "1", "-crf", str(crf),
                   "-f", "h264"], clip.tobytes())


def to_clip(values: NDArray[np.float64]) -> Clip:
    clip: Clip = np.clip(np.rint(values), 0, 255).astype(np.uint8)
    return clip


def white(clean: Clip, sigma: float) -> Clip:
    return to_clip(clean + np.random.default_rng(1).normal(0, sigma, clean.shape))


def camera(clean: Clip) -> Clip:
    """Grain that spans neighbouring pixels, and grows with the brightness."""
    taps = np.exp(-0.5 * (np.arange(-2, 3) / 0.6) ** 2)
    grain = np.random.default_rng(1).normal(0, 1, clean.shape)
    for axis in (1, 2):
        grain = np.sum([tap * np.roll(grain, index - 2, axis) for index, tap in enumerate(taps)], 0)
    return to_clip(clean + grain / grain.std() * np.sqrt(16 + 0.6 * clean))


def encoded(clean: Clip) -> Clip:
    stream = encode(white(clean, 10), 25)
    return shaped_like(clean, ffmpeg(["-f", "h264", "-i", "pipe:", "-vf", "extractplanes=y",
                                      "-f", "rawvideo"], stream))


NOISES: dict[str, Callable[[Clip], Clip]] = {
    "white 10": lambda clean: white(clean, 10),
    "white 25": lambda clean: white(clean, 25),
    "camera": camera,
    "encoded": encoded,
}


def deviation(clip: Clip, clean: Clip) -> float:
    error = clip[SETTLING_FRAMES:].astype(np.float64) - clean[SETTLING_FRAMES:]
    return float(np.sqrt(np.mean(error ** 2)))


def psnr(clip: Clip, clean: Clip) -> float:
    return float(20 * np.log10(255 / max(deviation(clip, clean), 1e-3)))
