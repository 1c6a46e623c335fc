"""The triangles of a strip along a path. Points and directions are complex numbers.

Neighbouring segments share their vertices, so there is no crack; and they meet at a mitre, so no pixel is covered
twice. A mitre needs room on the inside of its bend. Where the points are too close for that, those that are mere
jitter are dropped, and in a curve that is truly tighter than the ribbon, the inner edge shrinks to one point.
Only a path that crosses itself, or doubles straight back, overlaps.
"""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

_LONGEST_MITRE = 1.0  # in half widths, past the point. It is reached at a right angle; sharper corners are cut off
_HAIRPIN = 1.5  # the tangent of half a turn, above which a bend with no room for its mitre simply overlaps
_JITTER = 0.25  # in half widths: how far the path may move when a point is dropped
_VISIBLE_SLANT = 0.5  # in world units
_SAME_PLACE = 1e-9  # points this near are one
_MOST_ROUNDS = 16  # of dropping and of merging. It keeps the cost in step with the number of points

# Each point has five vertices: its centre, and on each side the end of one segment and the start of the next.
_CENTRE, _LEFT_END, _LEFT_START, _RIGHT_END, _RIGHT_START = range(5)
_VERTICES = 5
_ACROSS = np.array([0.5, 0, 0, 1, 1])
_SIDES = (-1, _LEFT_END, _LEFT_START), (1, _RIGHT_END, _RIGHT_START)


class Ribbon(NamedTuple):
    """All but `indices` have a value for each vertex."""

    points: Array
    along: Array  # the distance from the path's start
    across: Array  # 0 on the left edge, and 1 on the right
    sources: Array  # the number of the path's point that it belongs to, with a fraction if it lies between two
    indices: Array  # uint32, three for each triangle


class _Path:
    """Points that all differ from their neighbours, and how the path bends at each. A ring's last is its first."""

    def __init__(self, points: Array, half_widths: Array, sources: Array) -> None:
        self.points = points
        self.half_widths = half_widths
        self.sources = sources
        self.is_ring = len(points) > 3 and abs(points[0] - points[-1]) <= _SAME_PLACE

        steps = points[1:] - points[:-1]
        self.lengths = np.abs(steps)
        self.along = np.concatenate([[0], self.lengths.cumsum()])
        self.directions = steps / self.lengths
        self.arriving, self.leaving = self.around_points(self.directions)
        self.turns = np.angle(self.leaving / self.arriving)  # positive to the right
        self.tangents = np.tan(self.turns / 2)

    def around_points(self, by_segment: Array) -> tuple[Array, Array]:
        """For each point, the values of the segments before and after it. An open end has its one segment twice."""
        first, last = by_segment[:1], by_segment[-1:]
        padded = np.concatenate([last, by_segment, first] if self.is_ring else [first, by_segment, last])
        return padded[:-1], padded[1:]


def ribbon_along(points: Array, widths: Array) -> Ribbon | None:
    """None if there is nothing to draw."""
    path = _smoothed_path(points, widths / 2)
    if path is None:
        return None
    path = _with_points_beside_bends(path)
    vertices = np.empty((len(path.points), _VERTICES), complex)
    vertices[:, _CENTRE] = path.points
    triangles = []
    for side, end, start in _SIDES:
        edge = _edge(path, side)
        vertices[:, end] = edge[:, 0]
        vertices[:, start] = edge[:, 1]
        triangles.append(_half_triangles(vertices, side, end, start))
    return Ribbon(
        points=vertices.ravel(),
        along=path.along.repeat(_VERTICES),
        across=np.tile(_ACROSS, len(vertices)),
        sources=path.sources.repeat(_VERTICES),
        # In the path's order, so that where it crosses itself the later part is on top.
        indices=np.concatenate(triangles, axis=1).astype(np.uint32).ravel(),
    )


def _smoothed_path(points: Array, half_widths: Array) -> _Path | None:
    if len(points) < 2 or not half_widths.any():
        return None
    path = None
    kept = np.arange(len(points))
    for _ in range(_MOST_ROUNDS):
        moves = np.abs(points[kept[1:]] - points[kept[:-1]]) > _SAME_PLACE
        kept = kept[np.concatenate([[True], moves])]
        if len(kept) < 2:
            break
        path = _Path(points[kept], half_widths[kept], kept)
        dropped = _jitter(path)
        if not len(dropped):
            break
        kept = np.delete(kept, dropped)
    return path


def _jitter(path: _Path) -> Array:
    """The numbers of some points that crowd a mitre and add little to the shape. No two are neighbours."""
    reach = np.minimum(np.abs(path.tangents), 2 * _HAIRPIN) * path.half_widths
    starts = path.along - reach
    stops = path.along + reach
    crowded_from_before = np.maximum.accumulate(stops)[:-2] > starts[1:-1]
    crowded_from_after = np.minimum.accumulate(starts[::-1])[::-1][2:] < stops[1:-1]
    crowded = crowded_from_before | crowded_from_after
    if not crowded.any():
        return np.empty(0, np.intp)

    # The points of a steady curve all stay, however tight it is, since they make its outer edge round.
    before, turn, after = path.turns[:-2], path.turns[1:-1], path.turns[2:]
    zigzags = (turn * before < 0) | (turn * after < 0)
    is_straight = np.abs(turn) <= np.maximum(np.abs(before), np.abs(after)) / 4 + 1e-6

    chords = path.points[2:] - path.points[:-2]
    offsets = path.points[1:-1] - path.points[:-2]
    shares = np.clip(_dot(offsets, chords) / np.maximum(_dot(chords, chords), 1e-30), 0, 1)
    deviations = np.abs(offsets - shares * chords) / np.maximum(path.half_widths[1:-1], 1e-30)
    droppable = crowded & (zigzags | is_straight) & (deviations <= _JITTER)

    # Of two neighbours the one that matters less goes; and of a run of equals, every other one.
    costs = np.where(droppable, np.floor(deviations * 64) + np.arange(len(turn)) % 2 / 2, np.inf)
    costs = np.concatenate([[np.inf], costs, [np.inf]])
    return 1 + np.flatnonzero((costs[1:-1] < costs[:-2]) & (costs[1:-1] < costs[2:]))


def _with_points_beside_bends(path: _Path) -> _Path:
    """A mitre slants the image as far as the next point, so a long segment gets one soon after each sharp bend."""
    slants = np.abs(path.tangents) * path.half_widths  # how far the mitre reaches along the segment
    distances = np.where(slants > _VISIBLE_SLANT, slants + path.half_widths, 0)
    has_room = distances[:-1] + distances[1:] < path.lengths * 0.9
    after_bends = (path.along + distances)[:-1][has_room & (distances[:-1] > 0)]
    before_bends = (path.along - distances)[1:][has_room & (distances[1:] > 0)]
    if not len(after_bends) + len(before_bends):
        return path
    along = np.unique(np.concatenate([path.along, after_bends, before_bends]))
    return _Path(*(np.interp(along, path.along, values) for values in (path.points, path.half_widths, path.sources)))


def _edge(path: _Path, side: int) -> Array:
    """For each point, where the edge on that side ends one segment and starts the next, in shape (N, 2)."""
    tangents = side * path.tangents  # positive on the inside of a bend
    room = np.minimum(*path.around_points(path.lengths))
    is_hairpin = (tangents > _HAIRPIN) & (tangents * path.half_widths > room)
    setbacks = np.where(is_hairpin, 0, np.maximum(tangents, -_LONGEST_MITRE))
    is_mitred = setbacks == tangents
    ends = path.points + path.arriving * path.half_widths * (side * 1j - setbacks)
    starts = path.points + path.leaving * path.half_widths * (side * 1j + setbacks)
    edge = np.stack([ends, np.where(is_mitred, ends, starts)], axis=1)
    if path.is_ring:
        edge[-1] = edge[0]
    return _without_reversals(edge, path, is_mitred)


def _without_reversals(edge: Array, path: _Path, is_mitred: Array) -> Array:
    """Where the edge runs against the path, its vertices are merged into one, which the segments there fan out from."""
    merged = edge
    groups = None
    # Whether each vertex is one with the vertex before it.
    is_joined = np.stack([np.zeros_like(is_mitred), is_mitred], axis=1)
    for _ in range(_MOST_ROUNDS):
        runs_back = _dot(merged[1:, 0] - merged[:-1, 1], path.directions) < 0
        if not runs_back.any():
            break
        is_joined[1:, 0] |= runs_back
        groups = np.cumsum(~is_joined.ravel())
        if path.is_ring:
            for last, first in (-1, 1), (-2, 0):
                groups[groups == groups[last]] = groups[first]
        # The sharper a bend, the more its own mitre counts.
        weights = (np.abs(path.turns) + 1e-6).repeat(2)
        weighted = edge.ravel() * weights
        sums = np.bincount(groups, weighted.real) + 1j * np.bincount(groups, weighted.imag)
        merged = (sums[groups] / np.bincount(groups, weights)[groups]).reshape(-1, 2)
    if groups is None:
        return edge
    return _without_crossings(merged.ravel(), groups, path).reshape(-1, 2)


def _without_crossings(edge: Array, groups: Array, path: _Path) -> Array:
    """Next to a merged vertex, the two legs of a curve still overlap. Each is held to its own side of the middle."""
    turns = path.turns.repeat(2) / 2
    headings = np.stack([path.arriving, path.leaving], axis=1).ravel() * np.abs(turns)
    forwards = np.exp(1j * np.angle(np.bincount(groups, headings.real) + 1j * np.bincount(groups, headings.imag)))
    is_curve = (np.bincount(groups) > 2) & (np.abs(np.bincount(groups, turns)) < 1.1 * np.pi)
    in_curve = is_curve[groups]
    half_widths = path.half_widths.repeat(2)

    held = edge.copy()
    numbers = np.arange(len(edge))
    for way in 1, -1:  # the legs that leave a curve, and then those that enter one
        last_curves = np.maximum.accumulate(np.where(in_curve[::way], numbers, -1))
        forward = way * forwards[groups[::way][last_curves]]
        overshoots = _dot(edge[::way][last_curves] - edge[::way], forward)
        is_clear = ~in_curve[::way] & ((overshoots <= 0) | (overshoots > half_widths[::way]))
        last_clear = np.maximum.accumulate(np.where(is_clear, numbers, -1))
        held[::way] += np.where(last_curves > last_clear, overshoots * forward, 0)
    if path.is_ring:
        held[-2:] = held[:2]
    return held


def _half_triangles(vertices: Array, side: int, end: int, start: int) -> Array:
    """For each segment, nine indices: two triangles between its centre line and one edge, and one for its corner."""
    centre, next_centre = vertices[:-1, _CENTRE], vertices[1:, _CENTRE]
    edge, next_edge = vertices[:-1, start], vertices[1:, end]
    # Those four may make a dented shape, which only one of its diagonals lies inside.
    diagonal = next_edge - centre
    is_inside = (side * _cross(next_centre - centre, diagonal) >= 0) & (side * _cross(diagonal, edge - centre) >= 0)

    following = _VERTICES
    corner = [following, following + end, following + start]  # it has no area where there is a whole mitre
    by_diagonal = [_CENTRE, following, following + end, _CENTRE, following + end, start, *corner]
    by_other_diagonal = [_CENTRE, following, start, following, following + end, start, *corner]
    firsts = np.arange(len(centre))[:, None] * _VERTICES
    return np.asarray(firsts + np.where(is_inside[:, None], by_diagonal, by_other_diagonal))


def _dot(a: Array, b: Array) -> Array:
    return np.asarray((a.conj() * b).real)


def _cross(a: Array, b: Array) -> Array:
    return np.asarray((a.conj() * b).imag)
