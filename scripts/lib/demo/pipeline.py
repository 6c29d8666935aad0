# SPDX-License-Identifier: LGPL-2.1-or-later
"""Builds and runs pipelines, turning their failures into DemoError."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import DemoError
from .gstreamer import GLib, Gst

POLLS_PER_SECOND = 5


def parse(description: str) -> Gst.Pipeline:
    try:
        return Gst.parse_launch_full(description, None, Gst.ParseFlags.FATAL_ERRORS)
    except GLib.Error as error:
        raise DemoError(error.message) from error


def attach(pipeline: Gst.Pipeline, pad: Gst.Pad, description: str) -> Gst.Bin:
    """Feeds a decoder's new pad into a branch, which the caller starts once it is linked."""
    branch = Gst.parse_bin_from_description(description, True)
    pipeline.add(branch)
    pad.link(branch.get_static_pad("sink"))
    return branch


def carries(pad: Gst.Pad, media_type: str) -> bool:
    caps = pad.get_current_caps() or pad.query_caps(None)
    return bool(caps.to_string().startswith(media_type))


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
            raise DemoError(f"nothing has happened for {self.PATIENCE_SECONDS} seconds")


def explain(error: GLib.Error, details: str | None) -> str:
    # The details' first line is a place in the source code; the cause follows it.
    cause = (details or "").partition("\n")[2].strip()
    return f"{error.message} ({cause})" if cause else str(error.message)


def wait_for(
    pipeline: Gst.Pipeline, goal: Gst.MessageType, poll: Callable[[], int] = lambda: 0
) -> list[Gst.Message]:
    """Returns the elements' messages up to the goal. `poll` says how far the work has come."""
    types = Gst.MessageType
    bus = pipeline.get_bus()
    watchdog = Watchdog()
    element_messages: list[Gst.Message] = []
    warned: set[str] = set()
    while True:
        message = bus.timed_pop_filtered(
            Gst.SECOND // POLLS_PER_SECOND, goal | types.ERROR | types.WARNING | types.ELEMENT
        )
        if message is None:
            watchdog.poll(poll())
        elif message.type == goal:
            return element_messages
        elif message.type == types.ERROR:
            raise DemoError(explain(*message.parse_error()))
        elif message.type == types.ELEMENT:
            element_messages.append(message)
        elif (warning := message.parse_warning()[0].message) not in warned:
            warned.add(warning)
            print(f"demo: warning: {warning}", file=sys.stderr)


@contextmanager
def started(pipeline: Gst.Pipeline, state: Gst.State) -> Iterator[None]:
    """Stops the pipeline afterwards."""
    pipeline.set_state(state)  # a failure comes as an error message
    try:
        yield
    finally:
        pipeline.set_state(Gst.State.NULL)
