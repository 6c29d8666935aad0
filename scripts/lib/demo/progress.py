# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs a pipeline to its end and shows how far it has come."""

import os
import sys
import time
from dataclasses import dataclass

from .errors import DemoError
from .gstreamer import Gst
from .pipeline import started, wait_for

# The element whose frames are counted. Every pipeline given to `run` has one.
COUNTER = "identity name=counter"


@dataclass(frozen=True)
class Outcome:
    frames: int
    seconds: float
    messages: list[Gst.Message]


class ProgressLine:
    """One line that is redrawn on a terminal; in a log, a new line now and then."""

    LOG_INTERVAL_SECONDS = 5

    def __init__(self, title: str) -> None:
        self._title = title
        self._logged_at = time.monotonic()

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            # The cursor goes back to the start, so that any message replaces the line.
            print(f"\033[K{self._title}: {text}", end="\r", file=sys.stderr, flush=True)
        elif time.monotonic() - self._logged_at >= self.LOG_INTERVAL_SECONDS:
            self._logged_at = time.monotonic()
            print(f"{self._title}: {text}", file=sys.stderr)


def clear_progress_line() -> None:
    """Safe in a signal handler, which may have interrupted a print."""
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), b"\033[K")


def frames_through(counter: Gst.Element) -> int:
    return int(counter.get_property("stats").get_value("num-buffers"))


def share_done(counter: Gst.Element) -> str:
    upstream = counter.get_static_pad("sink")
    has_position, position = upstream.peer_query_position(Gst.Format.TIME)
    has_duration, duration = upstream.peer_query_duration(Gst.Format.TIME)
    if not (has_position and has_duration and 0 <= position <= duration and duration > 0):
        return ""
    return f", {position / duration:.0%}"


def run(pipeline: Gst.Pipeline, title: str) -> Outcome:
    counter = pipeline.get_by_name("counter")
    line = ProgressLine(title)

    def show_progress() -> int:
        frames = frames_through(counter)
        line.show(f"frame {frames}{share_done(counter)}")
        return frames

    start = time.monotonic()
    try:
        with started(pipeline, Gst.State.PLAYING):
            messages = wait_for(pipeline, Gst.MessageType.EOS, show_progress)
            outcome = Outcome(frames_through(counter), time.monotonic() - start, messages)
    finally:
        clear_progress_line()
    if outcome.frames == 0:
        raise DemoError("no frame came through")
    return outcome
