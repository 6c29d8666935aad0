# SPDX-License-Identifier: LGPL-2.1-or-later
"""The end of a launch line: a file with the filtered frames, and all else that the input had.

GStreamer encodes the frames. FFmpeg then copies them, the audio and the metadata into one file.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .command import run_program
from .files import scratch_file, writing
from .gstreamer import Gst, GstVideo
from .launch import COUNTER, End, on_caps
from .probe import first_complaint
from .terminal import Failure, warn
from .video_input import VideoInput

# They aim at a quality; their bit rates are only ceilings. With B-frames, mp4mux cuts the end off a
# video of uneven timing. With any lag, the vp9enc of GStreamer 1.22 can lose the last frames.
H264 = "x264enc speed-preset=veryfast pass=qual quantizer=20 bitrate=100000 bframes=0"
VP9 = ("vp9enc lag-in-frames=0 deadline=1 cpu-used=6 threads=8"
       " end-usage=cq cq-level=24 target-bitrate=100000000")
SMALLEST_SIDE = 16
KEPT_PIXEL_FORMATS = ("yuv420p", "yuvj420p", "yuv420p10le", "nv12", "gray")


@dataclass(frozen=True)
class Container:
    name: str  # FFmpeg's
    video_encoder: str
    video_muxer: str
    copied_audio: tuple[str, ...]
    audio_encoder: str
    takes_fields: bool = True


MP4 = Container("mp4", H264, "h264parse ! mp4mux", ("aac", "mp3", "ac3", "eac3", "alac"), "aac")
CONTAINERS = {
    ".mp4": MP4,
    ".mkv": Container("matroska", H264, MP4.video_muxer,
                      (*MP4.copied_audio, "opus", "vorbis", "flac"), "aac"),
    ".webm": Container("webm", VP9, "webmmux", ("opus", "vorbis"), "libopus", takes_fields=False),
}


def drop_tags(_pad: Gst.Pad, info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
    is_tag = info.get_event().type == Gst.EventType.TAG
    return Gst.PadProbeReturn.DROP if is_tag else Gst.PadProbeReturn.OK


def depth_of(info: GstVideo.VideoInfo) -> int:
    return int(info.finfo.depth[0])


def colours_for(*streams: GstVideo.VideoInfo) -> str:
    """Those of the first that is not RGB, so that nothing is converted without need."""
    for info in streams:
        if not info.finfo.flags & GstVideo.VideoFormatFlags.RGB:
            return str(info.colorimetry.to_string())
    return "bt709"


class VideoOutput(End):
    def __init__(self, location: str, container: Container, like: VideoInput | None,
                 keeps_depth: bool) -> None:
        self._container = container
        self._keeps_depth = keeps_depth
        self._like = like
        self.colours: GstVideo.VideoColorimetry | None = None  # once they are chosen
        # For a line with an encoder of its own.
        self.muxer = f"{container.video_muxer} ! filesink location={location}"

    def __str__(self) -> str:
        whole = "" if self._container.takes_fields else "deinterlace fields=top ! videoconvert !"
        return (f"{COUNTER} ! queue ! video/x-raw ! videoconvert name=fitter ! {whole}"
                " videocrop name=evener ! videoconvertscale ! capsfilter name=playable"
                f" ! {self._container.video_encoder} ! {self.muxer}")

    def connect(self, pipeline: Gst.Pipeline) -> None:
        if (fitter := pipeline.get_by_name("fitter")) is None:
            return
        # With the input's orientation tag, players would turn the upright picture once more.
        fitter.get_static_pad("src").add_probe(Gst.PadProbeType.EVENT_DOWNSTREAM, drop_tags)
        evener, playable = pipeline.get_by_name("evener"), pipeline.get_by_name("playable")
        on_caps(fitter, lambda caps: self._choose_format(caps, evener, playable))

    def _choose_format(self, caps: Gst.Caps, evener: Gst.Element, playable: Gst.Element) -> None:
        """4:2:0 of one even size, which every player shows, even if the frames' size changes."""
        if self.colours:
            return
        filtered = GstVideo.VideoInfo.new_from_caps(caps)
        source = self._like.info if self._like and self._like.info else filtered
        depth = depth_of(source if self._keeps_depth else filtered)
        if depth_of(filtered) < min(depth, 10):
            warn(f"these filters work in {depth_of(filtered)} bits, not {depth}")
        self.colours = GstVideo.VideoColorimetry()
        self.colours.from_string(colours_for(filtered, source))
        pixels = "I420_10LE" if depth > 8 else "I420"

        # Losing a row or column is better than resampling all the others.
        sides = filtered.width, filtered.height
        right, bottom = (side % 2 if side > 1 else 0 for side in sides)
        evener.set_properties(right=right, bottom=bottom)
        width, height = (max(side - side % 2, SMALLEST_SIDE) for side in sides)
        if (width, height) != sides:
            warn(f"the encoder needs even sides of {SMALLEST_SIDE} or more, so"
                 f" {filtered.width}x{filtered.height} becomes {width}x{height}")
        playable.set_property("caps", Gst.Caps.from_string(
            f"video/x-raw,format={pixels},width={width},height={height},"
            f"pixel-aspect-ratio={filtered.par_n}/{filtered.par_d},"
            f"colorimetry=(string){self.colours.to_string()}"))


def copying_options(frames: str, container: Container, like: VideoInput | None) -> list[str]:
    if like is None or not like.facts.container:
        return ["-i", frames, "-c", "copy"]
    facts = like.facts
    options = ["-itsoffset", f"{facts.start:f}", "-i", frames, "-i", like.location, "-c", "copy",
               "-map", "0:v", "-map", "1:a?", "-map_metadata", "1"]
    for index, codec in enumerate(facts.audio_codecs):
        if codec not in container.copied_audio:
            options += [f"-c:a:{index}", container.audio_encoder, f"-b:a:{index}", "192k"]
    is_silent_mp4 = "mp4" in facts.container and not facts.audio_codecs
    if is_silent_mp4 and container.video_encoder == H264 and facts.frames and not facts.damage:
        # Only the edit list says how long the last frame stays, and GStreamer does not pass it on.
        rest = f"max(DURATION\\,{facts.seconds:f}/TB-PTS)"
        options += ["-bsf:v", f"setts=duration=if(eq(N\\,{facts.frames - 1})\\,{rest}\\,DURATION)"]
    if container == MP4 and any(tag.startswith("com.") for tag in facts.tags):
        options += ["-movflags", "use_metadata_tags"]  # a phone's, which have no box of their own
    return options


def vp9_colour_options(colours: GstVideo.VideoColorimetry) -> list[str]:
    """vp9enc leaves them out of the stream, where players look."""
    space = colours.matrix.value_nick
    space = space if space.startswith("bt") else "unknown"
    levels = "pc" if colours.range.value_nick == "0-255" else "tv"
    return ["-bsf:v", f"vp9_metadata=color_space={space}:color_range={levels}"]


def tell_of_losses(like: VideoInput, keeps_depth: bool) -> None:
    if keeps_depth and like.facts.pixel_format not in KEPT_PIXEL_FORMATS:
        warn(f"{like.name} is {like.facts.pixel_format}, and is written as players take it:"
             " 4:2:0 of up to 10 bits, without alpha")
    for kind in sorted(set(like.facts.other_tracks)):
        warn(f"only the first video track of {like.name} and its audio are kept, not its other"
             f" {kind} tracks")


@contextmanager
def create_video(path: Path, like: VideoInput | None = None, container: Container = MP4,
                 keeps_depth: bool = True) -> Iterator[VideoOutput]:
    """`keeps_depth` is false for filters whose job is to give another pixel format."""
    folder = None if path.exists() and not path.is_file() else path.resolve().parent
    with writing(path) as target, scratch_file(folder) as frames:
        output = VideoOutput(frames, container, like, keeps_depth)
        yield output
        options = copying_options(frames, container, like)
        if container.video_encoder == VP9:
            options += vp9_colour_options(output.colours)
        done = run_program("ffmpeg", "-v", "error", "-y", *options, "-f", container.name, target)
        # It can exit with 0 after a failure to write the file's end.
        if done.returncode != 0 or "Error writing trailer" in done.stderr:
            raise Failure(f"cannot write {path}: {first_complaint(done.stderr)}")
    if like:
        tell_of_losses(like, keeps_depth)
