# SPDX-License-Identifier: LGPL-2.1-or-later
"""The before-and-after pictures of a page."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import launch_lines, scene
from .plugin import Plugin
from .tools import ManualError, launch

PICTURE = re.compile(r"!\[[^]]*\]\(((?:docs/|\.\./)?pictures/[\w-]+\.jpg)\)")
GAP = 8  # keeps the right half on JPEG's grid of blocks
JPEG_CAPS = "video/x-raw,format=I420,colorimetry=1:4:0:0"  # BT.601 in full range

# A filter against a fault gets the kind of fault that it is made for.
SCENES = {
    "cubilateral": scene.with_grain,
    "cuclahe": scene.in_fog,
    "culevels": scene.dim_and_gray,
    "cuthreshold": scene.lit_from_the_right,
    "cumedian": scene.with_specks,
    "cuenhance": scene.with_grain,
    "cudenoise": scene.with_sensor_noise,
}


def wanted_by(page: str, plugin: Plugin) -> Iterator[tuple[str, list[list[str]]]]:
    """Each picture's path, and the filters of the first launch line after it."""
    for picture in PICTURE.finditer(page):
        lines = launch_lines.find(page[picture.end():], plugin)
        links = launch_lines.links_of(lines[0]) if lines else []
        filters = [link for link in links if link[0] in plugin]
        if not filters:
            raise ManualError(f"no launch line with a filter follows {picture[1]}")
        yield picture[1], filters


def through(pixels: bytes, width: int, links: list[list[str]]) -> bytes:
    with tempfile.TemporaryDirectory() as directory:
        source, result = Path(directory, "source"), Path(directory, "result")
        source.write_bytes(pixels)
        launch([
            ["filesrc", f"location={source}"],
            ["rawvideoparse", "format=rgb", f"width={width}", f"height={scene.HEIGHT}"],
            *links,
            ["filesink", f"location={result}"],
        ])
        return result.read_bytes()


def side_by_side(left: bytes, right: bytes) -> bytes:
    stride, gap = 3 * scene.WIDTH, b"\xff" * 3 * GAP
    rows = (slice(start, start + stride) for start in range(0, len(left), stride))
    return b"".join(left[row] + gap + right[row] for row in rows)


def draw(path: Path, filters: list[list[str]]) -> None:
    before = SCENES.get(filters[0][0], scene.clean)()
    after = through(before, scene.WIDTH, [*filters, ["video/x-raw,format=RGB"]])
    encoder = [["videoconvert"], [JPEG_CAPS], ["jpegenc", "quality=80"]]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(through(side_by_side(before, after), 2 * scene.WIDTH + GAP, encoder))
