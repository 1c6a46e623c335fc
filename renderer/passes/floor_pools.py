"""Sector floors that are a liquid. Their pixels become its mask, and its `position` is the place on the floor."""

import numpy as np

from renderer.checks import Array
from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.target import Target
from renderer.gpu.user_program import Look
from renderer.passes.job import Tools
from renderer.passes.liquids import Composite
from renderer.sectors.plan import Z_PER_UNIT
from renderer.sectors.view import Pieces, View
from renderer.sectors.visibility import Eye

MAX_POOLS = 15  # in view at once; sectors with one liquid at one height count as one
UNITS_PER_PIXEL = 16  # of a liquid's own measure, which makes one as large as a floor's texel
DEPTH = 30.0  # what a liquid is told as `below`


class FloorPools:
    def __init__(self, tools: Tools, view: View, position: tuple[int, int], liquids: dict[int, Look]) -> None:
        self._tools, self._view, self._position, self._liquids = tools, view, position, liquids
        self._pools: list[tuple[Composite, float, Eye]] = []

    def slots(self, solids: Pieces, eye: Eye) -> Array:
        """For each piece, 0 or the number of the pool that it is the floor of."""
        view, grouped = self._view, dict[tuple[int, float], list[int]]()
        for sector in self._liquids.keys() & view.sectors if self._liquids else ():
            height = (float(view.world.sectors["floorz"][sector]) - view._eye.z) / Z_PER_UNIT
            if height > 0:
                grouped.setdefault((id(self._liquids[sector]), height), []).append(sector)
        slots = np.zeros(len(solids.surface), np.int64)
        for (_, height), sectors in grouped.items():
            own = np.isin(solids.surface, np.array(sectors) * 2 + 1)
            if own.any() and len(self._pools) < MAX_POOLS:
                box = np.concatenate([solids.box[own, :2].min(axis=0), solids.box[own, 2:].max(axis=0)])
                look = self._liquids[sectors[0]]
                self._pools.append((Composite(self._tools, look, box[None] + self._position * 2), height, eye))
                slots[own] = len(self._pools)
        return slots

    def draw(self, picture: Target, time: float) -> None:
        tools = self._tools
        for slot, (composite, height, eye) in enumerate(() if tools.probe else self._pools, 1):
            picture.textures[0].use(Unit.SCENE)
            mask = tools.begin(Blend.REPLACE, "region.vert", "floor_mask.frag")
            for name, value in ("corner", self._position), ("slot", slot), ("below", DEPTH):
                mask.set(name, value)
            composite.over_regions(composite.field, mask)

            def set_plane(liquid: Program, height: float = height, eye: Eye = eye) -> None:
                place = eye.position / UNITS_PER_PIXEL
                liquid.set("rn_floor_eye", (place.real, place.imag, height / UNITS_PER_PIXEL))
                liquid.set("rn_floor_axes", (eye.right.real, eye.right.imag, eye.forward.real, eye.forward.imag))
                lens = self._position[0] + eye.size[0] / 2 + 0.5, self._position[1] + eye.horizon - 0.5, eye.focal
                liquid.set("rn_floor_lens", lens)

            composite.finish(time, set_plane, on_floor=True)
