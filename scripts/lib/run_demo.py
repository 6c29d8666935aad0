# SPDX-License-Identifier: LGPL-2.1-or-later
"""The command line of scripts/demo, which documents it and has built the plugin by now."""

import argparse
import os
import signal
import sys
from pathlib import Path
from types import FrameType

from demo.chain import DEFAULT_CHAIN, check_chain
from demo.errors import DemoError
from demo.files import remove_drafts
from demo.filtering import filter_file
from demo.progress import clear_progress_line
from demo.showcase import make_showcase


def interrupt(number: int, _frame: FrameType | None) -> None:
    """Raises nothing, since PyGObject aborts on an exception in some of its calls."""
    remove_drafts()
    clear_progress_line()
    # Dying of the signal tells the shell what happened, and waits for no slow filter.
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="demo", add_help=False, allow_abbrev=False)
    parser.add_argument("--chain", metavar="ELEMENTS", default=DEFAULT_CHAIN)
    parser.add_argument("input", metavar="INPUT", type=Path, nargs="?")
    parser.add_argument("output", metavar="OUTPUT", type=Path, nargs="?")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, interrupt)
    try:
        check_chain(arguments.chain)
        if arguments.input is None:
            make_showcase(arguments.chain)
        else:
            filter_file(arguments.input, arguments.output, arguments.chain)
    except DemoError as error:
        sys.exit(f"demo: {error}")


if __name__ == "__main__":
    main()
