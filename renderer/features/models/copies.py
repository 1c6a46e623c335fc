"""Where the copies of a model stand."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

# One copy, as a call gives it.
PLACEMENT = np.dtype([("position", "<f8", 3), ("angle", "<f8", 3), ("scale", "<f8", 3), ("tint", "<u4")])


class Copies(NamedTuple):
    """Copies of one model, placed relative to the camera.

    The model's vertex `v` is at `v @ matrices[i] + offsets[i]` in copy `i`. These are float64, so that a vast world
    stays exact.
    """

    matrices: Array
    offsets: Array
    stretch: Array  # the most by which each lengthens anything
    tints: Array

    @staticmethod
    def of(placements: Array, eye: Array) -> "Copies":
        """The copies that `PLACEMENT` records describe, for a camera at `eye`."""
        scale = placements["scale"]
        return Copies(
            matrices=rotations(placements["angle"]) * scale[:, :, None],
            offsets=placements["position"] - eye,
            stretch=np.abs(scale).max(axis=1),
            tints=placements["tint"],
        )

    def only(self, chosen: Array) -> "Copies":
        """The copies that a boolean mask, or an array of their numbers, selects."""
        return Copies(*(column[chosen] for column in self))

    def placed(self, points: Array) -> Array:
        """Where points of the model are in each copy, in shape (copies, N, 3).

        `points` are in shape (N, 3), or in shape (copies, N, 3) to give each copy its own.
        """
        return np.asarray(points @ self.matrices + self.offsets[:, None])


def rotations(degrees: Array) -> Array:
    """Matrices for row vectors, from angles in shape (N, 3).

    They turn about x, then y, then z, each clockwise as seen from that axis's positive end.
    """
    radians = -np.radians(degrees.T)
    # Rounding makes quarter turns exact, so that they cull as unturned copies do.
    sx, sy, sz = np.sin(radians).round(15)
    cx, cy, cz = np.cos(radians).round(15)
    rows = [
        [cy * cz, cy * sz, -sy],
        [sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy],
        [cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy],
    ]
    return np.moveaxis(np.array(rows), -1, 0)
