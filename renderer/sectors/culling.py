"""Which triangles of a floor or a ceiling to draw in each box of the screen where it shows.

A square with hundreds of things in it has thousands of triangles, and shows in hundreds of boxes. Drawing each in
each would cost their product.
"""

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.eye import Eye
from renderer.sectors.geometry import Geometry
from renderer.sectors.plan import Z_PER_UNIT, ranges

_FEW = 2048  # so few pairs of a box and a triangle are quicker to draw than to test
_MARGIN = 2  # pixels
_NEAR = 16  # a corner that is less far ahead than this has no place on the screen that can be trusted
_BOXES_AT_ONCE = 64


def reaching(geometry: Geometry, eye: Eye, surfaces: Array, boxes: Array, wanted: Array) -> tuple[Array, Array]:
    """The triangles to draw, and which of `wanted` each is for. Those are places in `surfaces` and `boxes`."""
    surfaces = surfaces[wanted]
    firsts, counts = geometry.triangle_ranges(surfaces >> 1)
    if counts.sum() <= _FEW:
        return ranges(firsts, counts)
    boxes = boxes[wanted]
    found = []
    for surface in np.flatnonzero(np.bincount(surfaces, counts) > _FEW).tolist():
        own = np.flatnonzero(surfaces == surface)
        first = firsts[own[0]]
        corners = geometry.triangles[first : first + counts[own[0]], :3].T
        bounds = _bounds(geometry, eye, surface, corners)
        for start in range(0, len(own), _BOXES_AT_ONCE):  # these are at about one depth, so few triangles reach any
            batch = own[start : start + _BOXES_AT_ONCE]
            around = np.concatenate([boxes[batch, :2].min(axis=0), boxes[batch, 2:].max(axis=0)])
            near = np.flatnonzero(_overlap(around, bounds))
            box, triangle = np.divmod(np.flatnonzero(_overlap(boxes[batch].T[..., None], bounds[:, near])), len(near))
            found.append((first + near[triangle], batch[box]))
        counts[own] = 0
    triangles, which = zip(ranges(firsts, counts), *found, strict=True)
    return np.concatenate(triangles), np.concatenate(which)


def _bounds(geometry: Geometry, eye: Eye, surface: int, corners: Array) -> Array:
    """The left, top, right and bottom on the screen of some triangles, whose corners are in shape (3, N)."""
    sector, side = divmod(surface, 2)
    z = geometry.base[side, sector] + (geometry.gradient[side, sector].conjugate() * corners).real
    right, ahead = eye.seen(corners)
    scale = eye.focal / np.maximum(ahead, _NEAR)
    points = np.array([right * scale + eye.size[0] / 2, (z - eye.z) / Z_PER_UNIT * scale + eye.horizon])
    bounds = np.concatenate([points.min(axis=1) - _MARGIN, points.max(axis=1) + _MARGIN]).astype(np.float32)
    everywhere = np.array([[-np.inf], [-np.inf], [np.inf], [np.inf]])
    bounds[:, ahead.min(axis=0) < _NEAR] = everywhere
    bounds[:, ahead.max(axis=0) < -_NEAR] = -everywhere
    return bounds


def _overlap(one: Array, other: Array) -> Array:
    """Whether boxes overlap. The first axis of each is left, top, right and bottom."""
    return np.asarray((one[0] < other[2]) & (other[0] < one[2]) & (one[1] < other[3]) & (other[1] < one[3]))
