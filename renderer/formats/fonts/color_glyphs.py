"""Glyphs that have colours of their own: layers and gradients (COLR), or pictures (CBDT and sbix)."""

import io
import math

import numpy as np
import uharfbuzz
from PIL import Image

from renderer.base.checks import Array
from renderer.formats.fonts.typeface import Glyph
from renderer.formats.images import read_pixels


def color_glyph(font: uharfbuzz.Font, number: int, pixels_per_unit: float, ascent: int, max_side: int) -> Glyph | None:
    """None if this glyph is an ordinary one."""
    is_painted = font.face.glyph_has_color_paint(number) or bool(font.face.get_glyph_color_layers(number))
    png = b"" if is_painted else font.get_glyph_color_png(number).data
    extents = font.get_glyph_extents(number)
    if not (is_painted or png) or not extents:
        return None
    # From the pen on the baseline, with y upward.
    left = extents.x_bearing * pixels_per_unit
    top = extents.y_bearing * pixels_per_unit
    width = extents.width * pixels_per_unit
    height = -extents.height * pixels_per_unit
    if not (0 <= width <= max_side and 0 <= height <= max_side):
        raise ValueError(f"it is larger than the limit of {max_side} pixels a side")

    if png:
        size = max(round(width), 1), max(round(height), 1)
        pixels = np.asarray(Image.fromarray(read_pixels(io.BytesIO(png))).resize(size, Image.Resampling.LANCZOS))
        x, y = round(left), round(top)
    else:
        x, y = math.floor(left), math.ceil(top)
        bottom = math.floor(top - height)
        box = uharfbuzz.RasterExtents(x, bottom, max(math.ceil(left + width) - x, 1), max(y - bottom, 1))
        pixels = _painted(font, number, pixels_per_unit, box)
    with_rim = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))  # which keeps filtered edges soft
    return Glyph(with_rim, (x - 1, ascent - y - 1), keeps_color=True)


def _painted(font: uharfbuzz.Font, number: int, pixels_per_unit: float, box: uharfbuzz.RasterExtents) -> Array:
    painter = uharfbuzz.RasterPaint()
    painter.transform = pixels_per_unit, 0, 0, pixels_per_unit, 0, 0
    painter.extents = box
    painter.foreground = uharfbuzz.Color(255, 255, 255, 255)
    painter.paint_glyph(font, number)
    image = painter.render()
    if image is None:
        raise ValueError("its layers cannot be painted")
    _, _, width, height, stride = image.extents
    bottom_row_first = -1
    picture = Image.frombuffer("RGBA", (width, height), image.buffer, "raw", "BGRa", stride, bottom_row_first)
    return np.asarray(picture)
