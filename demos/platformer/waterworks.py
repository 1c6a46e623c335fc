"""A room's flowing water and lava, and the wheels that let them go."""

import renderer as rn
from renderer.play import Flow, Platformer, Terrain

from .art import LIQUID, TILE, Art

CELL = TILE / 3  # of the flow's grid; a smaller one shows more detail, and costs more
LOUDEST_POUR = 2000  # square pixels a second


class Waterworks:
    """It holds the `Flow`. The entities in `entities/plumbing.py` fill it, pour into it and wall it in."""

    def __init__(self, art: Art, ground: Terrain, diver: Platformer) -> None:
        self._diver = diver
        self._sounds = art.sounds
        self.flow = Flow(ground, cell=CELL)
        self.water = self.flow.add(art.flowing_liquids["water"], depth=LIQUID)
        self.lava = self.flow.add(art.flowing_liquids["lava"], density=2.5, viscosity=4, depth=LIQUID)
        self.turned_wheels: set[str] = set()  # their names
        self._poured = 0.0  # in this update

    @property
    def in_use(self) -> bool:
        """Most rooms have only pools, and skip the flow."""
        return bool(self.water.poured or self.lava.poured)

    def add_wall(self, terrain: Terrain) -> None:
        self.flow.terrain = [*self.flow.terrain, terrain]

    def pour(self, position: tuple[float, float], area: float) -> None:
        """Let water fall from there, and be heard."""
        self._poured += self.water.pour(position, (0, 140), area)

    def update(self, dt: float, awake_area: rn.Rect) -> None:
        """Call it after the walls and the diver have moved."""
        if self.in_use:
            self.flow.update(dt, bodies=[self._diver], within=awake_area)
        self._sounds.set_rush(min(self._poured / dt / LOUDEST_POUR, 1))
        self._poured = 0.0

    def render(self, f: rn.Frame) -> None:
        self.flow.render(f)
