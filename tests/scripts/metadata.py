# SPDX-License-Identifier: LGPL-2.1-or-later
"""Puts metadata into JPEG and PNG files, byte by byte."""

import struct
import zlib
from pathlib import Path


def exif(orientation: int) -> bytes:
    """Exif data with one entry. The orientation 6 asks for a quarter turn."""
    orientation_tag, short_type = 0x112, 3
    entry = struct.pack(">HHIH2x", orientation_tag, short_type, 1, orientation)
    return b"MM\0*" + struct.pack(">IH", 8, 1) + entry + bytes(4)


def jpeg_segment(kind: int, data: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, kind, 2 + len(data)) + data


def exif_segment(orientation: int) -> bytes:
    return jpeg_segment(0xE1, b"Exif\0\0" + exif(orientation))


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def one_pixel_png(bits: int, colour_type: int, pixel: bytes, *chunks: bytes) -> bytes:
    header = png_chunk(b"IHDR", struct.pack(">IIBB3x", 1, 1, bits, colour_type))
    data = png_chunk(b"IDAT", zlib.compress(b"\0" + pixel))
    return b"".join([b"\x89PNG\r\n\x1a\n", header, *chunks, data, png_chunk(b"IEND", b"")])


def insert(path: Path, offset: int, data: bytes) -> None:
    contents = path.read_bytes()
    path.write_bytes(contents[:offset] + data + contents[offset:])
