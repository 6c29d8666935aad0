# SPDX-License-Identifier: LGPL-2.1-or-later
"""Libraries get a /dev/fd path for each file, so that no name needs quoting or has to be UTF-8."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .command import undone_by_a_signal
from .terminal import Failure


def location_of(file: IO[bytes]) -> str:
    os.set_inheritable(file.fileno(), True)
    return f"/dev/fd/{file.fileno()}"


def open_input(path: Path) -> IO[bytes]:
    try:
        file = path.open("rb", buffering=0)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from error
    if path.is_file() and path.stat().st_size == 0:
        file.close()
        raise Failure(f"cannot read {path}: it is empty")
    return file


def new_file(name: str) -> Path:
    """Refuses a file that exists, and so an input too."""
    # Resolved as `writing` does it, which takes "missing/../name" for "name".
    if os.path.isfile(os.path.realpath(name)):
        raise Failure(f"{name}: cannot overwrite existing file")
    return Path(name)


@contextmanager
def scratch_file(folder: Path | None = None) -> Iterator[str]:
    with tempfile.TemporaryFile(dir=folder) as file:
        yield location_of(file)


@contextmanager
def writing(path: Path) -> Iterator[str]:
    """A regular file gets its name only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".cufilters-{os.getpid()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with path.open("wb") as device:
                yield location_of(device)
            return
        with undone_by_a_signal(draft.unlink), draft.open("xb") as file:
            try:
                yield location_of(file)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from error
