# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times CV-CUDA on an element's job, in the way that gpu_timer.cpp times ours and NPP.

CuPy provides the memory, the stream and the events.
"""

import itertools
import math
import statistics
from collections.abc import Callable
from typing import Any

from peer_protocol import Image, Job, Timing
from peer_protocol import code_value, full_scale, normalized_weights, require, serve, tile_grid

cupy = require("cupy")
cvcuda = require("cvcuda")

CACHE_BYTES = cupy.cuda.Device().attributes["L2CacheSize"]
LARGEST_BATCH = 64
LONGEST_BATCH = 0.004  # seconds
SLOW_FRAME = 0.02
REPLICATE = cvcuda.Border.REPLICATE

STREAM = cupy.cuda.Stream(non_blocking=True)
ON_STREAM = {"stream": cvcuda.as_stream(STREAM.ptr)}
BALLAST = cupy.cuda.alloc(256 << 20)

Call = Callable[[], Any]


def tensors(*images: Image) -> list[Any]:
    return [cvcuda.as_tensor(image, "HWC") for image in images]


def window(radius: int) -> tuple[int, int]:
    return 2 * radius + 1, 2 * radius + 1


def median_blur(job: Job, target: Image, source: Image) -> Call:
    arguments = *tensors(target, source), window(int(job.properties["radius"]))
    return lambda: cvcuda.median_blur_into(*arguments, **ON_STREAM)


def averageblur(job: Job, target: Image, source: Image) -> Call:
    arguments = *tensors(target, source), window(int(job.properties["radius"])), (-1, -1)
    return lambda: cvcuda.averageblur_into(*arguments, REPLICATE, **ON_STREAM)


def gaussian(job: Job, target: Image, source: Image) -> Call:
    sigma = float(job.properties["sigma"])
    arguments = *tensors(target, source), window(math.ceil(4 * sigma)), (sigma, sigma)
    return lambda: cvcuda.gaussian_into(*arguments, REPLICATE, **ON_STREAM)


def conv2d(job: Job, target: Image, source: Image) -> Call:
    kernel = cupy.asarray(normalized_weights(job.properties["kernel"]))
    batches = [cvcuda.as_images([image]) for image in (target, source, kernel)]
    anchor = cvcuda.as_tensor(cupy.asarray([[-1, -1]], "int32"), "NC")
    return lambda: cvcuda.conv2d_into(*batches, anchor, REPLICATE, **ON_STREAM)


def bilateral_filter(job: Job, target: Image, source: Image) -> Call:
    side, _ = window(int(job.properties["radius"]))
    sigma_color = float(job.properties["sigma-color"]) * full_scale(source)
    arguments = *tensors(target, source), side, sigma_color, float(job.properties["sigma"])
    return lambda: cvcuda.bilateral_filter_into(*arguments, REPLICATE, **ON_STREAM)


def clahe(job: Job, target: Image, source: Image) -> Call:
    limit = float(job.properties["clip-limit"])
    arguments = *tensors(target, source), limit, tile_grid(job.properties)
    return lambda: cvcuda.clahe_into(*arguments, **ON_STREAM)


def threshold(job: Job, target: Image, source: Image) -> Call:
    kind = int(cvcuda.ThresholdType.BINARY)
    if job.properties["method"] == "otsu":
        kind |= int(cvcuda.ThresholdType.OTSU)
    values = code_value(job.properties["level"], source), full_scale(source)
    levels = [cvcuda.as_tensor(cupy.asarray([value], "float64"), "N") for value in values]
    arguments = *tensors(target, source), *levels, kind
    return lambda: cvcuda.threshold_into(*arguments, **ON_STREAM)


def adaptivethreshold(job: Job, target: Image, source: Image) -> Call:
    side, _ = window(int(job.properties["radius"]))
    kind = cvcuda.AdaptiveThresholdType.MEAN_C, cvcuda.ThresholdType.BINARY
    offset = float(code_value(job.properties["offset"], source))
    arguments = *tensors(target, source), 255.0, *kind, side, offset
    return lambda: cvcuda.adaptivethreshold_into(*arguments, **ON_STREAM)


OPERATOR_OF_ELEMENT = {
    "cumedian": median_blur,
    "cuboxblur": averageblur,
    "cublur": gaussian,
    "cuconvolve": conv2d,
    "cubilateral": bilateral_filter,
    "cuclahe": clahe,
    "cuthreshold": threshold,
}


def operator_for(job: Job) -> Callable[[Job, Image, Image], Call] | None:
    if job.element in ("cuclahe", "cuthreshold") and job.depth > 8:
        return None
    # Its weights would count alpha as a colour.
    if job.element == "cubilateral" and job.channels == 4:
        return None
    if job.properties.get("method") == "adaptive":
        return adaptivethreshold
    return OPERATOR_OF_ELEMENT.get(job.element)


def time_batch(call: Call, frames: int) -> float:
    start, stop = cupy.cuda.Event(), cupy.cuda.Event()
    # The stream is kept busy while the calls are queued, so that Python's pace is not timed.
    for _ in range(frames + 8):
        BALLAST.memset_async(0, BALLAST.mem.size, STREAM)
    start.record(STREAM)
    for _ in range(frames):
        call()
    stop.record(STREAM)
    stop.synchronize()
    return float(cupy.cuda.get_elapsed_time(start, stop)) / 1000 / frames


def time_job(job: Job) -> Timing | None:
    operator = operator_for(job)
    if operator is None:
        return None
    source = cupy.asarray(job.load(job.source))
    buffers = min(max(2 * CACHE_BYTES // source.nbytes + 1, 16), 4096)
    targets = [cupy.empty(source.shape, source.dtype) for _ in range(buffers)]
    calls = [operator(job, target, source.copy()) for target in targets]
    cupy.cuda.Device().synchronize()
    turns = itertools.cycle(calls)

    def call() -> None:
        next(turns)()

    time_batch(call, 1)  # loads the kernels
    if not job.is_done_by(targets[0].get()):
        raise ValueError("it does not give our picture")
    seconds = time_batch(call, 1)
    if seconds <= SLOW_FRAME:
        frames = max(1, min(int(LONGEST_BATCH / seconds), LARGEST_BATCH))
        seconds = statistics.median(time_batch(call, frames) for _ in range(job.timings))
    return seconds, f"CV-CUDA {cvcuda.__version__} {operator.__name__}"


if __name__ == "__main__":
    serve(time_job)
