# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times FFmpeg's filter for an element's job, by FFmpeg's own clock.

The pictures are not compared: gblur only approximates a Gaussian, and is the peer all the same.
"""

import re
import shutil
import subprocess

from peer_protocol import PATIENCE, Job, Timing, give_up, serve

FILTER_OF_ELEMENT = {
    "cumedian": "median=radius={radius}",
    "cuboxblur": "avgblur=sizeX={radius}",
    "cublur": "gblur=sigma={sigma}",
    "cusobel": "sobel",
}


def best_time(job: Job, video_filter: str, frames: int) -> Timing:
    command = (
        ["ffmpeg", "-nostdin", "-filter_threads", str(job.threads)]
        + ["-f", "rawvideo", "-pixel_format", "gray" if job.depth == 8 else "gray16le"]
        + ["-video_size", f"{job.width}x{job.height}", "-stream_loop", str(frames - 1)]
        + ["-i", job.source, "-vf", f"bench=start,{video_filter},bench=stop", "-f", "null", "-"]
    )
    log = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    version = re.findall(r"ffmpeg version n?([\w.]+)", log)[0]
    seconds = min(map(float, re.findall(r"\] t:([\d.]+)", log)))
    return seconds, f"FFmpeg {version} {video_filter.partition('=')[0]}"


def time_job(job: Job) -> Timing | None:
    if job.element not in FILTER_OF_ELEMENT or job.channels != 1:
        return None
    video_filter = FILTER_OF_ELEMENT[job.element].format(**job.properties)
    first = best_time(job, video_filter, 1)
    frames = min(job.timings, int(PATIENCE / first[0]))
    return min(first, best_time(job, video_filter, frames)) if frames > 1 else first


if __name__ == "__main__":
    if not shutil.which("ffmpeg"):
        give_up("there is no ffmpeg program")
    serve(time_job)
