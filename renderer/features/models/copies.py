"""Where the copies of a model stand."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

# As calls give them.
PLACEMENT = np.dtype([("position", "<f8", 3), ("angle", "<f8", 3), ("scale", "<f8", 3), ("tint", "<u4")])


class Copies(NamedTuple):
    """A model's vertex `v` is at `v @ matrices[i] + offsets[i]` from the camera. In float64, for a vast world."""

    matrices: Array
    offsets: Array
    stretch: Array  # the most by which each lengthens anything
    tints: Array

    @staticmethod
    def of(placements: Array, eye: Array) -> "Copies":
        scale = placements["scale"]
        matrices = rotations(placements["angle"]) * scale[:, :, None]
        return Copies(matrices, placements["position"] - eye, np.abs(scale).max(axis=1), placements["tint"])

    def only(self, chosen: Array) -> "Copies":
        return Copies(*(column[chosen] for column in self))

    def placed(self, points: Array) -> Array:
        """Points in shape (N, 3), or (copies, N, 3) for each copy its own, in shape (copies, N, 3)."""
        return np.asarray(points @ self.matrices + self.offsets[:, None])


def rotations(degrees: Array) -> Array:
    """For row vectors: about x, then y, then z, each clockwise as seen from that axis's positive end."""
    radians = -np.radians(degrees.T)
    # Rounding makes quarter turns exact, so that they cull as unturned copies do.
    (sx, sy, sz), (cx, cy, cz) = np.sin(radians).round(15), np.cos(radians).round(15)
    rows = [
        [cy * cz, cy * sz, -sy],
        [sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy],
        [cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy],
    ]
    return np.moveaxis(np.array(rows), -1, 0)
