"""Spherical culling, and the frustum.

A point is in range when it is at most the view distance from the camera.

| rule    | what is dropped                                   |
|---------|---------------------------------------------------|
| static  | each face whose first vertex is out of range      |
| dynamic | the whole copy, if any vertex is out of range     |
| gentle  | the whole copy, if no point of any face is in range |

Spheres around whole copies, and then around cells of faces, settle nearly everything. Only the cells that the range's
edge passes through have their faces tested, so the result is exactly the rule's.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from renderer.base.camera3d import Lens
from renderer.base.checks import Array
from renderer.features.models.copies import Copies
from renderer.features.models.store import CELL, ModelStore, Properties

_SLACK = 1e-9  # by which spheres grow, so that rounding never settles what a face's own test should
_FEW = 8  # copies; more are not cut at the frustum's edge, since whole ones share a draw
_FACES_AT_ONCE = 1 << 15


class Visible(NamedTuple):
    whole: Array  # the copies of which every face is drawn
    parts: Array  # of the others, in shape (N, 2): a face and its copy
    too_far: int  # faces dropped by the rule. What the frustum dropped first is not counted
    depths: tuple[float, float]  # all that is drawn lies between these


class _Verdict(NamedTuple):
    """On each of some spheres."""

    in_view: Array
    all_in_view: Array
    out_of_range: Array
    in_range: Array

    @staticmethod
    def on(centers: Array, radii: Array, lens: Lens) -> "_Verdict":
        distances, inset = np.sqrt(_dot(centers, centers)), np.tensordot(lens.planes, centers, (1, -1)).min(axis=0)
        radii = radii + (distances + radii) * _SLACK
        reach = lens.view_distance
        return _Verdict(inset >= -radii, inset >= radii, distances - radii > reach, distances + radii <= reach)


def cull(store: ModelStore, model: Properties, rule: str, copies: Copies, lens: Lens) -> Visible:
    centers, radii = model.sphere.centers @ copies.matrices + copies.offsets, model.sphere.radii * copies.stretch
    verdict = _Verdict.on(centers, radii, lens)
    dropped = verdict.out_of_range & verdict.in_view
    unsettled = verdict.in_view & ~verdict.in_range & ~dropped
    if rule != "static":
        survivors = _all_in_range if rule == "dynamic" else _any_in_range
        for some in _few_at_a_time(unsettled, model):
            dropped[some] = ~survivors(store.corners(model), model, copies.only(some), lens)
        unsettled[:] = False
    drawn = verdict.in_view & ~dropped
    cut = unsettled | drawn & ~verdict.all_in_view & (model.count > CELL and len(drawn) <= _FEW)

    parts, too_far = [np.empty((0, 2), np.uint32)], int(dropped.sum()) * model.count
    for some in _few_at_a_time(cut, model):
        faces, owners, lost = _faces_kept(store.anchors(model), model, copies.only(some), lens, rule == "static")
        parts.append(np.stack([faces, some[owners]], axis=1, dtype=np.uint32, casting="unsafe"))
        too_far += lost
    depths, radii = centers[drawn] @ lens.axes[2], radii[drawn]
    nearest, farthest = (depths - radii).min(initial=np.inf), (depths + radii).max(initial=0)
    if rule == "static":  # a field of which little is in range must not spread the depth buffer thin
        farthest = min(farthest, lens.view_distance + 2 * model.cells.radii.max() * copies.stretch.max())
    return Visible(np.flatnonzero(drawn & ~cut), np.concatenate(parts), too_far, (nearest, farthest))


def _cells(model: Properties, copies: Copies, lens: Lens) -> _Verdict:
    """In shape (copies, cells)."""
    return _Verdict.on(copies.placed(model.cells.centers), model.cells.radii * copies.stretch[:, None], lens)


def _faces_kept(
    anchors: Array, model: Properties, copies: Copies, lens: Lens, by_distance: bool
) -> tuple[Array, Array, int]:
    """Faces, their copies, and how many faces in view were out of range."""
    cells = _cells(model, copies, lens)
    near = cells.in_view & (cells.in_range | (not by_distance))
    kept = [(faces.ravel(), owners.repeat(faces.shape[1])) for faces, owners in _faces_of(near, model)]
    for faces, owners in _faces_of(cells.in_view & ~near & ~cells.out_of_range, model):
        placed = copies.only(owners).placed(anchors[faces])
        passed = _dot(placed, placed) <= lens.view_distance**2
        kept.append((faces[passed], owners.repeat(passed.sum(axis=1))))
    faces, owners = (np.concatenate(column) for column in zip((np.empty(0, int),) * 2, *kept, strict=True))
    sizes = np.minimum(model.count - np.arange(cells.in_view.shape[1]) * CELL, CELL)
    return faces, owners, int(cells.in_view.sum(axis=0) @ sizes) - len(faces)


def _all_in_range(corners: Array, model: Properties, copies: Copies, lens: Lens) -> Array:
    cells = _cells(model, copies, lens)
    survives: Any = ~cells.out_of_range.any(axis=1)
    for faces, owners in _faces_of(survives[:, None] & ~cells.in_range, model):
        placed = copies.only(owners).placed(corners[faces].reshape(len(faces), -1, 3))
        survives[owners[_dot(placed, placed).max(axis=1) > lens.view_distance**2]] = False
    return np.asarray(survives)


def _any_in_range(corners: Array, model: Properties, copies: Copies, lens: Lens) -> Array:
    cells = _cells(model, copies, lens)
    survives: Any = cells.in_range.any(axis=1)
    for faces, owners in _faces_of(~survives[:, None] & ~cells.out_of_range, model):
        placed = copies.only(owners).placed(corners[faces].reshape(len(faces), -1, 3))
        a, b, c, d = np.moveaxis(placed.reshape(*faces.shape, 4, 3), 2, 0)
        nearest = np.minimum(_squared_distance(a, b, c), _squared_distance(c, d, a)).min(axis=1)
        survives[owners[nearest <= lens.view_distance**2]] = True
    return np.asarray(survives)


def _squared_distance(a: Array, b: Array, c: Array) -> Array:
    """From the origin to each triangle."""
    normal = np.cross(b - a, c - a)
    over_face, to_edges = _dot(normal, normal) > 0, []
    for start, end in (a, b), (b, c), (c, a):
        edge = end - start
        closest = start + edge * (-_dot(start, edge) / np.maximum(_dot(edge, edge), 1e-300)).clip(0, 1)[..., None]
        to_edges.append(_dot(closest, closest))
        over_face &= _dot(np.cross(start, end), normal) >= 0
    to_plane = _dot(a, normal) ** 2 / np.maximum(_dot(normal, normal), 1e-300)
    return np.asarray(np.where(over_face, to_plane, np.min(to_edges, axis=0)))


def _faces_of(cells: Array, model: Properties) -> Iterator[tuple[Array, Array]]:
    """The faces of the chosen cells in shape (cells, faces), and each cell's copy, in blocks that fit the cache."""
    owners, numbers = np.nonzero(cells)
    full = numbers < model.count // CELL
    for chosen, size in (np.flatnonzero(full), CELL), (np.flatnonzero(~full), model.count % CELL or CELL):
        for start in range(0, len(chosen), step := _FACES_AT_ONCE // size):
            block = chosen[start : start + step]
            yield numbers[block, None] * CELL + np.arange(size), owners[block]


def _few_at_a_time(chosen: Array, model: Properties) -> Iterator[Array]:
    numbers, step = np.flatnonzero(chosen), max(_FACES_AT_ONCE * 8 // len(model.cells.radii), 1)
    return (numbers[start : start + step] for start in range(0, len(numbers), step))


def _dot(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", a, b))
