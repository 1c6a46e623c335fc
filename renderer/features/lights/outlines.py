"""The edges of what casts shadows, as complex pairs in shape (N, 2) that run clockwise on screen."""

import numpy as np

from renderer.base.checks import Array


def cell_outlines(solid: Array) -> Array:
    """Around the true cells of a grid, in columns and rows. Edges that are in line are joined."""
    padded = np.zeros(np.add(solid.shape, 2), np.int8)
    padded[1:-1, 1:-1] = solid
    level, upright = _runs(padded), _runs(padded.T)
    return np.concatenate([level, (upright.conj() * 1j)[:, ::-1]])


def _runs(padded: Array) -> Array:
    """The edges that lie between rows."""
    tops = np.diff(padded, axis=0)  # 1 along the top of a solid, and -1 along its bottom
    line, place = np.nonzero(np.diff(tops, axis=1))
    sides = tops[line[:-1], place[:-1] + 1]  # of each run from one change to the next
    points = place + 1j * line
    edges = np.column_stack([points[:-1], points[1:]])
    return np.concatenate([edges[sides > 0], edges[sides < 0, ::-1]])


def polygon_outlines(polygons: Array) -> Array:
    """Of complex corners in shape (polygons, corners), which may run either way round."""
    if polygons.shape[1] == 2:  # a line becomes a sliver, or its two sides would be taken for a seam
        start, end = polygons.T
        polygons = np.column_stack([start, end, (start + end) / 2 + 0.01j * np.exp(1j * np.angle(end - start))])
    following = np.roll(polygons, -1, axis=1)
    clockwise = ((polygons - polygons[:, :1]).conj() * (following - polygons)).imag.sum(axis=1) >= 0
    edges = np.stack([polygons, following], axis=2)
    edges = np.where(clockwise[:, None, None], edges, edges[..., ::-1]).reshape(-1, 2)
    return np.asarray(edges[edges[:, 0] != edges[:, 1]])


def without_seams(edges: Array) -> Array:
    """Where two solids share an edge, it lies inside what they make together."""
    start, end = edges.round(3).T
    return edges[~np.isin(start + end * np.pi, end + start * np.pi)]
