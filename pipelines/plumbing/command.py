# SPDX-License-Identifier: LGPL-2.1-or-later
"""A script's arguments, its signals and its exit."""

import inspect
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from .terminal import Failure, clear_progress, tell

_undoings: list[Callable[[], object]] = []


@contextmanager
def undone_by_a_signal(undo: Callable[[], object]) -> Iterator[None]:
    _undoings.append(undo)
    try:
        yield
    finally:
        _undoings.remove(undo)


def die_of(number: int, _frame: FrameType | None = None) -> None:
    """Raises nothing, since PyGObject aborts on an exception in some of its calls."""
    for undo in reversed(_undoings):
        with suppress(OSError):
            undo()
    clear_progress()
    # Dying of the signal tells the shell what happened, and waits for no slow filter.
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def run_program(*command: str) -> subprocess.CompletedProcess[str]:
    """It can open this process's /dev/fd paths, and does not outlive it."""
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE, errors="replace", close_fds=False)
    except FileNotFoundError as error:
        raise Failure(f"this needs {command[0]}, which scripts/setup installs") from error
    with undone_by_a_signal(child.kill):
        output, complaints = child.communicate()
    return subprocess.CompletedProcess(command, child.returncode, output, complaints)


def run(job: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, die_of)
    try:
        job()
    except Failure as failure:
        tell("ERROR", failure)
        sys.exit(1)


def recipe(main: Callable[..., None]) -> None:
    """Runs it on the command line's arguments, or prints the script's opening text."""
    arguments = sys.argv[1:]
    parameters = inspect.signature(main).parameters.values()
    required = sum(parameter.default is parameter.empty for parameter in parameters)
    if not required <= len(arguments) <= len(parameters):
        print(inspect.getdoc(inspect.getmodule(main)))
        sys.exit(0 if arguments in (["--help"], ["-h"]) else 2)
    run(lambda: main(*arguments))
