"""Lights, what casts their shadows, and the call that applies them."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import Color, premultiplied, to_word
from renderer.drawing.calls.base import Calls, Colors, Flags, Numbers, Points
from renderer.drawing.level import Layer
from renderer.drawing.occluders import occluder_of
from renderer.drawing.tilemap import Tilemap
from renderer.drawlist.columns import Columns
from renderer.drawlist.key import Kind
from renderer.errors import ArgumentError
from renderer.lights.gathering import DEFAULT_HEIGHT, LIGHT, Lights
from renderer.passes.clipping import overlap
from renderer.passes.lighting import LightingCall
from renderer.rect import Rect

RADII, MAX_INTENSITY = (1e-3, 1e6), 1000


class LightCalls(Calls):
    __slots__ = ()

    def lighting(
        self, ambient: Color = "black", *, depth: float | None = None, above: float | None = None, bleed: float = 6
    ) -> None:
        """Light all that is drawn at or below `depth`, with `ambient` and the frame's lights.

        What is at or below the depth `above`, such as a sky, stays unlit. Light sinks `bleed` units into occluders.
        """
        emit, top = self._emit, self._emit.depth(depth)
        emit.open_device()
        bottom = -math.inf if above is None else checks.number("above", above)
        if not np.float32(bottom) < np.float32(top):
            raise ArgumentError(f"lighting at depth {top:g} can begin only below that, not above depth {bottom:g}")
        for other in emit.job.subjects:
            if (
                isinstance(other, LightingCall)
                and max(bottom, other.depths[0]) < min(top, other.depths[1])
                and all(overlap(other.area, emit.job.open_area)[2:])
            ):
                raise ArgumentError(
                    f"the lighting calls at depths {other.depths[1]:g} and {top:g} would light the same things; "
                    "give the higher one an above= that is at least the lower one's depth"
                )
        sinks = checks.number("bleed", bleed, 0, RADII[1]) * emit.space.projection.zoom
        call = LightingCall(premultiplied(ambient, "ambient")[:3], sinks, (bottom, top), emit.job.open_area)
        if above is not None:
            emit.subject(Kind.LIGHTING, float(np.nextafter(np.float32(bottom), np.float32(top))), call)
        emit.subject(Kind.LIGHTING, top, call)

    def light(
        self,
        position: Point,
        radius: float,
        *,
        color: Color = "white",
        intensity: float = 1,
        cone: float = 360,
        angle: float = 0,
        softness: float = 4,
        height: float | None = None,
        shadows: bool = True,
    ) -> None:
        """A light that fades to nothing at `radius`. It shows only through `lighting`.

        It shines over `cone` degrees around `angle`. `softness` is the radius of its source, which blurs its shadows.
        Normal maps see it `height` in front of the picture.
        """
        space, radius = self._emit.space, checks.number("radius", radius, *RADII)
        zoom = space.projection.zoom
        self._lights().singles.append(
            (
                space.to_screen(complex(*checks.point("position", position))),
                radius * zoom,
                (radius * DEFAULT_HEIGHT if height is None else checks.number("height", height, *RADII)) * zoom,
                to_word(color),
                checks.number("intensity", intensity, 0, MAX_INTENSITY),
                cmath.rect(1 / zoom, math.radians(checks.number("angle", angle))) * space.turn,
                math.radians(checks.number("cone", cone, 0.1, 360)) / 2,
                checks.number("softness", softness, 0, RADII[1]) * zoom,
                bool(shadows),
                self._emit.job.open_area,
            )
        )

    def lights(
        self,
        positions: Points,
        radius: Numbers,
        *,
        color: Colors = "white",
        intensity: Numbers = 1,
        cone: Numbers = 360,
        angle: Numbers = 0,
        softness: Numbers = 4,
        height: Numbers | None = None,
        shadows: Flags = True,
    ) -> None:
        """`light` in bulk."""
        space, columns = self._emit.space, Columns()
        zoom, radii = space.projection.zoom, columns.numbers("radius", radius, *RADII)
        fields = {
            "center": space.to_screen(np.asarray(columns.points("positions", positions), complex)),
            "radius": radii * zoom,
            "height": (radii * DEFAULT_HEIGHT if height is None else columns.numbers("height", height, *RADII)) * zoom,
            "tint": columns.colors("color", color),
            "intensity": columns.numbers("intensity", intensity, 0, MAX_INTENSITY),
            "direction": np.exp(1j * np.radians(columns.numbers("angle", angle))) * space.turn / zoom,
            "spread": np.radians(columns.numbers("cone", cone, 0.1, 360), dtype=float) / 2,
            "softness": columns.numbers("softness", softness, 0, RADII[1]) * zoom,
            "shadows": columns.flag("shadows", shadows, 1),
            "area": self._emit.job.open_area,
        }
        lights = np.empty(columns.count, LIGHT)
        for name, column in fields.items():
            lights[name] = column
        self._lights().bulks.append(lights)

    def occluder(
        self, shape: Layer | Tilemap | Rect | Points | Sequence[Points] | Array, position: Point = (0, 0)
    ) -> None:
        """Cast shadows from a layer's or a tilemap's solid tiles, a rectangle, a polygon, or several polygons."""
        self._lights().occluders.append(
            occluder_of(shape, complex(*checks.point("position", position)), self._emit.space)
        )

    def _lights(self) -> Lights:
        job = self._emit.job
        self._emit.open_device()
        job.lights = job.lights or Lights()
        return job.lights
