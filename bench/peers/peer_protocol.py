# SPDX-License-Identifier: LGPL-2.1-or-later
"""The scripts' end of their conversation with the benchmark.

A script greets with "ready", or with what it lacks. It then answers each line, which is a job, with
the microseconds and the name of its fastest route, with nothing if it has no such filter, or with
what went wrong.
"""

import importlib
import math
import shlex
import sys
from collections.abc import Callable
from typing import Any, NoReturn

Image = Any
Properties = dict[str, str]
Timing = tuple[float, str]  # seconds, and the route's name

# A route counts if it stays this close to our result, as a share of full scale.
TOLERANCE = 0.01

# Where a mean is rounded in another way, this share of a black and white picture may differ.
FLIPPED = 0.01

# A route is not timed again once it has taken this many seconds.
PATIENCE = 0.5


def give_up(reason: str) -> NoReturn:
    print(reason)
    sys.exit(1)


def require(module: str) -> Any:
    """Imports by name, so that the type checker needs none of the peers."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        give_up(str(error).splitlines()[0])


class Job:
    """An element's work on a frame of one plane. The frames are files of raw samples."""

    def __init__(self, line: str) -> None:
        *numbers, self.source, self.expected, element = line.split("\t")
        self.width, self.height, self.channels, self.depth, self.threads, self.timings = map(
            int, numbers
        )
        self.element, *assignments = shlex.split(element.partition(" ! ")[0])
        self.properties: Properties = dict(assignment.split("=") for assignment in assignments)

    def load(self, path: str) -> Image:
        """Rows of pixels of samples."""
        samples = require("numpy").fromfile(path, "uint8" if self.depth == 8 else "uint16")
        return samples.reshape(self.height, self.width, -1)

    def is_done_by(self, result: Image) -> bool:
        numpy = require("numpy")
        ours, theirs = self.load(self.expected).ravel(), result.ravel()
        errors = numpy.maximum(ours, theirs) - numpy.minimum(ours, theirs)
        compares_a_mean = self.properties.get("method") == "adaptive" or (
            self.element == "cucanny" and float(self.properties["sigma"]) > 0
        )
        strays = (errors > TOLERANCE * 2**self.depth).mean()
        return bool(strays <= (FLIPPED if compares_a_mean else 0))


def full_scale(image: Image) -> int:
    return int(256**image.itemsize - 1)


def code_value(share: str, image: Image) -> int:
    return math.floor(float(share) * full_scale(image) + 0.5)


def tile_grid(properties: Properties) -> tuple[int, int]:
    across, down = int(properties["tiles"]), int(properties["tiles-y"])
    return across, across if down < 0 else down


def normalized_weights(text: str) -> Image:
    weights = require("numpy").array([row.split() for row in text.split(";")], "float32")
    return weights / weights.sum()


def serve(time_job: Callable[[Job], Timing | None]) -> None:
    print("ready", flush=True)
    for line in sys.stdin:
        try:
            timing = time_job(Job(line.rstrip("\n")))
            answer = f"{timing[0] * 1e6:.1f} {timing[1]}" if timing else ""
        except Exception as error:  # one job's failure must not end the others
            answer = f"{type(error).__name__}: {' '.join(str(error).split())}"
        print(answer, flush=True)
