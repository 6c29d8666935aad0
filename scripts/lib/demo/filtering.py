# SPDX-License-Identifier: LGPL-2.1-or-later
"""Filters one file into another."""

from pathlib import Path

from .encodings import PLAYABLE_CAPS, PNG, Encoding, default_output, encoding_for
from .errors import DemoError
from .files import reading, refuse_to_overwrite, writing
from .gstreamer import Gst
from .pipeline import attach, carries, parse
from .probe import Media, probe
from .progress import COUNTER, run
from .report import report

# The videoflip direction that turns each orientation upright.
TRANSPOSING_TURNS = {
    "rotate-90": "90r",
    "rotate-270": "90l",
    "flip-rotate-90": "ul-lr",
    "flip-rotate-270": "ur-ll",
}
TURNS = {"rotate-180": "180", "flip-rotate-0": "horiz", "flip-rotate-180": "vert"}
TURNS.update(TRANSPOSING_TURNS)

SMALLEST_ENCODED_SIDE = 16

# A muxer waits for the stream that is behind, and an encoder may hold seconds of video. Queues
# with a limit would then deadlock; these hold compressed data, so they stay small.
UNLIMITED_QUEUE = "queue max-size-buffers=0 max-size-bytes=0 max-size-time=0"


def preparation(media: Media) -> list[str]:
    """The steps that make frames progressive, upright and of a format that the filters take."""
    steps = ["videoconvert"]
    if media.is_picture:
        # A phone's JPEG may have previews behind the picture.
        steps += ["identity eos-after=2"]
    if media.is_interlaced:
        steps += ["deinterlace fields=top", "videoconvert"]
    if turn := TURNS.get(media.orientation):
        steps += [f"videoflip video-direction={turn}", "videoconvert"]
    return steps


def fit_for_players(media: Media) -> list[str]:
    """The steps that give 4:2:0 frames of one even size, even if the input's size changes."""
    width, height, aspect = media.width, media.height, media.pixel_aspect
    if media.orientation in TRANSPOSING_TURNS:
        width, height, aspect = height, width, 1 / aspect
    # Losing a row or column is better than resampling all the others.
    odd_x, odd_y = (side % 2 if side > 1 else 0 for side in (width, height))
    width, height = (max(side - side % 2, SMALLEST_ENCODED_SIDE) for side in (width, height))
    return [
        f"videocrop right={odd_x} bottom={odd_y}",
        "videoconvertscale",
        f"{PLAYABLE_CAPS},width={width},height={height},"
        f"pixel-aspect-ratio={aspect.numerator}/{aspect.denominator}",
    ]


def drop_tags(_pad: Gst.Pad, info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
    is_tag = info.get_event().type == Gst.EventType.TAG
    return Gst.PadProbeReturn.DROP if is_tag else Gst.PadProbeReturn.OK


def build(source: str, target: str, media: Media, chain: str, encoding: Encoding) -> Gst.Pipeline:
    steps = ["queue name=video", "video/x-raw", *preparation(media), chain, COUNTER, "queue"]
    steps += ["videoconvert", *([] if media.is_picture else fit_for_players(media))]
    if media.is_deep_gray and encoding == PNG:
        steps += ["video/x-raw,format=GRAY16_BE"]  # videoconvert would rather give 8-bit RGBA
    steps += [encoding.video, UNLIMITED_QUEUE, f"{encoding.muxer} name=muxer"]
    pipeline = parse(
        f"filesrc location={source} ! decodebin name=decoder"
        f" {' ! '.join(steps)} ! filesink location={target}"
    )
    video = pipeline.get_by_name("video").get_static_pad("sink")
    # With the input's orientation tag, players would turn the upright picture once more.
    video.add_probe(Gst.PadProbeType.EVENT_DOWNSTREAM, drop_tags)

    def on_pad(_decoder: Gst.Element, pad: Gst.Pad) -> None:
        if carries(pad, "video/x-raw") and not video.is_linked():
            pad.link(video)
        elif carries(pad, "audio/x-raw") and encoding.audio:
            audio = f"queue ! audioconvert ! audioresample ! {encoding.audio} ! {UNLIMITED_QUEUE}"
            branch = attach(pipeline, pad, audio)
            branch.link_pads("src", pipeline.get_by_name("muxer"), "audio_%u")
            branch.sync_state_with_parent()

    pipeline.get_by_name("decoder").connect("pad-added", on_pad)
    return pipeline


def filter_file(source: Path, output: Path | None, chain: str) -> None:
    with reading(source) as source_location:
        try:
            media = probe(source_location)
        except DemoError as error:
            raise DemoError(f"cannot read {source}: {error}") from error
        output = output or default_output(source, media.is_picture)
        refuse_to_overwrite(source, output)
        encoding = encoding_for(output, media.is_picture)

        print(f"Filtering {source} ({media.width}x{media.height}) with {chain}", flush=True)
        with writing(output) as target_location:
            try:
                pipeline = build(source_location, target_location, media, chain, encoding)
                outcome = run(pipeline, "Filtering")
            except DemoError as error:
                raise DemoError(f"cannot filter {source}: {error}") from error
    report(outcome)
    print(f"Wrote {output}", flush=True)
