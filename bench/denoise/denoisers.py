# SPDX-License-Identifier: LGPL-2.1-or-later
"""cudenoise and its peers, each on one thread."""

import importlib
import importlib.util
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from clips import Clip, ffmpeg, raw_input, shaped_like, to_clip


@dataclass
class Denoiser:
    name: str
    run: Callable[[Clip, float], Clip]
    # The same way in and out with no filter, whose time is taken off.
    idle: Callable[[Clip], object]
    # Where the search for its setting starts, over the noise's deviation. None has no setting.
    first_guess: float | None = None

    def seconds(self, noisy: Clip, setting: float) -> float:
        start = time.perf_counter()
        self.run(noisy, setting)
        middle = time.perf_counter()
        self.idle(noisy)
        return max(0.0, 2 * middle - start - time.perf_counter())


def run_element(noisy: Clip, properties: list[str]) -> Clip:
    with tempfile.TemporaryFile() as source:
        source.write(noisy.tobytes())
        source.seek(0)
        command = ["gst-launch-1.0", "--quiet", "fdsrc", f"blocksize={noisy[0].size}", "!",
                   "rawvideoparse", "format=gray8", f"width={noisy.shape[2]}",
                   f"height={noisy.shape[1]}", "!", "cudenoise", *properties, "!", "fdsink"]
        result = subprocess.run(command, stdin=source, stdout=subprocess.PIPE, check=True)
    return shaped_like(noisy, result.stdout)


def cudenoise(quality: str, backend: str) -> Denoiser:
    common = [f"backend={backend}", "n-threads=1"]
    return Denoiser(f"cudenoise {quality}",
                    lambda noisy, _: run_element(noisy, [*common, f"quality={quality}"]),
                    lambda noisy: run_element(noisy, [*common, "strength=0"]))


def run_ffmpeg(graph: str, noisy: Clip) -> Clip:
    return shaped_like(noisy, ffmpeg([*raw_input(noisy), "-vf", graph, "-pix_fmt", "gray",
                                      "-f", "rawvideo"], noisy.tobytes()))


def ffmpeg_filter(graph: str, first_guess: float, largest: float) -> Denoiser:
    return Denoiser("FFmpeg " + graph.partition("=")[0],
                    lambda noisy, setting: run_ffmpeg(
                        graph.format(min(max(setting, 1), largest)), noisy),
                    partial(run_ffmpeg, "null"), first_guess)


def run_vbm3d(noisy: Clip, sigma: float) -> Clip:
    vapoursynth = importlib.import_module("vapoursynth")
    core = vapoursynth.core
    core.num_threads = 1

    def as_node(frames: Any) -> Any:
        def fill(n: int, f: Any) -> Any:
            frame = f.copy()
            np.copyto(np.asarray(frame[0]), frames[n])
            return frame

        blank = core.std.BlankClip(width=noisy.shape[2], height=noisy.shape[1], length=len(noisy),
                                   format=vapoursynth.GRAYS)
        return core.std.ModifyFrame(blank, blank, fill)

    def stage(**reference: Any) -> Any:
        node = core.bm3dcpu.BM3Dv2(as_node(noisy / np.float32(255)), sigma=sigma, radius=2,
                                   block_step=4, **reference)
        return np.array([np.array(node.get_frame(n)[0]) for n in range(len(noisy))])

    return to_clip(stage(ref=as_node(stage())) * 255.0)


def has_vbm3d() -> bool:
    return (importlib.util.find_spec("vapoursynth") is not None
            and hasattr(importlib.import_module("vapoursynth").core, "bm3dcpu"))


def all_denoisers(backend: str) -> list[Denoiser]:
    denoisers = [cudenoise(quality, backend) for quality in ("fast", "normal", "best")]
    if has_vbm3d():
        denoisers.append(Denoiser("V-BM3D", run_vbm3d, lambda _: None, 1.8))
    return denoisers + [
        ffmpeg_filter("fftdnoiz=sigma={}:prev=1:next=1", 3.5, 100),
        ffmpeg_filter("dctdnoiz=sigma={}", 1.7, 999),
        ffmpeg_filter("nlmeans=s={}:p=5:r=11", 0.8, 30),
        ffmpeg_filter("hqdn3d=luma_spatial={}", 1.8, 252),
    ]
