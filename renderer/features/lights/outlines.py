"""The edges of what casts shadows, as complex pairs in shape (N, 2) that run clockwise on screen."""

import numpy as np

from renderer.base.checks import Array


def cell_outlines(solid: Array) -> Array:
    """The edges around the true cells of a grid, measured in columns and rows. Edges that are in line are joined."""
    padded = np.zeros(np.add(solid.shape, 2), np.int8)
    padded[1:-1, 1:-1] = solid
    horizontal = _horizontal_edges(padded)
    # Swapping x and y back mirrors these edges, so each is reversed to stay clockwise.
    transposed = _horizontal_edges(padded.T)
    vertical = (transposed.conj() * 1j)[:, ::-1]
    return np.concatenate([horizontal, vertical])


def _horizontal_edges(padded: Array) -> Array:
    """The edges that lie between rows."""
    tops = np.diff(padded, axis=0)  # 1 along the top of a solid, and -1 along its bottom
    line, place = np.nonzero(np.diff(tops, axis=1))
    sides = tops[line[:-1], place[:-1] + 1]  # of each run from one change to the next
    points = place + 1j * line
    edges = np.column_stack([points[:-1], points[1:]])
    return np.concatenate([edges[sides > 0], edges[sides < 0, ::-1]])


def polygon_outlines(polygons: Array) -> Array:
    """The edges of polygons. Their complex corners are in shape (polygons, corners), and may run either way round."""
    if polygons.shape[1] == 2:  # a line becomes a thin triangle, or its two sides would be taken for a seam
        start, end = polygons.T
        beside_middle = (start + end) / 2 + 0.01j * np.exp(1j * np.angle(end - start))
        polygons = np.column_stack([start, end, beside_middle])
    following = np.roll(polygons, -1, axis=1)
    from_first = polygons - polygons[:, :1]
    twice_area = (from_first.conj() * (following - polygons)).imag.sum(axis=1)
    clockwise = twice_area >= 0
    edges = np.stack([polygons, following], axis=2)
    edges = np.where(clockwise[:, None, None], edges, edges[..., ::-1]).reshape(-1, 2)
    has_length = edges[:, 0] != edges[:, 1]
    return np.asarray(edges[has_length])


def without_seams(edges: Array) -> Array:
    """Leave out each edge that two solids share, since it lies inside the shape that they make together."""
    start, end = edges.round(3).T
    # One number stands for each edge. A shared edge is there twice, once in each direction.
    forwards = start + end * np.pi
    backwards = end + start * np.pi
    return edges[~np.isin(forwards, backwards)]
