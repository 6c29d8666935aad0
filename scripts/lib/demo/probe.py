# SPDX-License-Identifier: LGPL-2.1-or-later
"""Finds out what a file holds by decoding its first frame."""

from dataclasses import dataclass
from fractions import Fraction

from .errors import DemoError
from .gstreamer import Gst
from .pipeline import attach, carries, parse, started, wait_for

UPRIGHT = "rotate-0"


@dataclass(frozen=True)
class Media:
    is_picture: bool
    width: int
    height: int
    pixel_aspect: Fraction
    is_interlaced: bool
    is_deep_gray: bool
    orientation: str  # a value of GStreamer's image-orientation tag


def orientation_at(pad: Gst.Pad) -> str:
    index = 0
    while event := pad.get_sticky_event(Gst.EventType.TAG, index):
        found, orientation = event.parse_tag().get_string(Gst.TAG_IMAGE_ORIENTATION)
        if found:
            return str(orientation)
        index += 1
    return UPRIGHT


def exif_orientation(location: str) -> str:
    """GStreamer 1.22 decodes JPEG without its parser, which alone reads Exif."""
    pipeline = parse(f"filesrc location={location} ! jpegparse ! fakesink name=sink")
    try:
        with started(pipeline, Gst.State.PAUSED):
            wait_for(pipeline, Gst.MessageType.ASYNC_DONE)
            return orientation_at(pipeline.get_by_name("sink").get_static_pad("sink"))
    except DemoError:
        return UPRIGHT  # the parser rejects some files that the decoder takes


def describe(location: str, file_type: str, video: Gst.Pad) -> Media:
    caps = video.get_current_caps()
    fields = caps.get_structure(0)
    has_rate, frames, _ = fields.get_fraction("framerate")
    has_aspect, *aspect = fields.get_fraction("pixel-aspect-ratio")
    is_jpeg = file_type.startswith("image/jpeg")
    return Media(
        is_picture=is_jpeg or (file_type.startswith("image/") and not (has_rate and frames)),
        width=fields.get_int("width")[1],
        height=fields.get_int("height")[1],
        pixel_aspect=Fraction(*aspect) if has_aspect and all(aspect) else Fraction(1),
        is_interlaced=fields.get_string("interlace-mode") not in (None, "progressive"),
        is_deep_gray=fields.get_string("format").startswith("GRAY16"),
        orientation=exif_orientation(location) if is_jpeg else orientation_at(video),
    )


def is_garbled(decoder: Gst.Bin, video: Gst.Pad) -> bool:
    """pngdec's 16-bit colour comes one sample late, so each channel holds its neighbour."""
    has_pngdec = any(child.get_factory().get_name() == "pngdec" for child in decoder.children)
    return has_pngdec and "format=(string)ARGB64" in video.get_current_caps().to_string()


def probe(location: str) -> Media:
    pipeline = parse(f"filesrc location={location} ! decodebin name=decoder")
    file_types: list[str] = []
    videos: list[Gst.Pad] = []

    def on_type(_finder: Gst.Element, _probability: int, caps: Gst.Caps) -> None:
        file_types.append(caps.to_string())

    def on_pad(_decoder: Gst.Element, pad: Gst.Pad) -> None:
        if carries(pad, "video/x-raw") and not videos:
            videos.append(pad)
            attach(pipeline, pad, "queue ! fakesink").sync_state_with_parent()

    decoder = pipeline.get_by_name("decoder")
    decoder.get_by_name("typefind").connect("have-type", on_type)
    decoder.connect("pad-added", on_pad)
    with started(pipeline, Gst.State.PAUSED):
        wait_for(pipeline, Gst.MessageType.ASYNC_DONE)
        if not videos or videos[0].get_current_caps() is None:
            raise DemoError("it holds no video or picture that GStreamer can decode")
        if file_types[0].startswith("image/gif"):
            raise DemoError("GStreamer's GIF decoder never finishes; convert the file first")
        if is_garbled(decoder, videos[0]):
            raise DemoError("GStreamer garbles 16-bit colour in PNG; convert it to 8 bits")
        return describe(location, file_types[0], videos[0])
