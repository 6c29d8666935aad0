# SPDX-License-Identifier: LGPL-2.1-or-later
"""The plugin's elements and properties, as gst-inspect-1.0 tells them to a user."""

import re
from dataclasses import dataclass

from .tools import inspect

INHERITED = {"name", "parent", "qos"}
INT_MAX = "2147483647"
UINT_MAX = "4294967295"


@dataclass(frozen=True)
class Property:
    name: str
    values: str
    default: str
    meaning: str
    choices: tuple[tuple[str, str], ...]  # an enum's names and meanings


Element = dict[str, Property]
Plugin = dict[str, Element]


def values_and_default(details: str) -> tuple[str, str]:
    if number := re.search(r"Range: +(\S+) - +(\S+) +Default: +(\S+)", details):
        low, high, default = number.groups()
        if high == UINT_MAX:
            return "32 bits", f"0x{int(default):08X}"
        return f"{low} or more" if high == INT_MAX else f"{low} to {high}", default
    if enum := re.search(r'Enum "\w+" Default: \d+, "(.*)"', details):
        return "enum", f"`{enum[1]}`"
    if plain := re.search(r"(Boolean|String)\. Default: (\S+)", details):
        return plain[1].lower(), re.sub('"(.*)"', r"`\1`", plain[2].replace("null", "NULL"))
    return "structure" if "writable" in details else "read-only", ""


def inspect_element(element: str) -> Element:
    listing = inspect(element).partition("Element Properties:")[2]
    entries = re.findall(r"^  ([\w-]+) *: (.*)\n((?:   .*\n)*)", listing, re.MULTILINE)
    properties = {}
    for name, meaning, details in entries:
        if name not in INHERITED:
            choices = tuple(re.findall(r"\(\d+\): (\S+) +- (.*)", details))
            properties[name] = Property(name, *values_and_default(details), meaning, choices)
    return properties


def description_of(element: str) -> str:
    return str(re.findall(r"^  Description +(.*)", inspect(element), re.MULTILINE)[0])


def inspect_plugin() -> Plugin:
    names = re.findall(r"^  (\w+): ", inspect("cufilters"), re.MULTILINE)
    return {name: inspect_element(name) for name in sorted(names)}
