"""Draws what of a flow is in view, and keeps the pictures of what is asleep."""

import math

import numpy as np

from renderer.api.frame import Frame
from renderer.base.checks import Array
from renderer.features.liquids.calls import area_in_sight, tiny_soft_blob
from renderer.play.flow.particles import SPACING, ParticleIndex, Particles
from renderer.play.flow.picture import MARGIN, Picture, picture_of
from renderer.play.flow.simulation import Simulation
from renderer.resources.shaders import Liquid

_MOST_TEXELS = 1 << 20  # a view that would need more gets larger ones
_VIEW_STEP = 32  # cells. A view is rounded out to this, so that a kept picture lasts while the camera moves
_SHARPNESS = 2.5  # a picture's edge is two texels wide, which a shader with no threshold would show as a blur
_DROP_WIDTH = 0.71  # cells, of a soft mask, less than half of which shows
_DROP_EXPOSURE = 1 / 60  # seconds of travel that it is stretched by
_PICTURES_KEPT = 4  # for split screens and canvases


class Painter:
    """Draws one flow. `cell` is the size of its cells in world units."""

    def __init__(self, simulation: Simulation, cell: float) -> None:
        self._cell = cell
        self._simulation = simulation
        self._kept: dict[tuple[object, ...], Picture | None] = {}

    def paint(self, frame: Frame, looks: dict[int, tuple[Liquid, float]]) -> None:
        """`looks` has the shader and the depth of each kind that is to be drawn."""
        if not looks:
            return
        area = max((area_in_sight(frame.view, liquid) for liquid, _ in looks.values()), key=lambda area: area.width)
        low, high = np.array([area.position, (area.right, area.bottom)]) / self._cell
        for picture in self._pictures(low, high):
            for kind in sorted(picture.amounts.keys() & looks.keys()):
                self._paint_field(frame, picture, kind, *looks[kind])
        for kind, (liquid, depth) in looks.items():
            self._paint_spray(frame, kind, liquid, depth)

    def _paint_field(self, frame: Frame, picture: Picture, kind: int, liquid: Liquid, depth: float) -> None:
        amount = picture.amounts[kind]
        rows, columns = (np.flatnonzero(amount.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return
        left = max(columns[0] - 1, 0)
        top = max(rows[0] - 1, 0)
        part = slice(top, rows[-1] + 2), slice(left, columns[-1] + 2)
        frame.field(
            liquid,
            amount[part],
            (picture.corner + np.multiply((left, top), picture.texel)) * self._cell,
            cell_size=picture.texel * self._cell,
            depth=depth,
            solid=picture.solid[part],
            below=picture.below[part] * self._cell,
            velocity=picture.velocity[part] * self._cell,
            foam=picture.foam[part],
            sharpness=_SHARPNESS,
        )

    def _paint_spray(self, frame: Frame, kind: int, liquid: Liquid, depth: float) -> None:
        """Its drops are finer than a texel, so they are soft masks, which merge with the field."""
        spray = self._simulation.spray
        drops = np.flatnonzero(spray.kind == kind)
        if not len(drops):
            return
        velocity = spray.velocity[0, drops] + 1j * spray.velocity[1, drops]
        width = _DROP_WIDTH * np.minimum(0.5 + 2 * spray.life[drops], 1)
        length = width + np.minimum(np.abs(velocity) * _DROP_EXPOSURE, 2)
        frame.masks(
            liquid,
            spray.position[:, drops].T * self._cell,
            size=np.column_stack([length, width]) * self._cell,
            angle=np.angle(velocity, deg=True),
            anchor=0.5,
            image=frame._recorder.context.shared(tiny_soft_blob),
            foam=0.5,
            depth=depth,
        )

    def _pictures(self, low: Array, high: Array) -> list[Picture]:
        """Of the liquid in a box: one of what is asleep, and one of what is awake."""
        texel = SPACING * 2 ** max(math.ceil(math.log(max((high - low).prod() / SPACING**2, 1) / _MOST_TEXELS, 4)), 0)
        margin = MARGIN * texel / SPACING
        awake = self._picture([self._simulation.awake], low - margin, high + margin, texel)

        low = np.floor((low - margin) / _VIEW_STEP) * _VIEW_STEP
        high = np.ceil((high + margin) / _VIEW_STEP) * _VIEW_STEP
        sleepers = self._simulation.asleep.near(low, high)
        key = texel, *low, *high, *sleepers
        asleep = self._kept.pop(key) if key in self._kept else self._picture(list(sleepers), low, high, texel)
        self._kept[key] = asleep
        if len(self._kept) > _PICTURES_KEPT:
            del self._kept[next(iter(self._kept))]
        return [picture for picture in (asleep, awake) if picture]

    def _picture(self, sets: list[ParticleIndex], low: Array, high: Array, texel: float) -> Picture | None:
        simulation = self._simulation
        particles = Particles.none().joined(*(each.particles.take(each.inside(low, high)) for each in sets))
        if not len(particles):
            return None
        return picture_of(
            particles,
            texel=texel,
            viscosities=simulation.physics.viscosities,
            walls=simulation.walls,
            boxes=simulation.bodies.boxes,
            is_upright=simulation.physics.is_upright,
        )
