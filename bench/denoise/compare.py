#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Puts noise on clips, and prints how well and how fast cudenoise and its peers remove it.

It needs NumPy, ffmpeg and the plugin in GST_PLUGIN_PATH. V-BM3D is among the peers if this Python
has the packages vapoursynth==79 and vapoursynth-bm3dcpu, which VapourSynth 81 no longer loads. Each
peer gets its best setting for each clip and noise, and may look ahead. cudenoise gets no setting.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

from clips import NOISES, Clip, deviation, encode, psnr, read_clean
from denoisers import Denoiser, all_denoisers

SEARCH_STEP = 1.15
CRF = 23


@dataclass
class Score:
    psnr: float
    seconds: float
    encoded_bytes: int


def climb(height: Callable[[int], float]) -> int:
    step = 0
    for direction in (1, -1):
        while height(step + direction) > height(step):
            step += direction
    return step


def score(denoiser: Denoiser, noisy: Clip, clean: Clip) -> Score:
    def setting(step: int) -> float:
        return (denoiser.first_guess or 0) * deviation(noisy, clean) * SEARCH_STEP ** step

    result = cache(lambda step: denoiser.run(noisy, setting(step)))
    best = climb(lambda step: psnr(result(step), clean)) if denoiser.first_guess else 0
    return Score(psnr(result(best), clean), denoiser.seconds(noisy, setting(best)),
                 len(encode(result(best), CRF)))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(cleans: dict[str, Clip], denoisers: list[Denoiser], each_clip: bool) -> None:
    noisy = {(name, noise): add(clean) for name, clean in cleans.items()
             for noise, add in NOISES.items()}
    pixels = sum(clip.size for clip in noisy.values())
    noisy_bytes = sum(len(encode(clip, CRF)) for clip in noisy.values())
    print_row("Luma PSNR, dB", *NOISES, "ms for a megapixel", f"Size at x264 crf {CRF}")
    print_row("---", *["--:"] * (len(NOISES) + 2))
    for denoiser in [Denoiser("noisy", lambda clip, _: clip, lambda _: None), *denoisers]:
        scores = {key: score(denoiser, clip, cleans[key[0]]) for key, clip in noisy.items()}
        print_row(denoiser.name,
                  *(f"{fmean(scores[name, noise].psnr for name in cleans):.2f}"
                    for noise in NOISES),
                  f"{sum(one.seconds for one in scores.values()) / pixels * 1e9:.0f}",
                  f"{sum(one.encoded_bytes for one in scores.values()) / noisy_bytes:.1%}")
        for name in cleans if each_clip else []:
            print_row(f"on {Path(name).name}",
                      *(f"{scores[name, noise].psnr:.2f}" for noise in NOISES), "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clips", nargs="+", metavar="CLIP", help="any video; it is halved in size")
    parser.add_argument("--frames", type=int, default=24, help="how many to take of each (24)")
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the matching denoisers")
    parser.add_argument("--each-clip", action="store_true", help="add a row for each clip")
    parser.add_argument("--backend", default="cpu", choices=("cpu", "cuda"),
                        help="for cudenoise (cpu); cufilters-bench times its kernels alone")
    options = parser.parse_args()
    try:
        compare({path: read_clean(path, options.frames) for path in options.clips},
                [one for one in all_denoisers(options.backend)
                 if re.search(options.rows, one.name)],
                options.each_clip)
    except (OSError, ValueError, re.error, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")


if __name__ == "__main__":
    main()
