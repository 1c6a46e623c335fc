"""The bundled models, as Blender's raw faces."""

from pathlib import Path

import numpy as np
from paint import Array

# Lines of (radius, height).
FLASK = [
    (0, 0), (0.85, 0), (1, 0.2), (0.95, 0.45), (0.3, 1.5), (0.3, 2.1), (0.42, 2.15), (0.42, 2.3), (0.2, 2.3),
    (0.2, 1.6),
]  # fmt: skip
PINE = [(0.14, 0), (0.14, 0.5), (0.9, 0.45), (0.35, 1.35), (0.68, 1.3), (0.2, 2.1), (0.42, 2.05), (0, 2.9)]


def cube() -> Array:
    square = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)], float)
    return np.array([np.roll(side, axis, axis=1) for axis in range(3) for side in (square, -square[::-1])])


def lathe(profile: list[tuple[float, float]] | Array, sides: int) -> Array:
    """Quads swept round Z by a line of (radius, height)."""
    radius, height = np.transpose(profile)
    turn = np.exp(2j * np.pi * np.arange(sides + 1) / sides) * radius[:, None]
    points = np.dstack([turn.real, turn.imag, np.broadcast_to(height[:, None], turn.shape)])
    corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)


def save_all(folder: Path) -> None:
    ring = np.exp(2j * np.pi * np.arange(11) / 10) * 0.35
    models = {
        "cube": cube(),
        "ring": lathe(np.column_stack([1 + ring.real, ring.imag]), sides=24),
        "flask": lathe(FLASK, sides=14),
        "pine": lathe(PINE, sides=6),
    }
    for name, faces in models.items():
        rows = faces.reshape(-1, 12).round(4) + 0.0  # adding zero turns -0 into 0
        np.savetxt(folder / f"{name}.raw", rows, "%g")
