"""Where an eye or an actor is."""

from dataclasses import dataclass

from renderer.base import checks
from renderer.sectors.plan import TURN, direction

FARTHEST = 2**31 - 1  # that a MAP can hold


@dataclass(slots=True)
class Pose:
    """Where an eye is, and which way it looks.

    z grows downward, 16 to a unit. `ang` has 2048 to a turn. `horiz` is 100 when level, and more when looking up.
    `sector` is where it was last known to be, or -1.
    """

    x: float
    y: float
    z: float
    ang: float = 0
    horiz: float = 100
    sector: int = -1

    @property
    def forward(self) -> complex:
        """One unit the way it looks, as x + yj."""
        return direction(checks.number("the pose's ang", self.ang))

    def _checked(self, noun: str = "the pose") -> "Pose":
        """A copy whose fields are known to be numbers in range. `noun` is what errors call it."""
        x, y, z, ang, horiz = (
            checks.number(f"{noun}'s {name}", getattr(self, name), -FARTHEST - 1, FARTHEST)
            for name in ("x", "y", "z", "ang", "horiz")
        )
        return Pose(x, y, z, ang, horiz, checks.integer(f"{noun}'s sector", self.sector))

    def _rounded(self) -> tuple[int, int, int, int]:
        """Its x, y, z and angle as a MAP holds them."""
        return round(self.x), round(self.y), round(self.z), round(self.ang) % TURN
