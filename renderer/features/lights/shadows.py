"""Lay shadows out. Each light that something shades gets a cell of a map, at half the screen's resolution."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

# One edge's shadow from one light, as shadow.vert reads it.
SHADOW = np.dtype(
    [
        ("edge", "<c8", 2),  # its ends, from the light
        ("box", "<c8", 2),  # the corners of the light's cell, from the light
        ("radius", "<f4"),
        ("softness", "<f4"),
        ("place", "<c8"),  # of the light in the map, in texels
        ("settings", "<f4", 4),  # the map's width and height, and the bleed
    ]
)
_LEAST_WIDTH = 1.0  # screen pixels; a sharper edge would show the map's texels
_ON_EDGE = 1 / 16  # screen pixels
_BORDER = 1  # texels around a cell, for filtering
_BORDER_XY = _BORDER * (1 + 1j)
_PAIRS_AT_ONCE = 1 << 20


class Page(NamedTuple):
    """As many lights as fit in the shadow map at once, and their shadows."""

    lights: Array  # as `GPU_LIGHT`
    shadows: Array  # as `SHADOW`


def shading_pairs(lights: Array, edges: Array) -> tuple[Array, Array]:
    """Pair each light with each edge within its radius. Returns the pairs' light numbers and their edge numbers."""
    left, right = np.sort(edges.real).T
    top, bottom = np.sort(edges.imag).T
    lights_at_once = max(_PAIRS_AT_ONCE // max(len(edges), 1), 1)
    light_numbers = []
    edge_numbers = []
    for first in range(0, len(lights), lights_at_once):
        some = lights[first : first + lights_at_once, None]
        x = some["center"].real
        y = some["center"].imag
        # How far each light is from the box around each edge.
        across = np.maximum(left - x, x - right).clip(0)
        down = np.maximum(top - y, y - bottom).clip(0)
        light, edge = np.nonzero(across**2 + down**2 < some["radius"] ** 2)
        light_numbers.append(light + first)
        edge_numbers.append(edge)
    return np.concatenate(light_numbers), np.concatenate(edge_numbers)


def pages(
    gpu_lights: Array, softness: Array, edges: Array, pairs: tuple[Array, Array], size: tuple[int, int], bleed: float
) -> Iterator[Page]:
    """Share the shaded lights out among shadow maps of `size` texels. `pairs` are as `shading_pairs` returns them.

    This changes `gpu_lights`: it moves lights clear of edges that they touch, and notes where their cells are.
    """
    light, edge = pairs
    out_to_even_pixels = np.floor(gpu_lights["box"] / 2 + (0, 0, 0.5, 0.5)) * 2
    corners = out_to_even_pixels.view(complex)  # top left and bottom right
    shifts, to_nearest_edge = _clearance(gpu_lights["center"], edges, pairs)
    gpu_lights["center"] += shifts
    softness = np.minimum(softness, to_nearest_edge)  # a source that is partly inside a solid would throw a false beam
    cell_sizes = (corners[:, 1] - corners[:, 0]) / 2 + 2 * _BORDER_XY
    waiting = np.unique(light)
    waiting = waiting[np.argsort(-cell_sizes.imag[waiting], kind="stable")]
    while len(waiting):
        places, placed = _pack_cells(cell_sizes, waiting, size)
        chosen = waiting[:placed]
        waiting = waiting[placed:]
        gpu_lights["own"][chosen] = places[chosen] - corners[chosen, 0] / 2

        on_page = places[light] != 0
        light_numbers = light[on_page]
        owners = gpu_lights[light_numbers]
        center = owners["center"][:, None]
        shadows = np.zeros(len(owners), SHADOW)
        shadows["edge"] = edges[edge[on_page]] - center
        shadows["box"] = corners[light_numbers] - center + np.multiply((-1, 1), 2 * _BORDER_XY)
        shadows["radius"] = owners["radius"]
        shadows["softness"] = np.maximum(softness[light_numbers], _LEAST_WIDTH)
        shadows["place"] = owners["own"] + owners["center"] / 2
        shadows["settings"] = (*size, max(bleed, 1e-3), 0)
        yield Page(gpu_lights[chosen], shadows)


def _pack_cells(cell_sizes: Array, waiting: Array, map_size: tuple[int, int]) -> tuple[Array, int]:
    """Fill one map, row by row, with the cells of the `waiting` lights, which come tallest first.

    Returns each light's place inside its cell's border, or 0 if it has none, and how many of those waiting fitted.
    """
    map_width, map_height = map_size
    places = np.zeros(len(cell_sizes), complex)
    y = 0.0
    placed = 0
    while placed < len(waiting) and y + cell_sizes[waiting[placed]].imag <= map_height:
        widths = cell_sizes.real[waiting[placed : placed + map_width]]
        rights = widths.cumsum()
        count = int(np.searchsorted(rights, map_width, side="right"))
        row = waiting[placed : placed + count]
        places[row] = (rights - widths)[:count] + 1j * y + _BORDER_XY
        y += cell_sizes[row[0]].imag
        placed += count
    return places, placed


def _clearance(centers: Array, edges: Array, pairs: tuple[Array, Array]) -> tuple[Array, Array]:
    """For each light, the shift that takes it clear of the edges that it touches, and how far the nearest edge is.

    A light that is put on a floor touches it, for example.
    """
    light, edge = pairs
    start = edges[edge, 0]
    along = edges[edge, 1] - start
    length = np.abs(along)
    place = (centers[light] - start) / along  # where the light would be if the edge ran from 0 to 1
    distance = np.abs(place - place.real.clip(0, 1)) * length
    outside = -place.imag * length
    touches = (distance < _LEAST_WIDTH) & (outside > -_ON_EDGE)
    outwards = -1j * (_LEAST_WIDTH - distance) * along / length
    shifts = np.zeros(len(centers), complex)
    np.add.at(shifts, light[touches], outwards[touches])
    to_nearest_edge = np.full(len(centers), np.inf)
    np.minimum.at(to_nearest_edge, light, distance)
    return shifts, to_nearest_edge
