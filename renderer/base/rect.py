"""An upright rectangle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray


class Rect(NamedTuple):
    """Top-left corner and size. It holds its left and top edges, but not its right and bottom ones."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Sequence[float] | NDArray[Any]) -> bool:
        return bool(self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def overlaps(self, other: "Rect") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
