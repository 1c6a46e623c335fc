"""Sector floors that are a liquid. Their pixels become its mask, and its `position` is the place on the floor."""

from functools import partial
from typing import NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.target import Target
from renderer.gpu.user_program import Look
from renderer.passes.job import Tools
from renderer.passes.liquids import Composite
from renderer.sectors.eye import Eye
from renderer.sectors.plan import Z_PER_UNIT
from renderer.sectors.spans import Pieces
from renderer.sectors.view import View

MAX_POOLS = 15  # in view at once; sectors with one liquid in one plane count as one
UNITS_PER_PIXEL = 16  # of a liquid's own measure, which makes one as large as a floor's texel
DEPTH = 30.0  # what a liquid is told as `below`


class _Floor(NamedTuple):
    """How far it is below the eye, were it to reach that far, and how it falls away with x and y."""

    drop: float
    slope: complex


class FloorPools:
    def __init__(self, tools: Tools, view: View, position: tuple[int, int], liquids: dict[int, Look]) -> None:
        self._tools, self._view, self._position, self._liquids = tools, view, position, liquids
        self._pools: list[tuple[Composite, _Floor, Eye]] = []

    def slots(self, pieces: Pieces, eye: Eye) -> Array:
        """For each piece, 0 or the number of the pool that it is the floor of."""
        view, grouped = self._view, dict[tuple[int, _Floor], list[int]]()
        for sector in sorted(self._liquids.keys() & view.sectors) if self._liquids else ():
            flat = view.world._geometry.outline(sector).floor
            # Rounded, so that sectors in one plane are found to be so.
            drop = round((flat.z_at(eye.position) - eye.z) / Z_PER_UNIT, 4)
            if drop > 0:
                floor = _Floor(drop, flat.gradient / Z_PER_UNIT)
                grouped.setdefault((id(self._liquids[sector]), floor), []).append(sector)
        slots = np.zeros(len(pieces.surface), np.int64)
        for (_, floor), sectors in grouped.items():
            own = np.isin(pieces.surface, np.array(sectors) * 2 + 1)
            if own.any() and len(self._pools) < MAX_POOLS:
                box = np.concatenate([pieces.box[own, :2].min(axis=0), pieces.box[own, 2:].max(axis=0)])
                look = self._liquids[sectors[0]]
                self._pools.append((Composite(self._tools, look, box[None] + self._position * 2), floor, eye))
                slots[own] = len(self._pools)
        return slots

    def draw(self, picture: Target, time: float) -> None:
        tools = self._tools
        for slot, (composite, floor, eye) in enumerate(() if tools.probe else self._pools, 1):
            picture.textures[0].use(Unit.SCENE)
            mask = tools.begin(Blend.REPLACE, "region.vert", "floor_mask.frag")
            for name, value in ("corner", self._position), ("slot", slot), ("below", DEPTH):
                mask.set(name, value)
            composite.over_regions(composite.field, mask)
            composite.finish(time, partial(self._set_plane, floor, eye), on_floor=True)

    def _set_plane(self, floor: _Floor, eye: Eye, liquid: Program) -> None:
        place, (left, top) = eye.position / UNITS_PER_PIXEL, self._position
        liquid.set("rn_floor_eye", (place.real, place.imag, floor.drop / UNITS_PER_PIXEL))
        liquid.set("rn_floor_axes", eye.axes)
        liquid.set("rn_floor_slope", tuple((floor.slope.conjugate() * way).real for way in (eye.right, eye.forward)))
        liquid.set("rn_floor_lens", (left + eye.size[0] / 2 + 0.5, top + eye.horizon - 0.5, eye.focal))
