# SPDX-License-Identifier: LGPL-2.1-or-later
"""Says which back end ran and how fast, from the elements' cufilters-stats messages."""

from plumbing.launch import Outcome

NANOSECONDS_PER_MILLISECOND = 1_000_000


def report(outcome: Outcome) -> None:
    total_milliseconds = 0.0
    for message in outcome.stats:
        stats = message.get_structure()
        backend = stats.get_value("backend")
        milliseconds = stats.get_value("average-time") / NANOSECONDS_PER_MILLISECOND
        total_milliseconds += milliseconds
        line = f"  {message.src.get_factory().get_name():<12}{milliseconds:8.3f} ms a frame"
        line += f" on the {backend} back end"
        if backend == "cuda":
            line += f", {stats.get_value('uploads')} uploads"
            line += f", {stats.get_value('downloads')} downloads"
        print(line)

    if total_milliseconds > 0:
        rate = 1000 / total_milliseconds
        print(f"  {'together':<12}{total_milliseconds:8.3f} ms a frame, or {rate:.0f} frames/s")
    frames = "1 frame" if outcome.frames == 1 else f"{outcome.frames} frames"
    print(f"  {frames} in {outcome.seconds:.2f} s, with decoding and encoding")
