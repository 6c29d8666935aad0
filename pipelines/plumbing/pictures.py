# SPDX-License-Identifier: LGPL-2.1-or-later
"""Picture files, which libvips reads and writes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gi
import numpy as np
from numpy.typing import NDArray

from .files import location_of, open_input, writing
from .terminal import Failure, warn

gi.require_version("Vips", "8.0")
from gi.repository import GLib, GObject, Vips  # noqa: E402 (the version must be chosen first)

Vips.init("cufilters")
Vips.cache_set_max(0)  # it would take one /dev/fd path for the same file each time
_warnings: list[str] = []
GLib.log_set_handler("VIPS", GLib.LogLevelFlags.LEVEL_WARNING,
                     lambda _domain, _level, text: _warnings.append(text))

Pixels = NDArray[Any]  # height x width x (gray or RGB, and maybe alpha), of 8 or 16 bits

SAVING_OPTIONS: dict[str, dict[str, Any]] = {
    ".png": {}, ".jpg": {"Q": 95}, ".jpeg": {"Q": 95}, ".webp": {"Q": 95}, ".gif": {}, ".bmp": {},
    ".tif": {"compression": Vips.ForeignTiffCompression.DEFLATE},
    ".tiff": {"compression": Vips.ForeignTiffCompression.DEFLATE},
    ".jfif": {"Q": 95}, ".heic": {"Q": 90}, ".heif": {"Q": 90}, ".avif": {"Q": 90},
}
WITH_PAGES = (".gif", ".webp", ".tif", ".tiff")
WITH_16_BITS = (".png", ".tif", ".tiff")
SAMPLE_TYPES = {Vips.BandFormat.UCHAR: np.uint8, Vips.BandFormat.USHORT: np.uint16}
# By the bytes of a sample, and whether there is colour.
COLOURS = {(1, False): Vips.Interpretation.B_W, (1, True): Vips.Interpretation.SRGB,
           (2, False): Vips.Interpretation.GREY16, (2, True): Vips.Interpretation.RGB16}


def vips(name: str, **arguments: Any) -> Vips.Image:
    """Runs an operation, and returns its image if it makes one."""
    operation = Vips.Operation.new(name)
    for key, value in arguments.items():
        GObject.Object.set_property(operation, key.replace("image_in", "in"), value)
    has_failed = operation.build() != 0
    makes_image = operation.find_property("out") is not None
    image = GObject.Object.get_property(operation, "out") if makes_image else None
    operation.unref_outputs()
    if has_failed:
        raise last_failure()
    return image


def last_failure() -> Failure:
    reason = Vips.error_buffer_copy().strip().partition("\n")[0]
    return Failure(reason.partition(": ")[2] or "it is broken")


def loader_of(location: str) -> str | None:
    loader: str | None = Vips.Foreign.find_load(location)
    Vips.error_clear()
    # ImageMagick's is there for BMP, but offers to read videos too.
    with open(location, "rb") as file:
        return None if "Magick" in (loader or "") and file.read(2) != b"BM" else loader


def is_picture(path: Path) -> bool:
    if not path.is_file():
        return False
    with open_input(path) as file:
        return loader_of(location_of(file)) is not None


def pixels_of(image: Vips.Image) -> Pixels:
    if image.get_format() not in SAMPLE_TYPES:
        raise Failure(f"its samples are {image.get_format().value_nick}, not of 8 or 16 bits")
    if not (samples := image.write_to_memory()):
        raise last_failure()
    pixels = np.frombuffer(samples, SAMPLE_TYPES[image.get_format()])
    return pixels.reshape(image.get_height(), image.get_width(), image.get_bands())


def with_pixels(image: Vips.Image, pixels: Pixels) -> Vips.Image:
    """It keeps the image's metadata."""
    height, width, bands = pixels.shape
    new = Vips.Image.new_from_memory_copy(
        pixels.tobytes(), width, height, bands, image.get_format())
    blank = vips("extract_band", image_in=vips("embed", image_in=image, x=0, y=0, width=width,
                                               height=height), band=0)
    return vips("copy", image_in=vips("insert", main=blank, sub=new, x=0, y=0),
                interpretation=COLOURS[pixels.itemsize, bands > 2])


def in_plain_colours(image: Vips.Image) -> Vips.Image:
    colours = image.get_interpretation()
    if colours in (*COLOURS.values(), Vips.Interpretation.RGB):
        return image
    if colours != Vips.Interpretation.CMYK or "icc-profile-data" in image.get_fields():
        return vips("colourspace", image_in=image, space=Vips.Interpretation.SRGB)
    # Without a profile, viewers take each ink to remove its share of the light.
    inks = pixels_of(image)
    most = np.iinfo(inks.dtype).max
    rgb = np.rint((most - inks[..., :3]) * ((most - inks[..., 3:4]) / most)).astype(inks.dtype)
    return with_pixels(image, np.dstack([rgb, inks[..., 4:]]))


def require_whole(contents: bytes) -> None:
    """From these, libvips would give some frames in silence."""
    if contents.startswith(b"\x89PNG") and b"acTL" in contents.partition(b"IDAT")[0]:
        raise Failure("it is an animated PNG, which can be filtered only into a video")
    if contents.startswith(b"GIF8") and b"\0;" not in contents[-64:]:
        raise Failure("it is cut short")


def read_pages(location: str) -> list[Vips.Image]:
    if (loader := loader_of(location)) is None:
        raise Failure("it is broken, or not a picture")
    require_whole(Path(location).read_bytes())
    _warnings.clear()
    options = {"filename": location, "fail_on": Vips.FailOn.ERROR}
    strip = vips(loader, **options)
    if strip.get_n_pages() > 1 and "Heif" not in loader:
        strip = vips(loader, n=-1, **options)
    if (strip := strip.copy_memory()) is None:
        raise last_failure()
    # Stray bytes between a JPEG's parts do no harm.
    for warning in _warnings:
        if "Corrupt" in warning and "extraneous" not in warning:
            raise Failure(warning)
    height = strip.get_page_height()
    pages = (vips("extract_area", input=strip, left=0, top=top, width=strip.get_width(),
                  height=height) for top in range(0, strip.get_height(), height))
    return [in_plain_colours(vips("autorot", image_in=page)) for page in pages]


@dataclass
class Picture:
    """Upright. An animation has a page for each frame."""

    path: Path
    pages: list[Pixels]
    _image: Vips.Image

    @staticmethod
    def read(path: Path) -> "Picture":
        with open_input(path) as file:
            try:
                pages = read_pages(location_of(file))
                return Picture(path, [pixels_of(page) for page in pages], pages[0])
            except Failure as failure:
                raise Failure(f"cannot read {path}: {failure}") from failure

    def write(self, path: Path, pages: list[Pixels]) -> None:
        """With this picture's profile and metadata, but for thumbnails."""
        suffix = path.suffix.lower()
        if suffix not in (suffixes := WITH_PAGES if len(pages) > 1 else tuple(SAVING_OPTIONS)):
            kind = f"a picture of {len(pages)} frames" if len(pages) > 1 else "a picture"
            raise Failure(
                f"cannot write {path}: the name of {kind} must end in {', '.join(suffixes)}")
        if pages[0].itemsize > 1 and suffix not in WITH_16_BITS:
            warn(f"{path} cannot hold the 16 bits of {self.path}")
        if pages[0].shape[2] in (2, 4) and suffix in (".jpg", ".jpeg", ".jfif"):
            warn(f"{path} cannot hold the transparency of {self.path}")

        image = with_pixels(self._image, np.vstack(pages))
        image.set_int("page-height", len(pages[0]))
        drop_thumbnails(image)
        with writing(path) as location:
            try:
                vips(Vips.Foreign.find_save(f"picture{suffix}"), image_in=image, filename=location,
                     **SAVING_OPTIONS[suffix])
            except Failure as failure:
                raise Failure(f"cannot write {path}: {failure}") from failure


def drop_thumbnails(image: Vips.Image) -> None:
    """They show what was hidden. Cameras keep previews in their maker's notes."""
    image.remove("jpeg-thumbnail-data")
    image.remove("exif-ifd2-MakerNote")
    for name, jpeg_start in (("iptc-data", b"\xff\xd8\xff"), ("xmp-data", b"/9j/")):
        if name in image.get_fields() and jpeg_start in image.get_blob(name)[1]:
            image.remove(name)
