# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the demo does without an input: a noisy clip, filtered, and the two side by side."""

from pathlib import Path

from plumbing.launch import Launch
from plumbing.video_input import open_video
from plumbing.video_output import create_video

from .chain import CLEANING_CHAIN, DEFAULT_CHAIN, DENOISER, EDGE_CHAIN
from .filtering import filter_file
from .noisy_clip import HEIGHT, WIDTH, make_noisy_clip

NOISY = Path("demo-noisy.mp4")
FILTERED = Path("demo-filtered.mp4")
COMPARISON = Path("demo-before-after.mp4")
PANEL_CAPS = "video/x-raw,format=I420,colorimetry=bt709"


def panels_for(chain: str) -> list[list[tuple[str, str]]]:
    """Returns the rows of panels, each with its caption and filters."""
    before = ("Before", "identity")
    if chain != DEFAULT_CHAIN:
        return [[before, ("After", chain)]]
    # Edges alone would hide what the first three filters do, and why the last one needs them.
    return [
        [before, (f"After {CLEANING_CHAIN}", CLEANING_CHAIN), (f"After {DENOISER}", DENOISER)],
        [(f"Edges before: {EDGE_CHAIN} alone", EDGE_CHAIN),
         (f"Edges after: {DEFAULT_CHAIN}", DEFAULT_CHAIN),
         (f"Edges after: {DENOISER} ! {EDGE_CHAIN}", f"{DENOISER} ! {EDGE_CHAIN}")],
    ]


def make_comparison(chain: str) -> None:
    panels = [(row, column, *panel) for row, in_row in enumerate(panels_for(chain))
              for column, panel in enumerate(in_row)]
    placements = branches = ""
    for index, (row, column, caption, filters) in enumerate(panels):
        placements += f" sink_{index}::xpos={column * WIDTH} sink_{index}::ypos={row * HEIGHT}"
        branches += f"""
            clip. ! queue ! videoconvert ! {filters} ! videoconvertscale
              ! {PANEL_CAPS},width={WIDTH},height={HEIGHT}
              ! textoverlay text="{caption}" font-desc="Sans 12" valignment=top halignment=left
                  shaded-background=true shading-value=200
              ! grid.sink_{index}"""
    with open_video(NOISY) as video, create_video(COMPARISON) as encoder:
        Launch(f"""
            {video} ! tee name=clip
            compositor name=grid {placements} ! {PANEL_CAPS} ! {encoder}
            {branches}
        """, video, encoder).run("Putting before and after side by side")
    print(f"Wrote {COMPARISON}: open this one to see what the filters do")


def make_showcase(chain: str) -> None:
    make_noisy_clip(NOISY)
    filter_file(NOISY, FILTERED, chain)
    make_comparison(chain)
