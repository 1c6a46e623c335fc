"""The order in which the translucent faces of a stage are blended."""

from typing import NamedTuple

import numpy as np

from renderer.base.arrays import runs
from renderer.base.checks import Array

MOST_RUNS = 64
_FEWEST_LAYERS = 8


class FaceRun(NamedTuple):
    """Faces of one group that can be drawn together."""

    group: int
    faces: Array  # their places in the group, from far to near
    distance: float


def far_to_near(distances_by_group: list[Array], cuts: list[float]) -> list[FaceRun]:
    """Sort the faces of several groups, each of which needs draws of its own. No run crosses a distance in `cuts`.

    The order is exact unless the groups alternate more than `MOST_RUNS` times. The faces are then divided into layers
    by their distance, and in each layer the groups take turns.
    """
    counts = np.array([len(each) for each in distances_by_group])
    group_count = len(counts)
    distances = np.concatenate(distances_by_group)
    order = np.argsort(-distances, kind="stable")
    distances = distances[order]
    groups = np.arange(group_count).repeat(counts)[order]

    layers = np.cumsum(np.diff(groups, prepend=groups[0]) != 0)
    if layers[-1] >= MOST_RUNS:
        layers = np.arange(len(order)) * max(MOST_RUNS // group_count, _FEWEST_LAYERS) // len(order)
    layers += np.searchsorted(np.sort(np.negative(cuts)), -distances)

    keys = layers * group_count + groups
    by_key = np.argsort(keys, kind="stable")
    places = (order - (counts.cumsum() - counts)[groups])[by_key]
    return [
        FaceRun(key % group_count, places[start : start + length], distances[layers.searchsorted(key // group_count)])
        for start, length, key in runs(keys[by_key])
    ]
