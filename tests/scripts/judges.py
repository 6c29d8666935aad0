# SPDX-License-Identifier: LGPL-2.1-or-later
"""FFmpeg and Pillow, which make files as other programs do, and show ours as a viewer would."""

import json
import subprocess

import numpy as np
from PIL import Image, ImageOps

SCENE = "-f lavfi -i testsrc2=size=128x96:rate=25:duration=1"
TONE = "-f lavfi -i sine=duration=1"


def ffmpeg(options, *last):
    command = ["ffmpeg", "-v", "error", "-nostdin", "-y", *options.split(), *last]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout


def make(path, options):
    ffmpeg(options, path)
    return path


def describe(path):
    return json.loads(
        subprocess.check_output(
            [
                "ffprobe",
                "-v",
                "error",
                "-of",
                "json",
                "-show_entries",
                "format:stream:frame=media_type,top_field_first,best_effort_timestamp_time",
                path,
            ],
            timeout=120,
        )
    )


def frame_times(path):
    return [
        float(frame["best_effort_timestamp_time"])
        for frame in describe(path)["frames"]
        if frame["media_type"] == "video"
    ]


def samples(path, pixels="rgb24"):
    """Of all frames, upright."""
    raw = ffmpeg("", "-i", path, "-vsync", "0", "-pix_fmt", pixels, "-f", "rawvideo", "-")
    return np.frombuffer(raw, "<u2" if pixels.endswith("le") else np.uint8).astype(int)


def photo(width=60, height=40):
    """No turn or mirror leaves it as it is."""
    y, x = np.mgrid[:height, :width]
    channels = [255 * x / width, 255 * y / height, 128 + 100 * np.sin(x / 9 + y / 5)]
    return Image.fromarray(np.dstack(channels).astype(np.uint8))


def shown(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert(mode), int)
