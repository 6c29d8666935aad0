# SPDX-License-Identifier: LGPL-2.1-or-later
"""The command line of scripts/demo, which documents it and has built the plugin by now."""

import argparse
from pathlib import Path

from demo.chain import DEFAULT_CHAIN, check_chain
from demo.filtering import filter_file
from demo.showcase import make_showcase
from plumbing.command import run


def main() -> None:
    parser = argparse.ArgumentParser(prog="demo", add_help=False, allow_abbrev=False)
    parser.add_argument("--chain", metavar="ELEMENTS", default=DEFAULT_CHAIN)
    parser.add_argument("input", metavar="INPUT", type=Path, nargs="?")
    parser.add_argument("output", metavar="OUTPUT", type=Path, nargs="?")
    arguments = parser.parse_args()

    check_chain(arguments.chain)
    if arguments.input is None:
        make_showcase(arguments.chain)
    else:
        filter_file(arguments.input, arguments.output, arguments.chain)


if __name__ == "__main__":
    run(main)
