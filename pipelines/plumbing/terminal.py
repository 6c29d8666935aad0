# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the user is told."""

import os
import sys
import time


class Failure(Exception):
    """Its message is complete, and is shown without a traceback."""


def clear_progress() -> None:
    """Safe in a signal handler, which may have interrupted a print."""
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), b"\033[K")


def tell(kind: str, text: object) -> None:
    clear_progress()
    print(f"{kind}: {text}", file=sys.stderr, flush=True)


def warn(text: str) -> None:
    tell("WARNING", text)


class Progress:
    """One line that is redrawn on a terminal. A pipe gets nothing."""

    def __init__(self, title: str, total: int | None) -> None:
        self._title = title
        self._total = total
        self._start = time.monotonic()

    def seconds(self) -> float:
        return time.monotonic() - self._start

    def show(self, done: int) -> None:
        text = f"{self._title} {done}"
        if self._total and 0 < done <= self._total:
            minutes, seconds = divmod(round(self.seconds() * (self._total - done) / done), 60)
            text += f" of {self._total}, {done / self._total:.0%}, {minutes}:{seconds:02} left"
        if sys.stderr.isatty():
            # The cursor goes back to the start, so that any message replaces the line.
            print(f"\033[K{text}", end="\r", file=sys.stderr, flush=True)
