# SPDX-License-Identifier: LGPL-2.1-or-later
"""Makes small media files and reads them back, with stock elements and none of the demo's code."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

MAIN_CHAIN = "cumedian ! cublur ! cuenhance ! cusobel"
FRAME_RATE = 25
AUDIO_RATE = 48000
H264 = "x264enc speed-preset=ultrafast"


def launch(description: str, path: Path, mode: str) -> str:
    """Runs a pipeline in which FILE stands for the path, and returns what it printed."""
    with path.open(mode) as file:
        words = description.replace("FILE", f"/dev/fd/{file.fileno()}").split()
        return subprocess.run(
            ["gst-launch-1.0", *words],
            pass_fds=[file.fileno()],
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            timeout=120,
        ).stdout


def make(path: Path, description: str) -> Path:
    launch(f"{description} ! filesink location=FILE", path, "wb")
    return path


def video_source(frames: int, width: int = 64, height: int = 48, pixels: str = "I420") -> str:
    caps = f"video/x-raw,format={pixels},width={width},height={height},framerate={FRAME_RATE}/1"
    return f"videotestsrc num-buffers={frames} ! {caps}"


def audio_source(seconds: int) -> str:
    caps = f"audio/x-raw,rate={AUDIO_RATE}"
    return f"audiotestsrc num-buffers={10 * seconds} samplesperbuffer={AUDIO_RATE // 10} ! {caps}"


def make_video(path: Path, seconds: int = 1, audio_tracks: int = 0) -> Path:
    audio = f"{audio_source(seconds)} ! avenc_aac ! queue ! mux. " * audio_tracks
    return make(path, f"{audio} {video_source(seconds * FRAME_RATE)} ! {H264} ! mp4mux name=mux")


def make_picture(path: Path, width: int = 64, height: int = 48) -> Path:
    return make(path, f"{video_source(1, width, height, 'RGB')} ! pngenc")


def decoded(kind: str) -> str:
    """GStreamer 1.22 can lose the end of a file beside a decoder that is not linked."""
    return f'filesrc location=FILE ! decodebin caps="{kind}/x-raw(ANY)" expose-all-streams=false'


def decode(path: Path, conversion: str, kind: str = "video") -> bytes:
    with tempfile.NamedTemporaryFile() as raw:
        sink = f"filesink location={raw.name}"
        launch(f"{decoded(kind)} ! {conversion} ! {sink}", path, "rb")
        return raw.read()


def rgb_frames(path: Path, filters: str = "identity") -> bytes:
    return decode(path, f"videoconvert ! {filters} ! videoconvert ! video/x-raw,format=RGB")


def luma(path: Path, filters: str = "identity") -> bytes:
    return decode(path, f"{filters} ! videoconvert ! video/x-raw,format=GRAY8")


def audio_log(path: Path) -> str:
    """Has the caps of the first audio stream."""
    return launch(f"-v {decoded('audio')} ! fakesink", path, "rb")


def audio_seconds(path: Path) -> float:
    samples = decode(path, "audioconvert ! audio/x-raw,format=S8,channels=1", "audio")
    return len(samples) / AUDIO_RATE


@dataclass(frozen=True)
class Contents:
    """What decoding a file shows."""

    frames: int
    size: tuple[int, int]
    pixel_format: str
    log: str  # has the caps of the container and of the video, and the tags


def inspect(path: Path) -> Contents:
    log = launch(f"-v -t {decoded('video')} ! video/x-raw ! fakesink silent=false", path, "rb")
    caps = next(line for line in log.splitlines() if "fakesink0.GstPad:sink: caps" in line)
    fields = dict(re.findall(r"(\w+)=\(\w+\)(\w+)", caps))
    return Contents(
        frames=log.count("last-message = chain"),
        size=(int(fields["width"]), int(fields["height"])),
        pixel_format=fields["format"],
        log=log,
    )


def mean_difference(first: bytes, second: bytes) -> float:
    return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / len(first)
