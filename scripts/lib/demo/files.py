# SPDX-License-Identifier: LGPL-2.1-or-later
"""Opens inputs and outputs safely.

Pipelines get a /dev/fd path for each, so that no file name needs quoting or has to be UTF-8.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import DemoError

_drafts: set[Path] = set()


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """Yields a location for filesrc."""
    try:
        # Without O_NONBLOCK, opening a pipe waits for a writer.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except OSError as error:
        raise DemoError(f"cannot read {path}: {error.strerror}") from error
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise DemoError(f"cannot read {path}: it is not a regular file")
        if status.st_size == 0:
            raise DemoError(f"cannot read {path}: it is empty")
        yield f"/dev/fd/{descriptor}"
    finally:
        os.close(descriptor)


def refuse_to_overwrite(source: Path, target: Path) -> None:
    # Resolved as `writing` does it, which takes "missing/../name" for "name".
    resolved = os.path.realpath(target)
    if os.path.exists(resolved) and source.samefile(resolved):
        raise DemoError(f"will not overwrite the input: {target} is the same file as {source}")


@contextmanager
def writing(path: Path) -> Iterator[str]:
    """Yields a location for filesink. The file gets its name only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".demo-{os.getpid()}.part")
    _drafts.add(draft)
    try:
        if target.exists() and not target.is_file():
            raise DemoError(f"cannot write {path}: it is not a regular file")
        with draft.open("xb") as file:
            try:
                yield f"/dev/fd/{file.fileno()}"
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise DemoError(f"cannot write {path}: {error.strerror}") from error
    finally:
        _drafts.discard(draft)


def remove_drafts() -> None:
    """For a process that is about to die of a signal."""
    for draft in _drafts:
        with suppress(OSError):
            draft.unlink()
