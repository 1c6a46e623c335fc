"""What moves. None of it calls GL, and all of it repeats exactly for the same steps and seed."""

from renderer.play.emitter import Emitter
from renderer.play.platformer import Platformer, Tuning
from renderer.play.pool import Pool
from renderer.play.terrain import Terrain
from renderer.play.vial import Vial
from renderer.play.waterfall import Waterfall

__all__ = ["Emitter", "Platformer", "Pool", "Terrain", "Tuning", "Vial", "Waterfall"]
