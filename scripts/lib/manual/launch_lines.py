# SPDX-License-Identifier: LGPL-2.1-or-later
"""Finds the launch lines of a page, whole or in part, and runs them on any machine."""

import itertools
import re
import shlex
from collections.abc import Iterator

from .plugin import Plugin
from .tools import ManualError, launch

LAUNCHER = "gst-launch-1.0"
CODE = re.compile(r"^```.*?\n(.*?)^```|^    ([^\n]+)|`([^`]+)`", re.MULTILINE | re.DOTALL)
SHELL_OPERATOR = re.compile(r"\||&&|\d?>.*")

# A test source and a test sink stand in for these.
END = re.compile(r"\w+src|\w*decodebin3?|\w+sink|\.\.\.")

# What not every machine or build has is left out, so that the verdict is the same everywhere.
NEEDS_A_GPU = re.compile(r"(gl|cuda|nv)\w+|video/x-raw\(memory:.*")


def code_in(page: str) -> Iterator[str]:
    for fenced, indented, inline in CODE.findall(page.replace("\\\n", "")):
        for code in fenced.splitlines() or [indented or inline]:
            yield " ".join(code.split())


def is_launch_line(code: str, plugin: Plugin) -> bool:
    if LAUNCHER in code:
        return " ! " in code
    names = [link.partition(" ")[0] for link in code.split(" ! ")]
    has_our_element = code not in plugin and any(name in plugin for name in names)
    return has_our_element or re.match(r"cu[a-z]+ [a-z-]+=", code) is not None


def find(page: str, plugin: Plugin) -> list[str]:
    return list(dict.fromkeys(code for code in code_in(page) if is_launch_line(code, plugin)))


def links_of(line: str) -> list[list[str]]:
    """Each element of the line with its settings, without what is meant for the shell."""
    try:
        words = shlex.split(line.rpartition(LAUNCHER)[2], comments=True)
    except ValueError as error:
        raise ManualError(str(error)) from error
    after_options = itertools.dropwhile(lambda word: word.startswith("-"), words)
    pipeline = itertools.takewhile(lambda word: not SHELL_OPERATOR.fullmatch(word), after_options)
    groups = itertools.groupby(pipeline, lambda word: word == "!")
    return [list(link) for is_joint, link in groups if not is_joint]


def try_out(line: str) -> None:
    links = links_of(line)
    source = links[0] if links[0][0] == "videotestsrc" else ["videotestsrc"]
    middle = [
        ["backend=auto" if word == "backend=cuda" else word for word in link]
        for link in links
        if not (END.fullmatch(link[0]) or NEEDS_A_GPU.fullmatch(link[0]))
    ]
    launch([[*source, "num-buffers=2"], *middle, ["fakesink"]])
