# SPDX-License-Identifier: LGPL-2.1-or-later
"""The start of a launch line: a video's frames, upright and as they are stored."""

import itertools
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .command import run_program
from .files import location_of, open_input, scratch_file
from .gstreamer import GLib, Gst, GstVideo
from .launch import End, frames_through, on_caps
from .probe import Facts, first_complaint, probe
from .terminal import Failure, warn

# GStreamer 1.22 misreads these, or never finishes them.
REPACKED_CONTAINERS = ("yuv4mpegpipe", "gif", "apng")
TALLEST_STANDARD_DEFINITION = 576

_numbers = itertools.count()


class VideoInput(End):
    def __init__(self, path: Path, location: str, stored: str, facts: Facts) -> None:
        self.name = str(path)
        self.location = location
        self.stored = stored  # a launch line's source of the undecoded file
        self.facts = facts
        self.frames = facts.frames
        self.is_live = not path.is_file()
        self.is_doubtful = not (self.is_live or facts.container)
        self.info: GstVideo.VideoInfo | None = None  # once it has begun
        self._id = f"input{next(_numbers)}"
        self._counter: Gst.Element | None = None

    def __str__(self) -> str:
        steps = [f"queue name={self._id}", "video/x-raw", f"capssetter name={self._id}_range",
                 f"identity name={self._id}_counter", "videoconvert"]
        if self.facts.direction != "identity":
            # Turned, a field's lines would be columns.
            if self.facts.direction != "auto":
                steps += ["deinterlace fields=top", "videoconvert"]
            steps += [f"videoflip video-direction={self.facts.direction}", "videoconvert"]
        return f"{self.stored} ! decodebin name={self._id}_decoder {' ! '.join(steps)}"

    def connect(self, pipeline: Gst.Pipeline) -> None:
        if (queue := pipeline.get_by_name(self._id)) is None:
            return  # the line has a decoder of its own
        self._counter = pipeline.get_by_name(f"{self._id}_counter")
        setter = pipeline.get_by_name(f"{self._id}_range")
        on_caps(setter, lambda caps: setter.set_properties(caps=self._corrections(caps)))
        decoder = pipeline.get_by_name(f"{self._id}_decoder")
        video = queue.get_static_pad("sink")
        decoder.connect("autoplug-continue", lambda _decoder, _pad, caps: not is_sound(caps))
        decoder.connect("pad-added", self._link, video)
        decoder.connect("no-more-pads", require_video, video)

    def _corrections(self, caps: Gst.Caps) -> Gst.Caps:
        fields = self._true_colours(caps)
        # A picture has no rate, and players find no frame in a video that lasts no time.
        if self.frames == 1 and self.info and self.info.fps_n == 0:
            fields += ",framerate=1/1"
        # x264enc takes the order from the caps, where a mixed stream has none.
        if caps.get_structure(0).get_string("interlace-mode") == "mixed" and self.facts.field_order:
            fields += f",interlace-mode=interleaved,field-order={self.facts.field_order}"
        return Gst.Caps.from_string(f"video/x-raw{fields}")

    def _true_colours(self, caps: Gst.Caps) -> str:
        """With an unknown matrix, GStreamer takes full range for limited, and gray for RGB."""
        self.info = GstVideo.VideoInfo.new_from_caps(caps)
        if self.info.finfo.flags & GstVideo.VideoFormatFlags.RGB:
            return ""
        colours = GstVideo.VideoColorimetry()
        stated = caps.get_structure(0).get_string("colorimetry")
        colours.from_string(stated or self.info.colorimetry.to_string())
        if self.facts.is_full_range:
            colours.range = GstVideo.VideoColorRange(1)
        if colours.matrix in (GstVideo.VideoColorMatrix.UNKNOWN, GstVideo.VideoColorMatrix.RGB):
            is_small = self.info.height <= TALLEST_STANDARD_DEFINITION
            colours.matrix = getattr(GstVideo.VideoColorMatrix, "BT601" if is_small else "BT709")
        self.info.colorimetry = colours
        return f",colorimetry=(string){colours.to_string()}"

    def _link(self, decoder: Gst.Element, pad: Gst.Pad, video: Gst.Pad) -> None:
        caps = pad.get_current_caps() or pad.query_caps(None)
        if caps.to_string().startswith("video/x-raw") and not video.is_linked():
            pad.link(video)
            return
        if not self.facts.container and is_sound(caps):
            why = "is a pipe" if self.is_live else "is of a kind that FFmpeg cannot read"
            warn(f"{self.name} {why}, so its audio is left out")
        # GStreamer 1.22 can lose the end of a file beside a track that is not linked.
        sink = Gst.parse_launch("fakesink async=false")
        decoder.get_parent().add(sink)
        sink.sync_state_with_parent()
        pad.link(sink.get_static_pad("sink"))

    def tell_of_lost_frames(self) -> None:
        if self._counter is None or self.info is None:
            return
        read = frames_through(self._counter)
        if self.frames is None:
            if read == 1 and self.info.fps_n == 0:
                warn(f"{self.name} gave one frame that lasts no time, which players may not show."
                     " Give a picture as a file, not through a pipe")
            return
        # Each field may be a packet of its own.
        expected = self.frames // (2 if self.info.interlace_mode else 1)
        if self.facts.damage or read < expected:
            warn(f"{self.name} is cut short or damaged ({self.facts.damage or 'frames are lost'}):"
                 f" it gave {read} frames, of about {self.frames}")


def is_sound(caps: Gst.Caps) -> bool:
    kind = caps.to_string().partition(",")[0]
    return bool(kind.startswith("audio/") and kind not in ("audio/ogg", "audio/x-m4a"))


def require_video(decoder: Gst.Element, video: Gst.Pad) -> None:
    if not video.is_linked():
        error = GLib.Error("it holds no video that GStreamer can decode")
        decoder.post_message(Gst.Message.new_error(decoder, error, ""))


def repack(source: str, target: str) -> None:
    """Losslessly."""
    done = run_program("ffmpeg", "-v", "error", "-y", "-i", source, "-vsync", "passthrough",
                       "-enc_time_base", "-1", "-c:v", "ffv1", "-f", "mov", target)
    if done.returncode != 0:
        raise Failure(first_complaint(done.stderr))


@contextmanager
def open_video(path: Path) -> Iterator[VideoInput]:
    with ExitStack() as stack:
        file = stack.enter_context(open_input(path))
        location = readable = location_of(file)
        try:
            facts = probe(location) if path.is_file() else Facts()
            if facts.container in REPACKED_CONTAINERS:
                repack(location, readable := stack.enter_context(scratch_file()))
        except (Failure, OSError) as error:
            raise Failure(f"cannot read {path}: {error}") from error
        # filesrc opens it again, which on a named pipe would wait for a second writer.
        stored = f"filesrc location={readable}" if path.is_file() else f"fdsrc fd={file.fileno()}"
        video = VideoInput(path, location, stored, facts)
        yield video
        video.tell_of_lost_frames()
