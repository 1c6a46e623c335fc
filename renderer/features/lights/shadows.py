"""Lay shadows out. Each light that something shades gets a cell of a map, at half the screen's resolution."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

# One edge's shadow from one light, as shadow.vert reads it.
SHADOW = np.dtype(
    [
        ("edge", "<c8", 2),
        ("box", "<c8", 2),
        ("radius", "<f4"),
        ("softness", "<f4"),
        ("place", "<c8"),
        ("settings", "<f4", 4),
    ]
)
_LEAST_WIDTH = 1.0  # screen pixels; a sharper edge would show the map's texels
_ON_EDGE = 1 / 16  # screen pixels
_BORDER = 1  # texels around a cell, for filtering
_PAIRS_AT_ONCE = 1 << 20


class Page(NamedTuple):
    """What fits in the map at once."""

    lights: Array  # as `SHINING`
    shadows: Array


def shading_pairs(lights: Array, edges: Array) -> tuple[Array, Array]:
    """The numbers of each light and each edge that comes within its reach."""
    (left, right), (top, bottom) = np.sort(edges.real).T, np.sort(edges.imag).T
    found, step = [], max(_PAIRS_AT_ONCE // max(len(edges), 1), 1)
    for first in range(0, len(lights), step):
        some = lights[first : first + step, None]
        x, y = some["center"].real, some["center"].imag
        across, down = np.maximum(left - x, x - right).clip(0), np.maximum(top - y, y - bottom).clip(0)
        light, edge = np.nonzero(across**2 + down**2 < some["radius"] ** 2)
        found.append((light + first, edge))
    light, edge = map(np.concatenate, zip(*found, strict=True))
    return light, edge


def pages(
    shining: Array, softness: Array, edges: Array, pairs: tuple[Array, Array], size: tuple[int, int], bleed: float
) -> Iterator[Page]:
    """Cells are packed in rows, tallest first."""
    light, edge = pairs
    corners = np.ascontiguousarray(shining["box"]).view(np.complex64)
    corners = (np.floor(corners.view(np.float32) / 2 + (0, 0, 0.5, 0.5)) * 2).view(complex)  # out to even pixels
    lifts, room = _clearance(shining["center"], edges, pairs)
    shining["center"] += lifts
    softness = np.minimum(softness, room)  # a source that is partly buried would throw a false beam
    extents = (corners[:, 1] - corners[:, 0]) / 2 + 2 * _BORDER * (1 + 1j)
    waiting = np.unique(light)
    waiting = waiting[np.argsort(-extents.imag[waiting], kind="stable")]
    while len(waiting):
        places, y, placed = np.zeros(len(shining), complex), 0.0, 0
        while placed < len(waiting) and y + extents[waiting[placed]].imag <= size[1]:
            widths = extents.real[waiting[placed : placed + size[0]]]
            row = waiting[placed : placed + int(np.searchsorted(widths.cumsum(), size[0], side="right"))]
            places[row] = (widths.cumsum() - widths)[: len(row)] + 1j * y + _BORDER * (1 + 1j)
            y, placed = y + extents[row[0]].imag, placed + len(row)
        chosen, waiting = waiting[:placed], waiting[placed:]
        shining["own"][chosen] = places[chosen] - corners[chosen, 0] / 2

        on_page = places[light] != 0
        owners = shining[light[on_page]]
        center, shadows = owners["center"][:, None], np.zeros(len(owners), SHADOW)
        shadows["edge"] = edges[edge[on_page]] - center
        shadows["box"] = corners[light[on_page]] - center + np.multiply((-1, 1), 2 * _BORDER * (1 + 1j))
        shadows["radius"], shadows["softness"] = owners["radius"], np.maximum(softness[light[on_page]], _LEAST_WIDTH)
        shadows["place"], shadows["settings"] = owners["own"] + owners["center"] / 2, (*size, max(bleed, 1e-3), 0)
        yield Page(shining[chosen], shadows)


def _clearance(centers: Array, edges: Array, pairs: tuple[Array, Array]) -> tuple[Array, Array]:
    """What moves each light clear of edges that it touches, as one on a floor does, and the distance to the nearest."""
    light, edge = pairs
    start, along = edges[edge, 0], edges[edge, 1] - edges[edge, 0]
    place, length = (centers[light] - start) / along, np.abs(along)
    distance, outside = np.abs(place - place.real.clip(0, 1)) * length, -place.imag * length
    touches = (distance < _LEAST_WIDTH) & (outside > -_ON_EDGE)
    lifts, room = np.zeros(len(centers), complex), np.full(len(centers), np.inf)
    np.add.at(lifts, light[touches], (-1j * (_LEAST_WIDTH - distance) * along / length)[touches])
    np.minimum.at(room, light, distance)
    return lifts, room
