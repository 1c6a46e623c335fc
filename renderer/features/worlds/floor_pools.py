"""Sector floors that are a liquid. Their pixels become its mask, and its `position` is the place on the floor."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.engine.draw_context import REGIONS, DrawContext
from renderer.features.liquids.composite import Composite
from renderer.gpu.program import Shaders, Variant
from renderer.gpu.render_state import REPLACE
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Target
from renderer.sectors.eye import Eye
from renderer.sectors.plan import Z_PER_UNIT
from renderer.sectors.spans import Pieces
from renderer.sectors.view import View

MAX_POOLS = 15  # in view at once; sectors with one liquid in one plane count as one
UNITS_PER_PIXEL = 16  # of a liquid's own measure, which makes one as large as a floor's texel
_DEPTH_BELOW = 30.0  # what a liquid is told as `below`
_MASK = Shaders(REGIONS, "worlds/floor_mask.frag", ("with_margin",))
_ON_FLOOR = Variant(("rn_on_floor",))


class _Floor(NamedTuple):
    """A floor's plane: how far it is below the eye, were it to reach that far, and how it falls with x and y."""

    drop: float
    slope: complex


class _PoolInView(NamedTuple):
    composite: Composite
    floor: _Floor
    eye: Eye


class FloorPools:
    """The liquid floors in one view. Make it while preparing, number them with `slots`, and `draw` in the step."""

    def __init__(
        self, context: DrawContext, view: View, position: tuple[int, int], liquids: dict[int, ShaderInstance]
    ) -> None:
        self._context = context
        self._view = view
        self._position = position
        self._liquids = liquids
        self._pools: list[_PoolInView] = []

    @property
    def any_in_view(self) -> bool:
        """Whether `slots` has found a pool."""
        return bool(self._pools)

    def slots(self, pieces: Pieces, eye: Eye) -> Array:
        """For each piece, 0 or the number of the pool that it is the floor of."""
        slots = np.zeros(len(pieces.surface), np.int64)
        for (_, floor), sectors in self._sectors_by_plane(eye).items():
            floor_surfaces = np.array(sectors) * 2 + 1
            own = np.isin(pieces.surface, floor_surfaces)
            if own.any() and len(self._pools) < MAX_POOLS:
                box = np.concatenate([pieces.box[own, :2].min(axis=0), pieces.box[own, 2:].max(axis=0)])
                on_screen = box + (*self._position, *self._position)
                composite = Composite(self._context, self._liquids[sectors[0]], on_screen[None])
                self._pools.append(_PoolInView(composite, floor, eye))
                slots[own] = len(self._pools)
        return slots

    def draw(self, view_target: Target, time: float) -> None:
        """Run each pool's liquid on its floor. `view_target` holds the view, whose alpha has each pixel's slot."""
        for slot, pool in enumerate(self._pools, 1):
            composite = pool.composite
            composite.fill_field(partial(self._draw_mask, composite, slot, view_target))
            composite.finish(time, self._plane_uniforms(pool.floor, pool.eye), _ON_FLOOR)

    def _draw_mask(self, composite: Composite, slot: int, view_target: Target, field: Target) -> None:
        mask = self._context.begin(_MASK, REPLACE, to=field, textures={"view": view_target.texture})
        corner = np.add(self._position, field.scissor[:2]).tolist()
        mask.update(corner=corner, slot=slot, below=_DEPTH_BELOW, target_size=field.size)
        composite.draw_regions(mask)

    def _sectors_by_plane(self, eye: Eye) -> dict[tuple[int, _Floor], list[int]]:
        """The visited sectors whose liquid is seen from above, by that liquid and its plane."""
        grouped: dict[tuple[int, _Floor], list[int]] = defaultdict(list)
        if not self._liquids:
            return grouped
        for sector in sorted(self._liquids.keys() & self._view.sectors):
            flat = self._view.world._geometry.outline(sector).floor
            # Rounded, so that sectors in one plane are found to be so.
            drop = round((flat.z_at(eye.position) - eye.z) / Z_PER_UNIT, 4)
            if drop > 0:
                grouped[id(self._liquids[sector]), _Floor(drop, flat.gradient / Z_PER_UNIT)].append(sector)
        return grouped

    def _plane_uniforms(self, floor: _Floor, eye: Eye) -> dict[str, object]:
        place = eye.position / UNITS_PER_PIXEL
        left, top = self._position
        return {
            "rn_floor_eye": (place.real, place.imag, floor.drop / UNITS_PER_PIXEL),
            "rn_floor_axes": eye.axes,
            "rn_floor_slope": tuple((floor.slope.conjugate() * way).real for way in (eye.right, eye.forward)),
            "rn_floor_lens": (left + eye.size[0] / 2 + 0.5, top + eye.horizon - 0.5, eye.focal),
            "rn_floor_box": (left + 0.5, top + 0.5, left + eye.size[0] - 0.5, top + eye.size[1] - 0.5),
        }
