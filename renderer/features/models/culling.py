"""Spherical culling, and the frustum.

A point is in range when it is at most the view distance from the camera.

| rule    | what is dropped                                     |
|---------|-----------------------------------------------------|
| static  | each face whose first vertex is out of range        |
| dynamic | the whole copy, if any vertex is out of range       |
| gentle  | the whole copy, if no point of any face is in range |

Spheres around whole copies, and then around cells of faces, settle nearly everything. Only the cells that the range's
edge passes through have their faces tested, so the result is exactly the rule's. Positions are from the camera.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from renderer.base.camera3d import Lens
from renderer.base.checks import Array
from renderer.features.models.copies import Copies
from renderer.features.models.store import FACES_PER_CELL, ModelStore, StoredModel

_SLACK = 1e-9  # by which spheres grow, so that rounding never settles what a face's own test should
_FEW_COPIES = 8  # more are not cut at the frustum's edge, since whole ones share a draw
_FACES_AT_ONCE = 1 << 15
_CELLS_AT_ONCE = 1 << 18


class Visible(NamedTuple):
    """What culling leaves of a model's copies."""

    whole: Array  # the copies of which every face is drawn
    parts: Array  # of the others, in shape (N, 2): a face and its copy
    too_far: int  # faces dropped by the rule. What the frustum dropped first is not counted
    depths: tuple[float, float]  # all that is drawn lies between these


class _SphereTests(NamedTuple):
    """Boolean arrays, with an item for each sphere. One that the range's edge cuts is neither in nor out of range."""

    in_view: Array  # at least in part
    all_in_view: Array
    out_of_range: Array
    in_range: Array


class _KeptFaces(NamedTuple):
    faces: Array
    owners: Array  # each face's copy
    too_far: int  # how many faces were in view, but out of range


def cull(store: ModelStore, model: StoredModel, rule: str, copies: Copies, lens: Lens) -> Visible:
    """Find which copies of a model, and which faces of those, are in the frustum and pass the rule."""
    is_static = rule == "static"
    centers = model.sphere.centers @ copies.matrices + copies.offsets
    radii = model.sphere.radii * copies.stretch
    spheres = _test_spheres(centers, radii, lens)
    dropped = spheres.in_view & spheres.out_of_range
    at_range_edge = spheres.in_view & ~spheres.in_range & ~dropped
    if not is_static:
        survives = _all_in_range if rule == "dynamic" else _any_in_range
        for some in _few_at_a_time(at_range_edge, model):
            dropped[some] = ~survives(store.corners(model), model, copies.only(some), lens)
    drawn = spheres.in_view & ~dropped

    # The copies that are drawn face by face.
    cut = at_range_edge if is_static else np.zeros_like(drawn)
    if model.count > FACES_PER_CELL and len(drawn) <= _FEW_COPIES:
        cut = cut | (drawn & ~spheres.all_in_view)
    parts = [np.empty((0, 2), np.uint32)]
    too_far = int(dropped.sum()) * model.count
    for some in _few_at_a_time(cut, model):
        kept = _kept_faces(store.anchors(model), model, copies.only(some), lens, by_distance=is_static)
        parts.append(np.stack([kept.faces, some[kept.owners]], axis=1, dtype=np.uint32, casting="unsafe"))
        too_far += kept.too_far

    drawn_depths = centers[drawn] @ lens.axes[2]
    drawn_radii = radii[drawn]
    nearest = (drawn_depths - drawn_radii).min(initial=np.inf)
    farthest = (drawn_depths + drawn_radii).max(initial=0)
    if is_static:  # a field of which little is in range must not spread the depth buffer thin
        farthest = min(farthest, lens.view_distance + 2 * model.cells.radii.max() * copies.stretch.max())
    return Visible(
        whole=np.flatnonzero(drawn & ~cut), parts=np.concatenate(parts), too_far=too_far, depths=(nearest, farthest)
    )


def _test_spheres(centers: Array, radii: Array, lens: Lens) -> _SphereTests:
    distances = np.sqrt(_dot(centers, centers))
    inside_frustum_by = np.tensordot(lens.planes, centers, (1, -1)).min(axis=0)
    radii = radii + (distances + radii) * _SLACK
    return _SphereTests(
        in_view=inside_frustum_by >= -radii,
        all_in_view=inside_frustum_by >= radii,
        out_of_range=distances - radii > lens.view_distance,
        in_range=distances + radii <= lens.view_distance,
    )


def _test_cells(model: StoredModel, copies: Copies, lens: Lens) -> _SphereTests:
    """Test the sphere around each cell of each copy. The results are in shape (copies, cells)."""
    return _test_spheres(copies.placed(model.cells.centers), model.cells.radii * copies.stretch[:, None], lens)


def _kept_faces(anchors: Array, model: StoredModel, copies: Copies, lens: Lens, *, by_distance: bool) -> _KeptFaces:
    """The faces of the cells in view. With `by_distance`, only those whose first vertex is in range."""
    cells = _test_cells(model, copies, lens)
    kept_whole = cells.in_view & cells.in_range if by_distance else cells.in_view
    at_range_edge = cells.in_view & ~kept_whole & ~cells.out_of_range
    kept_faces: list[Array] = [np.empty(0, int)]
    kept_owners: list[Array] = [np.empty(0, int)]
    for faces, owners in _faces_of(kept_whole, model):
        kept_faces.append(faces.ravel())
        kept_owners.append(owners.repeat(faces.shape[1]))
    for faces, owners in _faces_of(at_range_edge, model):
        placed = copies.only(owners).placed(anchors[faces])
        in_range = _dot(placed, placed) <= lens.view_distance**2
        kept_faces.append(faces[in_range])
        kept_owners.append(owners.repeat(in_range.sum(axis=1)))

    cell_starts = np.arange(0, model.count, FACES_PER_CELL)
    cell_sizes = np.minimum(model.count - cell_starts, FACES_PER_CELL)
    faces_in_view = int(cells.in_view.sum(axis=0) @ cell_sizes)
    all_kept = np.concatenate(kept_faces)
    return _KeptFaces(all_kept, np.concatenate(kept_owners), too_far=faces_in_view - len(all_kept))


def _all_in_range(corners: Array, model: StoredModel, copies: Copies, lens: Lens) -> Array:
    """For each copy, whether all of its vertices are in range."""
    cells = _test_cells(model, copies, lens)
    survives = np.asarray(~cells.out_of_range.any(axis=1))
    for faces, owners in _faces_of(survives[:, None] & ~cells.in_range, model):
        placed = copies.only(owners).placed(corners[faces].reshape(len(faces), -1, 3))
        farthest = _dot(placed, placed).max(axis=1)
        survives[owners[farthest > lens.view_distance**2]] = False
    return survives


def _any_in_range(corners: Array, model: StoredModel, copies: Copies, lens: Lens) -> Array:
    """For each copy, whether any point of any of its faces is in range."""
    cells = _test_cells(model, copies, lens)
    survives = np.asarray(cells.in_range.any(axis=1))
    for faces, owners in _faces_of(~survives[:, None] & ~cells.out_of_range, model):
        placed = copies.only(owners).placed(corners[faces].reshape(len(faces), -1, 3))
        a, b, c, d = np.moveaxis(placed.reshape(*faces.shape, 4, 3), 2, 0)
        nearest = np.minimum(_squared_distance(a, b, c), _squared_distance(c, d, a)).min(axis=1)
        survives[owners[nearest <= lens.view_distance**2]] = True
    return survives


def _squared_distance(a: Array, b: Array, c: Array) -> Array:
    """The squared distance from the origin to each triangle: to its plane if it is over it, or else to an edge."""
    normal = np.cross(b - a, c - a)
    over_face = _dot(normal, normal) > 0
    to_edges = []
    for start, end in (a, b), (b, c), (c, a):
        edge = end - start
        along = -_dot(start, edge) / np.maximum(_dot(edge, edge), 1e-300)
        closest = start + edge * along.clip(0, 1)[..., None]
        to_edges.append(_dot(closest, closest))
        over_face &= _dot(np.cross(start, end), normal) >= 0
    to_plane = _dot(a, normal) ** 2 / np.maximum(_dot(normal, normal), 1e-300)
    return np.asarray(np.where(over_face, to_plane, np.min(to_edges, axis=0)))


def _faces_of(chosen_cells: Array, model: StoredModel) -> Iterator[tuple[Array, Array]]:
    """The faces of the chosen cells in shape (cells, faces), and each cell's copy, in blocks that fit the cache."""
    owners, cells = np.nonzero(chosen_cells)
    # A model's last cell may be short, so those go in blocks of their own.
    is_full = cells < model.count // FACES_PER_CELL
    last_size = model.count % FACES_PER_CELL or FACES_PER_CELL
    for group, size in (np.flatnonzero(is_full), FACES_PER_CELL), (np.flatnonzero(~is_full), last_size):
        step = _FACES_AT_ONCE // size
        for start in range(0, len(group), step):
            block = group[start : start + step]
            yield cells[block, None] * FACES_PER_CELL + np.arange(size), owners[block]


def _few_at_a_time(chosen_copies: Array, model: StoredModel) -> Iterator[Array]:
    """The numbers of the chosen copies, in blocks of at most `_CELLS_AT_ONCE` cells."""
    numbers = np.flatnonzero(chosen_copies)
    step = max(_CELLS_AT_ONCE // len(model.cells.radii), 1)
    for start in range(0, len(numbers), step):
        yield numbers[start : start + step]


def _dot(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", a, b))
