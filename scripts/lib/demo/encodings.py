# SPDX-License-Identifier: LGPL-2.1-or-later
"""The kinds of file that the demo writes, as pieces of pipeline."""

from dataclasses import dataclass
from pathlib import Path

from .errors import DemoError


@dataclass(frozen=True)
class Encoding:
    video: str
    audio: str | None = None
    muxer: str = "identity"


# The video encoders aim at a quality; their bit rates are only ceilings.
H264 = "x264enc speed-preset=veryfast pass=qual quantizer=20 bitrate=100000 ! h264parse"
# With any lag, the vp9enc of GStreamer 1.22 can lose the last frames.
VP9 = (
    "vp9enc lag-in-frames=0 deadline=1 cpu-used=6 threads=8"
    " end-usage=cq cq-level=24 target-bitrate=100000000"
)
AAC = "avenc_aac bitrate=192000"
JPEG = Encoding("jpegenc quality=95")
PNG = Encoding("pngenc")
MP4 = Encoding(H264, AAC, "mp4mux")

VIDEO_ENCODINGS = {
    ".mp4": MP4,
    ".mkv": Encoding(H264, AAC, "matroskamux"),
    ".webm": Encoding(VP9, "opusenc bitrate=128000", "webmmux"),
}
PICTURE_ENCODINGS = {".png": PNG, ".jpg": JPEG, ".jpeg": JPEG}

# The one format that every player shows.
PLAYABLE_CAPS = "video/x-raw,format=I420,colorimetry=bt709"


def default_output(source: Path, is_picture: bool) -> Path:
    return Path(f"{source.stem}-filtered{'.png' if is_picture else '.mp4'}")


def encoding_for(output: Path, is_picture: bool) -> Encoding:
    offered = PICTURE_ENCODINGS if is_picture else VIDEO_ENCODINGS
    if encoding := offered.get(output.suffix.lower()):
        return encoding
    kind = "picture" if is_picture else "video"
    raise DemoError(f"cannot write {output}: the name of a {kind} must end in {', '.join(offered)}")
