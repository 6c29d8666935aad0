# SPDX-License-Identifier: LGPL-2.1-or-later
"""Takes one file through the chain."""

import os
from pathlib import Path

from plumbing.files import location_of, open_input
from plumbing.launch import Launch, Outcome
from plumbing.picture_filter import filter_pixels
from plumbing.pictures import Picture, is_picture
from plumbing.probe import probe
from plumbing.terminal import Failure
from plumbing.video_input import open_video
from plumbing.video_output import CONTAINERS, create_video

from .report import report


def check_output(source: Path, output: Path) -> None:
    # Resolved as it is for writing, which takes "missing/../name" for "name".
    resolved = Path(os.path.realpath(output))
    if os.path.exists(resolved) and source.samefile(resolved):
        raise Failure(f"will not overwrite the input: {output} is the same file as {source}")
    if os.path.exists(resolved) and not resolved.is_file():
        raise Failure(f"cannot write {output}: it is not a regular file")


def filter_picture(source: Path, output: Path | None, chain: str) -> tuple[Path, Outcome]:
    picture = Picture.read(source)
    suffix = ".png" if len(picture.pages) == 1 else source.suffix
    check_output(source, output := output or Path(f"{source.stem}-filtered{suffix}"))
    pages, outcomes = zip(*(filter_pixels(str(source), page, chain) for page in picture.pages))
    picture.write(output, list(pages))
    return output, Outcome(len(pages), sum(each.seconds for each in outcomes), outcomes[-1].stats)


def filter_video(source: Path, output: Path | None, chain: str) -> tuple[Path, Outcome]:
    with open_video(source) as video:
        check_output(source, output := output or Path(f"{source.stem}-filtered.mp4"))
        if (container := CONTAINERS.get(output.suffix.lower())) is None:
            raise Failure(
                f"cannot write {output}: the name of a video must end in {', '.join(CONTAINERS)}")
        with create_video(output, video, container) as encoder:
            return output, Launch(f"{video} ! {chain} ! {encoder}", video, encoder).run()


def is_animation(source: Path) -> bool:
    with open_input(source) as file:
        return probe(location_of(file)).container in ("gif", "apng")


def filter_file(source: Path, output: Path | None, chain: str) -> None:
    if os.path.exists(source) and not source.is_file():
        raise Failure(f"cannot read {source}: it is not a regular file")
    print(f"Filtering {source} with {chain}", flush=True)
    # An animation may become a video.
    wants_video = output is not None and output.suffix.lower() in CONTAINERS
    as_picture = is_picture(source) and not (wants_video and is_animation(source))
    output, outcome = (filter_picture if as_picture else filter_video)(source, output, chain)
    report(outcome)
    print(f"Wrote {output}", flush=True)
