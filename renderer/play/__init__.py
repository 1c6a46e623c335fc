"""Things that move: character controllers, particles, pools and paths.

None of it calls GL, and all of it repeats exactly for the same steps and seed.
"""

from renderer.play.controls import first_person
from renderer.play.emitter import Emitter
from renderer.play.flow.flow import Flow, Fluid
from renderer.play.lake import Lake
from renderer.play.overhead import draw_overhead
from renderer.play.platformer import Platformer, Tuning
from renderer.play.pool import Pool
from renderer.play.route import Route
from renderer.play.terrain import RayHit, Terrain
from renderer.play.vial import Vial
from renderer.play.walker import Walker
from renderer.play.waterfall import Waterfall

__all__ = [
    "Emitter",
    "Flow",
    "Fluid",
    "Lake",
    "Platformer",
    "Pool",
    "RayHit",
    "Route",
    "Terrain",
    "Tuning",
    "Vial",
    "Walker",
    "Waterfall",
    "draw_overhead",
    "first_person",
]
