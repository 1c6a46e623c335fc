"""What moves. None of it needs GL, and all of it repeats exactly for the same steps."""

from renderer.play.platformer import Platformer, Tuning
from renderer.play.terrain import Terrain

__all__ = ["Platformer", "Terrain", "Tuning"]
