"""Sparks and glowing liquids as lights: turned rectangles that light all within their reach."""

from typing import Any, NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.drawlist.rows import EMPTY_STEPS, SPARK_STEPS_PER_UNIT
from renderer.lights.gathering import DEFAULT_HEIGHT, SHINING, boxes_around, colors_of

SPARK_REACH, SPARK_INTENSITY = 5, 0.7  # the first is times its glow
_DREGS = 0.1  # the fill below which a liquid's light fades out


class Bodies(NamedTuple):
    """In world units from the frame's origin. Points, directions and half sizes are complex."""

    middles: Array
    directions: Array
    halves: Array
    reach: Any
    colors: Array

    def shining(self, origin: complex, turn: complex, area: tuple[int, int, int, int]) -> Array:
        """Those that reach an area of the screen, on which the frame's origin is at `origin`."""
        bodies, zoom = np.zeros(len(self.middles), SHINING), abs(turn)
        centers, halves, radii = origin + self.middles * turn, self.halves * zoom, self.reach * zoom
        corners = (
            np.column_stack([halves, -halves, halves.conj(), -halves.conj()]) * self.directions[:, None] * turn / zoom
        )
        bodies["box"], seen = boxes_around(centers[:, None] + corners, radii, np.array(area))
        with np.errstate(over="ignore"):
            bodies["center"], bodies["direction"], bodies["own"] = centers, self.directions * turn / zoom, halves
            bodies["radius"], bodies["height"] = radii, radii * DEFAULT_HEIGHT
        bodies["color"], bodies["spread"] = self.colors, np.pi
        return bodies[seen & (bodies["radius"] > 0)]


def spark_bodies(rows: Array) -> Bodies:
    half, reach = rows["size"].astype(complex) / 2, (rows["extra"] >> 16) * (SPARK_REACH / SPARK_STEPS_PER_UNIT)
    colors = colors_of(rows["tint"]) * SPARK_INTENSITY
    return Bodies(rows["position"] + half, np.exp(1j * np.angle(half)), abs(half) + 0j, reach, colors)


def mask_bodies(rows: Array, origin: complex, emission: Array, reach: float) -> Bodies:
    """A pool is hundreds of thin columns, so upright masks whose middles share a cell of a grid become one body."""
    size, directions = rows["size"].astype(complex), np.exp(1j * np.radians(rows["angle"], dtype=float))
    middles, halves = rows["position"] + size * directions / 2, (abs(size.real) + 1j * abs(size.imag)) / 2
    # Only the filled part glows: the top is taken off whichever sides stand upright.
    empty, cosines, sines = (rows["extra"] & EMPTY_STEPS) / EMPTY_STEPS, abs(directions.real), abs(directions.imag)
    middles += 1j * empty * (halves.real * sines + halves.imag * cosines)
    halves -= empty * (halves.real * sines**2 + 1j * halves.imag * cosines**2)
    alphas = (rows["tint"] >> 24) / 255 * np.minimum((1 - empty) / _DREGS, 1)
    turned, upright = (np.flatnonzero((alphas > 0) & ((rows["angle"] == 0) == wanted)) for wanted in (False, True))

    places = (middles[upright] + origin) / max(reach, 1)
    cells = np.floor(places.real) + 1j * np.floor(places.imag)
    order = np.argsort(cells)
    starts, upright = np.flatnonzero(np.diff(cells[order], prepend=np.inf)), upright[order]
    low, high = (
        extreme.reduceat(corners[upright].view(float).reshape(-1, 2), starts) @ (1, 1j)
        for extreme, corners in ((np.minimum, middles - halves), (np.maximum, middles + halves))
    )
    return Bodies(
        np.concatenate([(high + low) / 2, middles[turned]]),
        np.concatenate([np.ones(len(starts)), directions[turned]]),
        np.concatenate([(high - low) / 2, halves[turned]]),
        reach,
        np.concatenate([np.maximum.reduceat(alphas[upright], starts), alphas[turned]])[:, None] * emission,
    )
