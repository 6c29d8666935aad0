# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times every way in which OpenCV can do an element's job on a frame of one plane.

Prints the microseconds and the name of the fastest one that gives our picture, or nothing if OpenCV
has no such filter. The benchmark holds a copy of this file, so that it runs from any folder.
"""

import argparse
import importlib
import math
import shlex
import sys
import timeit
from collections.abc import Callable
from typing import Any

# Imported by name, so that the type checker needs neither package.
cv2: Any = importlib.import_module("cv2")
numpy: Any = importlib.import_module("numpy")

Image = Any
Properties = dict[str, str]
Routes = dict[str, Callable[[], Image]]

REPLICATE = {"borderType": cv2.BORDER_REPLICATE}

# A route counts if it stays this close to our result, as a share of full scale.
TOLERANCE = 0.01


def median_routes(source: Image, target: Image, properties: Properties) -> Routes:
    side = 2 * int(properties["radius"]) + 1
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


def normalized_weights(text: str) -> Image:
    weights = numpy.array([row.split() for row in text.split(";")], numpy.float32)
    return weights / weights.sum()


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
    luma = numpy.empty(source.shape[:2], source.dtype)
    weights = numpy.array([[0.299, 0.587, 0.114]] * 3, numpy.float32)

    def there_and_back() -> Image:
        cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, luma)
        return cv2.cvtColor(luma, cv2.COLOR_GRAY2RGB, target)

    return {
        "cvtColor twice": there_and_back,
        "transform": lambda: cv2.transform(source, weights, target),
    }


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
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--width", "--height", "--channels", "--depth", "--threads", "--timings"):
        parser.add_argument(name, type=int, required=True)
    parser.add_argument("source", help="a file of raw samples")
    parser.add_argument("expected", help="our result, in the same form")
    parser.add_argument("element", help="as for gst-launch: 'cumedian radius=2'")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    element, *assignments = shlex.split(arguments.element)
    if element not in ROUTES_OF_ELEMENT:
        return

    sample = numpy.uint8 if arguments.depth == 8 else numpy.uint16
    shape = (arguments.height, arguments.width, arguments.channels)
    source, expected = (
        numpy.fromfile(path, sample).reshape(shape if arguments.channels > 1 else shape[:2])
        for path in (arguments.source, arguments.expected)
    )
    properties = dict(assignment.split("=") for assignment in assignments)
    routes = ROUTES_OF_ELEMENT[element](source, numpy.empty_like(source), properties)

    cv2.setNumThreads(arguments.threads or cv2.getNumberOfCPUs())
    times = [
        (min(timeit.repeat(route, number=1, repeat=arguments.timings)), name)
        for name, route in routes.items()
        if cv2.norm(route(), expected, cv2.NORM_INF) <= TOLERANCE * 2**arguments.depth
    ]
    if not times:
        sys.exit("none of OpenCV's routes gives our picture")
    seconds, name = min(times)
    print(f"{seconds * 1e6:.1f} OpenCV {cv2.__version__} {name}")


if __name__ == "__main__":
    main()
