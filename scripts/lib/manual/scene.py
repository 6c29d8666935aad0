# SPDX-License-Identifier: LGPL-2.1-or-later
"""The picture that the manual filters: a bridge at sunset, with edges, thin lines and blobs."""

import functools
import math
import random

WIDTH, HEIGHT = 360, 216

SHORE, DECK = 158, 140
PYLONS, PYLON_TOP = (92, 232), 44
SUN_X, SUN_Y, SUN_RADIUS = 304, 62, 24

Colour = tuple[float, ...]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(first, second))


def landscape(x: float, y: float) -> Colour:
    if y > 128 + 9 * math.sin(x / 31 + 1) + 3 * math.sin(x / 11):
        return (38, 92, 78)
    if y > 104 + 17 * math.sin(x / 47 + 3.4) + 5 * math.sin(x / 13):
        return (104, 96, 150)
    if math.hypot(x - SUN_X, y - SUN_Y) < SUN_RADIUS:
        return (250, 226, 130)
    return mix((48, 104, 184), (240, 168, 118), y / 125)


def is_bridge(x: float, y: float) -> bool:
    if DECK <= y < DECK + 5:
        return True
    for pylon in PYLONS:
        across = abs(x - pylon)
        if across < 3 and y > PYLON_TOP:
            return True
        for reach in (22, 44, 66):
            top = DECK - 24 - reach
            off_cable = across * (DECK - top) - (y - top) * reach
            if top < y < DECK and abs(off_cable) < 0.85 * math.hypot(reach, DECK - top):
                return True
    return False


def above_water(x: float, y: float) -> Colour:
    return (232, 230, 222) if is_bridge(x, y) else landscape(x, y)


def colour_at(x: float, y: float) -> Colour:
    if y < SHORE:
        return above_water(x, y)
    if 196 < y < 204 and abs(x - 160) < 222 - y:
        return (60, 36, 30)
    if y < 194 and (0 < x - 161 < (y - 162) * 0.7 or 0 < 159 - x < (y - 170) * 0.7):
        return (226, 68, 52)
    depth = y - SHORE
    ripple = math.sin(depth * 0.9) * (1 + depth / 14)
    return mix(above_water(x + ripple, SHORE - 2 * depth), (24, 70, 120), 0.55)


@functools.cache
def clean() -> bytes:
    """The scene in RGB, from four samples a pixel."""
    pixels = bytearray()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            samples = [colour_at(x + i, y + j) for i in (0.25, 0.75) for j in (0.25, 0.75)]
            pixels.extend(round(sum(channel) / 4) for channel in zip(*samples))
    return bytes(pixels)


def with_specks() -> bytes:
    chance = random.Random(1)
    pixels = bytearray(clean())
    for start in range(0, len(pixels), 3):
        if chance.random() < 0.05:
            pixels[start:start + 3] = [255 if chance.random() < 0.5 else 0] * 3
    return bytes(pixels)


def with_grain() -> bytes:
    chance = random.Random(1)
    return bytes(min(255, max(0, value + round(24 * chance.random()) - 12)) for value in clean())


def with_sensor_noise() -> bytes:
    chance = random.Random(1)
    return bytes(min(255, max(0, round(chance.gauss(value, 20)))) for value in clean())


def dim_and_gray() -> bytes:
    pixels = zip(*(clean()[channel::3] for channel in range(3)))
    return bytes(20 + sum(pixel) // 18 for pixel in pixels for _ in range(3))


def in_fog() -> bytes:
    """It thickens towards the top."""
    clear = (0.12 + 0.3 * (index // (3 * WIDTH)) / HEIGHT for index in range(len(clean())))
    return bytes(round(170 + (value - 170) * share) for value, share in zip(clean(), clear))


def lit_from_the_right() -> bytes:
    light = (0.25 + 0.75 * (index // 3 % WIDTH) / WIDTH for index in range(len(clean())))
    return bytes(round(value * share) for value, share in zip(clean(), light))
