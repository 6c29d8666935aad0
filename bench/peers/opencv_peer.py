# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times every way in which OpenCV can do an element's job, and names the fastest that gives our
picture."""

import math
import timeit
from collections.abc import Callable

from peer_protocol import PATIENCE, Image, Job, Properties, Timing
from peer_protocol import code_value, full_scale, normalized_weights, require, serve, tile_grid

cv2 = require("cv2")
numpy = require("numpy")

Routes = dict[str, Callable[[], Image]]

REPLICATE = {"borderType": cv2.BORDER_REPLICATE}


def median_routes(source: Image, target: Image, properties: Properties) -> Routes:
    side = 2 * int(properties["radius"]) + 1
    if side > 5 and source.dtype != numpy.uint8:
        return {}
    return {"medianBlur": lambda: cv2.medianBlur(source, side, target)}


def box_routes(source: Image, target: Image, properties: Properties) -> Routes:
    side = 2 * int(properties["radius"]) + 1
    taps = numpy.full(side, 1 / side, numpy.float32)
    return {
        "blur": lambda: cv2.blur(source, (side, side), target, **REPLICATE),
        "sepFilter2D": lambda: cv2.sepFilter2D(source, -1, taps, taps, target, **REPLICATE),
    }


def gaussian_routes(source: Image, target: Image, properties: Properties) -> Routes:
    sigma = float(properties["sigma"])
    side = 2 * math.ceil(4 * sigma) + 1
    taps = cv2.getGaussianKernel(side, sigma, cv2.CV_32F)
    kernel = taps @ taps.T

    def gaussian_blur(**hint: int) -> Image:
        return cv2.GaussianBlur(source, (side, side), sigma, target, **REPLICATE, **hint)

    routes: Routes = {
        "GaussianBlur": gaussian_blur,
        "sepFilter2D": lambda: cv2.sepFilter2D(source, -1, taps, taps, target, **REPLICATE),
        # For a large kernel this goes through the Fourier transform.
        "filter2D": lambda: cv2.filter2D(source, -1, kernel, target, **REPLICATE),
    }
    if hasattr(cv2, "ALGO_HINT_APPROX"):
        routes["GaussianBlur, approximate"] = lambda: gaussian_blur(hint=cv2.ALGO_HINT_APPROX)
    return routes


def convolve_routes(source: Image, target: Image, properties: Properties) -> Routes:
    if "kernel" in properties:
        kernel = normalized_weights(properties["kernel"])
        return {"filter2D": lambda: cv2.filter2D(source, -1, kernel, target, **REPLICATE)}
    x, y = (normalized_weights(properties[name]) for name in ("horizontal", "vertical"))
    return {"sepFilter2D": lambda: cv2.sepFilter2D(source, -1, x, y, target, **REPLICATE)}


def sharpen_routes(source: Image, target: Image, properties: Properties) -> Routes:
    amount = float(properties["amount"])

    def after(blur: Callable[[], Image]) -> Callable[[], Image]:
        return lambda: cv2.addWeighted(source, 1 + amount, blur(), -amount, 0, target)

    blurs = gaussian_routes(source, numpy.empty_like(source), properties)
    return {f"{name}, addWeighted": after(blur) for name, blur in blurs.items()}


def sobel_routes(source: Image, target: Image, _: Properties) -> Routes:
    gx, gy, length = (numpy.empty(source.shape, numpy.float32) for _ in range(3))
    short_gx, short_gy = (numpy.empty(source.shape, numpy.int16) for _ in range(2))

    def magnitude() -> Image:
        return cv2.convertScaleAbs(cv2.magnitude(gx, gy, length), target)

    def by_sobel() -> Image:
        cv2.Sobel(source, cv2.CV_32F, 1, 0, gx, **REPLICATE)
        cv2.Sobel(source, cv2.CV_32F, 0, 1, gy, **REPLICATE)
        return magnitude()

    def by_spatial_gradient() -> Image:
        cv2.spatialGradient(source, short_gx, short_gy, **REPLICATE)
        numpy.copyto(gx, short_gx)
        numpy.copyto(gy, short_gy)
        return magnitude()

    return {"Sobel, magnitude": by_sobel, "spatialGradient, magnitude": by_spatial_gradient}


def lines_routes(source: Image, target: Image, _: Properties) -> Routes:
    row = numpy.outer([0, 1, 0], [1, 1, 1])
    lines = (row, row.T, numpy.eye(3), numpy.eye(3)[::-1])
    first, *others = ((3 * line - 1).astype(numpy.float32) for line in lines)
    response = numpy.empty(source.shape, numpy.int16)
    strength = numpy.empty_like(source)

    def strength_of(kernel: Image, result: Image) -> Image:
        cv2.filter2D(source, cv2.CV_16S, kernel, response, **REPLICATE)
        return cv2.convertScaleAbs(response, result, 1 / 6)

    def strongest() -> Image:
        strength_of(first, target)
        for kernel in others:
            cv2.max(target, strength_of(kernel, strength), target)
        return target

    return {"filter2D four times, max": strongest}


def laplacian_routes(source: Image, target: Image, properties: Properties) -> Routes:
    sigma, scale = float(properties["sigma"]), float(properties["scale"])
    radius = math.ceil(4 * sigma)
    bell = cv2.getGaussianKernel(2 * radius + 1, sigma, cv2.CV_32F)
    squares = numpy.arange(-radius, radius + 1, dtype=numpy.float32).reshape(bell.shape) ** 2
    curve = (squares - (squares * bell).sum()) * bell * (scale / sigma**2)
    kernel = curve @ bell.T + bell @ curve.T
    along_x, along_y = (numpy.empty(source.shape, numpy.float32) for _ in range(2))

    def by_separable_filters() -> Image:
        cv2.sepFilter2D(source, cv2.CV_32F, curve, bell, along_x, delta=128, **REPLICATE)
        cv2.sepFilter2D(source, cv2.CV_32F, bell, curve, along_y, **REPLICATE)
        return cv2.add(along_x, along_y, target, dtype=cv2.CV_8U)

    return {
        "sepFilter2D twice, add": by_separable_filters,
        "filter2D": lambda: cv2.filter2D(source, -1, kernel, target, delta=128, **REPLICATE),
    }


def gray_routes(source: Image, target: Image, _: Properties) -> Routes:
    if target.size < source.size:
        return {"cvtColor": lambda: cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, target)}
    luma = numpy.empty(source.shape[:2], source.dtype)
    weights = numpy.array([[0.299, 0.587, 0.114]] * 3, numpy.float32)

    def there_and_back() -> Image:
        cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, luma)
        return cv2.cvtColor(luma, cv2.COLOR_GRAY2RGB, target)

    return {
        "cvtColor twice": there_and_back,
        "transform": lambda: cv2.transform(source, weights, target),
    }


def bilateral_routes(source: Image, target: Image, properties: Properties) -> Routes:
    side = 2 * int(properties["radius"]) + 1
    sigmas = float(properties["sigma-color"]) * full_scale(source), float(properties["sigma"])
    floats, smoothed = (numpy.empty(source.shape, numpy.float32) for _ in range(2))

    def in_floats() -> Image:
        numpy.copyto(floats, source)
        cv2.bilateralFilter(floats, side, *sigmas, smoothed, **REPLICATE)
        numpy.copyto(target, smoothed, casting="unsafe")
        return target

    if source.dtype != numpy.uint8:
        return {"bilateralFilter in floats": in_floats}
    return {
        "bilateralFilter": lambda: cv2.bilateralFilter(source, side, *sigmas, target, **REPLICATE)
    }


def canny_routes(source: Image, target: Image, properties: Properties) -> Routes:
    levels = [code_value(properties[name], source) for name in ("low", "high")]
    norm = {"L2gradient": properties["norm"] == "l2"}
    gx, gy = (numpy.empty(source.shape, numpy.int16) for _ in range(2))

    def after(blur: Callable[[], Image]) -> Callable[[], Image]:
        return lambda: cv2.Canny(blur(), *levels, edges=target, **norm)

    def by_spatial_gradient() -> Image:
        cv2.spatialGradient(source, gx, gy, **REPLICATE)
        return cv2.Canny(gx, gy, *levels, edges=target, **norm)

    if float(properties["sigma"]) == 0:
        return {"Canny": after(lambda: source), "spatialGradient, Canny": by_spatial_gradient}
    blurs = gaussian_routes(source, numpy.empty_like(source), properties)
    return {f"{name}, Canny": after(blur) for name, blur in blurs.items()}


def clahe_routes(source: Image, target: Image, properties: Properties) -> Routes:
    # At 16 bits OpenCV has a bin for each value, which gives another picture.
    if source.dtype != numpy.uint8:
        return {}
    clahe = cv2.createCLAHE(float(properties["clip-limit"]), tile_grid(properties))
    return {"CLAHE": lambda: clahe.apply(source, target)}


def threshold_routes(source: Image, target: Image, properties: Properties) -> Routes:
    white = full_scale(source)
    if properties["method"] != "adaptive":
        level = code_value(properties["level"], source)
        kind = cv2.THRESH_OTSU if properties["method"] == "otsu" else cv2.THRESH_BINARY
        return {"threshold": lambda: cv2.threshold(source, level, white, kind, target)[1]}

    offset = code_value(properties["offset"], source)
    window = cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 2 * int(properties["radius"]) + 1
    routes: Routes = {
        "adaptiveThreshold": lambda: cv2.adaptiveThreshold(source, white, *window, offset, target)
    }

    def after(box: Callable[[], Image]) -> Callable[[], Image]:
        return lambda: cv2.compare(source, cv2.subtract(box(), offset, target), cv2.CMP_GT, target)

    boxes = box_routes(source, target, properties)
    return routes | {f"{name}, subtract, compare": after(box) for name, box in boxes.items()}


ROUTES_OF_ELEMENT: dict[str, Callable[[Image, Image, Properties], Routes]] = {
    "cumedian": median_routes,
    "cuboxblur": box_routes,
    "cublur": gaussian_routes,
    "cuconvolve": convolve_routes,
    "cusharpen": sharpen_routes,
    "cusobel": sobel_routes,
    "culines": lines_routes,
    "culaplacian": laplacian_routes,
    "cugray": gray_routes,
    "cubilateral": bilateral_routes,
    "cucanny": canny_routes,
    "cuclahe": clahe_routes,
    "cuthreshold": threshold_routes,
}


def best_time(route: Callable[[], Image], timings: int) -> float:
    times: list[float] = []
    while len(times) < timings and sum(times) < PATIENCE:
        times.append(timeit.timeit(route, number=1))
    return min(times)


def time_job(job: Job) -> Timing | None:
    if job.element not in ROUTES_OF_ELEMENT:
        return None
    source = job.load(job.source)
    if job.channels == 1:
        source = source.reshape(job.height, job.width)
    target = numpy.empty_like(job.load(job.expected))
    if target.shape[2] == 1:
        target = target.reshape(job.height, job.width)
    routes = ROUTES_OF_ELEMENT[job.element](source, target, job.properties)
    if not routes:
        return None

    cv2.setNumThreads(job.threads or cv2.getNumberOfCPUs())
    times = [
        (best_time(route, job.timings), f"OpenCV {cv2.__version__} {name}")
        for name, route in routes.items()
        if job.is_done_by(route())
    ]
    if not times:
        raise ValueError("none of its routes gives our picture")
    return min(times)


if __name__ == "__main__":
    serve(time_job)
