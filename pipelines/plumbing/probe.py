# SPDX-License-Identifier: LGPL-2.1-or-later
"""What ffprobe says of a video file. GStreamer misses mirrors, some ranges, and lost ends."""

import json
import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .command import run_program
from .terminal import Failure

# videoflip's direction for the signs of a display matrix's a, b, c and d.
DIRECTIONS = {
    (0, 1, -1, 0): "90r", (-1, 0, 0, -1): "180", (0, -1, 1, 0): "90l", (-1, 0, 0, 1): "horiz",
    (1, 0, 0, -1): "vert", (0, 1, 1, 0): "ul-lr", (0, -1, -1, 0): "ur-ll",
}
FIELD_ORDERS = {"t": "top-field-first", "b": "bottom-field-first"}

Fields = dict[str, Any]


@dataclass(frozen=True)
class Facts:
    """The defaults are for a pipe, which cannot be read twice, and what only GStreamer may read."""

    container: str = ""
    pixel_format: str = "yuv420p"
    is_full_range: bool = False
    field_order: str = ""  # as caps have it
    direction: str = "auto"  # that turns it upright
    frames: int | None = None
    damage: str = ""
    start: float = 0  # of the video, in seconds after that of the file
    seconds: float = 0  # of the file
    audio_codecs: list[str] = field(default_factory=list)
    other_tracks: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


def first_complaint(text: str) -> str:
    """Without the name of FFmpeg's part, or of the file."""
    return re.sub(r"^(\[.*?\] |\S*/dev/fd/\d+: )+", "", text.strip().partition("\n")[0])


def direction_of(video: Fields) -> str:
    for data in video.get("side_data_list", []):
        if "displaymatrix" in data:
            a, b, _, c, d, *_ = map(int, re.findall(r" (-?\d+)", data["displaymatrix"]))
            signs = tuple((value > 0) - (value < 0) for value in (a, b, c, d))
            return next((turn for known, turn in DIRECTIONS.items() if known == signs), "identity")
    return "identity"


def frames_announced(video: Fields, file: Fields) -> int:
    rate = video["avg_frame_rate"].replace("0/0", "0")
    seconds = float(video.get("duration", file.get("duration", 0)))
    return int(video.get("nb_frames", 0)) or round(seconds * Fraction(rate))


def ends_early(found: Fields) -> bool:
    ends = [float(packet["pts_time"]) + float(packet.get("duration_time", 0))
            for packet in found.get("packets", []) if "pts_time" in packet]
    stated = float(found["format"].get("duration", 0))
    # Where some packets have no time, the duration may be a guess.
    return 0 < len(ends) == len(found["packets"]) and max(ends) < min(0.9 * stated, stated - 0.5)


def probe(location: str) -> Facts:
    answer = run_program("ffprobe", "-v", "error", "-protocol_whitelist", "file", "-of", "json",
                         "-show_entries",
                         "format:stream:packet=stream_index,flags,pts_time,duration_time",
                         location)
    if answer.returncode != 0:
        return Facts()
    found = json.loads(answer.stdout)
    file = found["format"]
    tracks = [track for track in found["streams"] if not track["disposition"]["attached_pic"]]
    video = next((track for track in tracks if track.get("codec_type") == "video"), None)
    if video is None:
        raise Failure("it holds no video")

    flags = [packet.get("flags", "") for packet in found.get("packets", [])
             if packet.get("stream_index") == video["index"]]
    damage = first_complaint(answer.stderr)
    if not damage and (int(video.get("nb_frames", 0)) > len(flags) or ends_early(found)):
        damage = "frames are missing"
    shown = sum("D" not in flag for flag in flags)  # an edit list discards the others
    return Facts(
        container=file["format_name"],
        pixel_format=video.get("pix_fmt", "unknown"),
        is_full_range=video.get("color_range") == "pc",
        field_order=FIELD_ORDERS.get(video.get("field_order", "")[:1], ""),
        direction=direction_of(video),
        frames=max(shown, frames_announced(video, file) if damage else 0),
        damage=damage,
        start=float(video.get("start_time", 0)) - float(file.get("start_time", 0)),
        seconds=float(file.get("duration", 0)),
        audio_codecs=[track.get("codec_name", "") for track in tracks
                      if track.get("codec_type") == "audio"],
        other_tracks=[track["codec_type"] for track in tracks
                      if track.get("codec_type") in ("video", "subtitle") and track is not video],
        tags=list(file.get("tags", {})),
    )
