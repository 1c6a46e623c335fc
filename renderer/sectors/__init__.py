"""Build-engine worlds: sectors, walls and portals. No GL; `Frame.world` draws them."""

from renderer.sectors.builder import Builder, z_of
from renderer.sectors.view import View
from renderer.sectors.world import Pose, World

__all__ = ["Builder", "Pose", "View", "World", "z_of"]
