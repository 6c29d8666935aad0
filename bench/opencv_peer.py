# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times every way in which OpenCV can do an element's job on a gray frame.

Prints the microseconds and the name of the fastest one that gives our picture, or nothing if OpenCV
has no such filter. The benchmark holds a copy of this file, so that it runs from any folder.
"""

import argparse
import importlib
import math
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


ROUTES_OF_ELEMENT: dict[str, Callable[[Image, Image, Properties], Routes]] = {
    "cumedian": median_routes,
    "cuboxblur": box_routes,
    "cublur": gaussian_routes,
    "cusobel": sobel_routes,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--width", "--height", "--depth", "--threads", "--timings"):
        parser.add_argument(name, type=int, required=True)
    parser.add_argument("source", help="a file of raw samples")
    parser.add_argument("expected", help="our result, in the same form")
    parser.add_argument("element", help="as for gst-launch: 'cumedian radius=2'")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    element, *assignments = arguments.element.split()
    if element not in ROUTES_OF_ELEMENT:
        return

    sample = numpy.uint8 if arguments.depth == 8 else numpy.uint16
    source, expected = (
        numpy.fromfile(path, sample).reshape(arguments.height, arguments.width)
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
