"""What lighting needs of a shape that it cannot import, such as a terrain."""

from abc import ABC, abstractmethod

from renderer.base.checks import Array
from renderer.base.rect import Rect


class Outlined(ABC):
    """Something solid that can give its own edges."""

    @abstractmethod
    def _edges_in(self, area: Rect) -> Array:
        """At least those in that part of the world, as complex pairs that run clockwise round what is solid."""
