"""An upright rectangle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray


class Rect(NamedTuple):
    """An upright rectangle: its top-left corner and its size. y grows downward.

    Its left and top edges count as inside it, and its right and bottom ones do not.
    """

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of its bottom edge."""
        return self.y + self.height

    @property
    def position(self) -> tuple[float, float]:
        """Its top-left corner, as (x, y)."""
        return self.x, self.y

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height."""
        return self.width, self.height

    @property
    def center(self) -> tuple[float, float]:
        """Its middle, as (x, y)."""
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Sequence[float] | NDArray[Any]) -> bool:
        """Whether the point (x, y) is inside it. One on its right or bottom edge is not."""
        return bool(self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def overlaps(self, other: "Rect") -> bool:
        """Whether the two overlap. Rectangles that only touch do not."""
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
