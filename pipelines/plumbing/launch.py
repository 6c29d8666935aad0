# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs a launch line to its end."""

import os
import signal
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

from .gstreamer import GLib, Gst
from .terminal import Failure, Progress, clear_progress, warn

POLLS_PER_SECOND = 5

# The element whose frames are counted. Every line has one.
COUNTER = "identity name=counter"


class End:
    """A line's input or output, for one run. Its text is its part of the line."""

    name = ""  # of an input, for messages
    frames: int | None = None  # that an input will give
    is_live = False  # it may pause, and Ctrl-C is its proper end
    is_doubtful = False  # a failure is likely its fault

    def connect(self, pipeline: Gst.Pipeline) -> None:
        """Does what a line cannot say."""


class LiveInput(End):
    def __init__(self, name: str) -> None:
        self.name = name
        self.is_live = True


@dataclass
class Outcome:
    frames: int = 0
    seconds: float = 0
    stats: list[Gst.Message] = field(default_factory=list)  # of each filter


class Watchdog:
    """Tells a stuck pipeline from a slow one: a stuck one neither advances nor computes."""

    PATIENCE_SECONDS = 30
    IDLE_CPU_SECONDS = 1.0

    def __init__(self) -> None:
        self._restart(position=0)

    def _restart(self, position: int) -> None:
        self._position = position
        self._cpu_time = time.process_time()
        # Polls are counted, not seconds, so that time spent suspended does no harm.
        self._idle_polls = 0

    def poll(self, position: int) -> None:
        computed = time.process_time() - self._cpu_time > self.IDLE_CPU_SECONDS
        if computed or position != self._position:
            self._restart(position)
        self._idle_polls += 1
        if self._idle_polls > self.PATIENCE_SECONDS * POLLS_PER_SECOND:
            raise Failure(f"nothing has happened for {self.PATIENCE_SECONDS} seconds")


def parse(line: str) -> Gst.Pipeline:
    # GObject answers a value that is out of range with a warning, and keeps the default.
    with warnings.catch_warnings(record=True) as complaints:
        try:
            pipeline = Gst.parse_launch_full(line, None, Gst.ParseFlags.FATAL_ERRORS)
        except GLib.Error as error:
            raise Failure(error.message) from error
    if complaints:
        raise Failure(str(complaints[0].message))
    return pipeline


def explain(error: GLib.Error, details: str | None) -> str:
    # The details' first line is a place in the source code; the cause follows it.
    cause = (details or "").partition("\n")[2].strip()
    return f"{error.message} ({cause})" if cause else str(error.message)


def frames_through(identity: Gst.Element) -> int:
    return int(identity.get_property("stats").get_value("num-buffers"))


def on_caps(element: Gst.Element, take: Callable[[Gst.Caps], object]) -> None:
    """Calls `take` just before the element gets them."""
    def on_event(_pad: Gst.Pad, info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
        if info.get_event().type == Gst.EventType.CAPS:
            take(info.get_event().parse_caps())
        return Gst.PadProbeReturn.OK

    element.get_static_pad("sink").add_probe(Gst.PadProbeType.EVENT_DOWNSTREAM, on_event)


def require_display() -> None:
    """Without one, GStreamer's video sinks can crash."""
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        raise Failure("there is no display for a window; name an MP4 file instead")


class Launch:
    def __init__(self, line: str, *ends: End) -> None:
        self._pipeline = parse(line)
        self._is_live = any(end.is_live for end in ends)
        self._frames = next((end.frames for end in ends if end.frames), None)
        self._inputs = " with ".join(end.name for end in ends if end.name) or "the stream"
        self._verb = "read" if any(end.is_doubtful for end in ends) else "filter"
        for end in ends:
            end.connect(self._pipeline)

    def __getitem__(self, name: str) -> Gst.Element:
        return self._pipeline.get_by_name(name)

    def run(self, title: str | None = "Filtering",
            on_start: Callable[[], None] = lambda: None) -> Outcome:
        """Without a title it shows no progress."""
        progress = Progress(f"{title}: frame", self._frames)
        try:
            with self._ctrl_c_ends_a_live_stream():
                # The reason for a failure comes as an error message.
                if self._pipeline.set_state(Gst.State.PLAYING) != Gst.StateChangeReturn.FAILURE:
                    on_start()
                stats = self._wait(progress.show if title else lambda _frames: None)
            if (frames := frames_through(self["counter"])) == 0:
                raise Failure("no frame came through")
            return Outcome(frames, progress.seconds(), stats)
        except Failure as failure:
            raise Failure(f"cannot {self._verb} {self._inputs}: {failure}") from failure
        finally:
            self._pipeline.set_state(Gst.State.NULL)
            if title:
                clear_progress()

    @contextmanager
    def _ctrl_c_ends_a_live_stream(self) -> Iterator[None]:
        usual = signal.getsignal(signal.SIGINT)

        def end_stream(number: int, frame: FrameType | None) -> None:
            signal.signal(number, usual)  # a second one does not wait
            if frames_through(self["counter"]) == 0 and callable(usual):
                usual(number, frame)
            self._pipeline.send_event(Gst.Event.new_eos())

        if self._is_live and usual != signal.SIG_IGN:
            signal.signal(signal.SIGINT, end_stream)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)

    def _wait(self, show: Callable[[int], None]) -> list[Gst.Message]:
        types = Gst.MessageType
        watchdog = Watchdog()
        stats: list[Gst.Message] = []
        warned: set[str] = set()
        while True:
            message = self._pipeline.get_bus().timed_pop_filtered(
                Gst.SECOND // POLLS_PER_SECOND,
                types.EOS | types.ERROR | types.WARNING | types.ELEMENT)
            show(frames := frames_through(self["counter"]))
            if message is None:
                if not self._is_live:
                    watchdog.poll(frames)
            elif message.type == types.EOS:
                return stats
            elif message.type == types.ERROR:
                raise Failure(explain(*message.parse_error()))
            elif message.type == types.ELEMENT:
                stats += [message] if message.has_name("cufilters-stats") else []
            elif (warning := message.parse_warning()[0].message) not in warned:
                warned.add(warning)
                warn(warning)
