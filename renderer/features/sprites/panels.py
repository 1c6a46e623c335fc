"""Cut an image into the nine pieces of a panel."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.resources.image import Image


class _Strip(NamedTuple):
    """A column or a row of pieces: its texels in the image, and where it is drawn."""

    first_texel: int
    texels: int
    start: float
    length: float


def nine_slice(
    image: Image, whole: Rect, border: int | tuple[int, int, int, int], scale: float
) -> Iterator[tuple[Image, Rect]]:
    """Each piece that has any texels, and the part of `whole` that it covers."""
    given: Any = border if np.ndim(border) == 1 else [border] * 4
    sides = [checks.integer("border", side, 0) for side in given]
    if len(sides) != 4 or sides[0] + sides[2] > image.width or sides[1] + sides[3] > image.height:
        raise ArgumentError(f"the border {brief(border)} must be 1 or 4 numbers that fit in {image.size}")
    left, top, right, bottom = sides
    columns = _strips(image.width, (left, right), whole.x, whole.width, scale)
    rows = _strips(image.height, (top, bottom), whole.y, whole.height, scale)
    for column, row in itertools.product(columns, rows):
        piece = image._cut(column.first_texel, row.first_texel, column.texels, row.texels)
        yield piece, Rect(column.start, row.start, column.length, row.length)


def _strips(texels: int, borders: tuple[int, int], start: float, length: float, scale: float) -> list[_Strip]:
    near, far = borders
    scale = min(scale, length / max(near + far, 1))  # borders never cross
    cuts = list(itertools.pairwise((0, near, texels - far, texels)))
    edges = [start, start + near * scale, start + length - far * scale, start + length]
    if near + far == texels and length > texels * scale:
        # There is no middle to stretch, so the texels on either side of where the borders meet fill half each.
        before = max(near - 1, 0)
        after = min(near, texels - 1)
        cuts[1:2] = (before, before + 1), (after, after + 1)
        edges.insert(2, (edges[1] + edges[2]) / 2)
    return [
        _Strip(first, stop - first, low, high - low)
        for (first, stop), (low, high) in zip(cuts, itertools.pairwise(edges), strict=True)
        if stop > first
    ]
