"""Build-engine worlds: sectors, walls and portals. No GL; `Frame.world` draws them.

A sector is a polygon with a floor and a ceiling. Each of its edges is a wall, and a wall that leads to another sector
is a portal. Inside this package, a point of the floor plan is a complex number, x + yj.

- Making and changing a world: `builder`, `rooms`, `world`, `pose`, `art`.
- Loading and saving one: `world_files`, `saved_art`.
- Shots, sight and moves: `rays`, `moving`.
- Where many things stand at once: `standing`.
- What is worked out from it and kept: `geometry`, `plan`, `surfaces`, `triangulation`, `obstacles`.
- Finding what is seen, in this order: `view`, `eye_view`, `visibility` with `bunches` and `waiting`, then `spans`.
"""

from renderer.sectors.builder import Builder, z_of
from renderer.sectors.pose import Pose
from renderer.sectors.rays import Hit
from renderer.sectors.view import View
from renderer.sectors.world import World

__all__ = ["Builder", "Hit", "Pose", "View", "World", "z_of"]
