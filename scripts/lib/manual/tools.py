# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs GStreamer's command-line tools."""

import os
import re
import subprocess

TIMEOUT_SECONDS = 200

# gst-launch-1.0 goes on after a value that is out of range, and after an element's warning.
# The test picture has nothing for a detector to find.
WARNING = re.compile(
    r"GLib-GObject-(WARNING|CRITICAL)|^WARNING:(?!.*nothing was hidden)", re.MULTILINE)


class ManualError(Exception):
    """A fault to tell the user of, without a traceback."""


def run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(
            command,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise ManualError(str(error)) from error
    if result.returncode != 0:
        raise ManualError(f"{command[0]} failed: {result.stderr.strip()}")
    return result


def inspect(name: str) -> str:
    return run("gst-inspect-1.0", "--no-colors", name).stdout


def launch(links: list[list[str]]) -> None:
    """Runs a chain of elements to its end. Each link is an element's name and its settings."""
    words = [word for link in links for word in ("!", *link)][1:]
    result = run("gst-launch-1.0", *words)
    if WARNING.search(result.stdout + result.stderr):
        raise ManualError(result.stderr.strip() or result.stdout.strip())
