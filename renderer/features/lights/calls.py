"""Lights, what casts their shadows, and the call that applies them."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import Color, premultiplied, to_word
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.drawlist.columns import Colors, Columns, Flags, Numbers, Points
from renderer.engine.frame_calls import FrameCalls
from renderer.features.lights.backdrop import BackdropCommand
from renderer.features.lights.gathering import DEFAULT_HEIGHT, LIGHT, Lights, SingleLight
from renderer.features.lights.occluders import occluder_of
from renderer.features.lights.render import LightingCommand
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap

MIN_RADIUS = 1e-3
MAX_RADIUS = 1e6
MAX_INTENSITY = 1000


class LightCalls(FrameCalls):
    __slots__ = ()

    def lighting(
        self, ambient: Color = "black", *, depth: float | None = None, above: float | None = None, bleed: float = 6
    ) -> None:
        """Light all that is drawn at or below `depth`, with `ambient` and the frame's lights.

        What is at or below the depth `above`, such as a sky, stays unlit. Light sinks `bleed` units into occluders.
        """
        recorder = self._recorder
        recorder.open_device()
        top = recorder.depth(depth)
        bottom = -math.inf if above is None else checks.number("above", above)
        if not np.float32(bottom) < np.float32(top):
            raise ArgumentError(f"lighting at depth {top:g} can begin only below that, not above depth {bottom:g}")
        command = LightingCommand(
            ambient=premultiplied(ambient, "ambient")[:3],
            bleed=checks.number("bleed", bleed, 0, MAX_RADIUS) * recorder.space.projection.zoom,
            bottom=bottom,
            top=top,
            area=recorder.frame.open_area,
        )
        for other in recorder.frame.commands:
            if isinstance(other, LightingCommand) and command.overlaps(other):
                raise ArgumentError(
                    f"the lighting calls at depths {other.top:g} and {top:g} would light the same things; "
                    "give the higher one an above= that is at least the lower one's depth"
                )
        if above is not None:
            command.backdrop = BackdropCommand()
            just_above = float(np.nextafter(np.float32(bottom), np.float32(top)))
            recorder.add_command(command.backdrop, just_above)
        recorder.add_command(command, top)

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
        space = self._recorder.space
        zoom = space.projection.zoom
        radius = checks.number("radius", radius, MIN_RADIUS, MAX_RADIUS)
        height = radius * DEFAULT_HEIGHT if height is None else checks.number("height", height, MIN_RADIUS, MAX_RADIUS)
        light = SingleLight(
            center=space.to_screen(complex(*checks.point("position", position))),
            radius=radius * zoom,
            height=height * zoom,
            tint=to_word(color),
            intensity=checks.number("intensity", intensity, 0, MAX_INTENSITY),
            direction=cmath.rect(1 / zoom, math.radians(checks.number("angle", angle))) * space.turn,
            spread=math.radians(checks.number("cone", cone, 0.1, 360)) / 2,
            softness=checks.number("softness", softness, 0, MAX_RADIUS) * zoom,
            shadows=bool(shadows),
            area=self._recorder.frame.open_area,
        )
        self._lights().singles.append(light)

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
        space = self._recorder.space
        zoom = space.projection.zoom
        columns = Columns()
        radii = columns.numbers("radius", radius, MIN_RADIUS, MAX_RADIUS)
        fields = {
            "center": space.to_screen(np.asarray(columns.points("positions", positions), complex)),
            "radius": radii * zoom,
            "height": (
                radii * DEFAULT_HEIGHT if height is None else columns.numbers("height", height, MIN_RADIUS, MAX_RADIUS)
            )
            * zoom,
            "tint": columns.colors("color", color),
            "intensity": columns.numbers("intensity", intensity, 0, MAX_INTENSITY),
            "direction": np.exp(1j * np.radians(columns.numbers("angle", angle))) * space.turn / zoom,
            "spread": np.radians(columns.numbers("cone", cone, 0.1, 360), dtype=float) / 2,
            "softness": columns.numbers("softness", softness, 0, MAX_RADIUS) * zoom,
            "shadows": columns.flag("shadows", shadows, 1),
            "area": self._recorder.frame.open_area,
        }
        lights = np.empty(columns.count, LIGHT)
        for name, column in fields.items():
            lights[name] = column
        self._lights().bulks.append(lights)

    def occluder(
        self, shape: Layer | Tilemap | Rect | Points | Sequence[Points] | Array, position: Point = (0, 0)
    ) -> None:
        """Cast shadows from a layer's or a tilemap's solid tiles, a rectangle, a polygon, or several polygons."""
        place = complex(*checks.point("position", position))
        self._lights().occluders.append(occluder_of(shape, place, self._recorder.space))

    def _lights(self) -> Lights:
        self._recorder.open_device()
        return self._recorder.frame.gathered(Lights)
