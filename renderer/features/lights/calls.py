"""The frame's methods for lights, for what casts their shadows, and for applying them to the scene."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from renderer.base import checks
from renderer.base.checks import FLOAT32_MAX, Array, Point
from renderer.base.color import Color, premultiplied, to_rgba, to_word
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.drawlist.columns import Colors, Columns, Flags, Numbers, Points
from renderer.engine.frame_calls import FrameCalls
from renderer.features.lights.backdrop import BackdropCommand
from renderer.features.lights.frame_lights import DEFAULT_HEIGHT, GIVEN_LIGHT, FrameLights, pack_given_light
from renderer.features.lights.render import LightingCommand

if TYPE_CHECKING:
    from renderer.base.outlined import Outlined
    from renderer.features.tiles.level import Layer
    from renderer.features.tiles.tilemap import Tilemap

MIN_RADIUS = 1e-3
MAX_RADIUS = 1e6
MAX_INTENSITY = 1000


class LightCalls(FrameCalls):
    """The part of `Frame` that lights the scene."""

    __slots__ = ()

    def lighting(
        self,
        ambient: Color = "black",
        *,
        depth: float | None = None,
        above: float | None = None,
        bleed: float = 6,
        normals: bool = True,
    ) -> None:
        """Light the scene: multiply all that is drawn at or below `depth` by the `ambient` colour plus the lights.

        Give `above` a depth to leave what is at or below it, such as a sky, unlit. Light sinks `bleed` world units into
        the side of an occluder that faces it, so that floors and walls show. `normals=False` ignores normal maps, which
        saves drawing the scene a second time.

        A frame may have several of these calls if their depths, or their clips, do not overlap. Each uses all of the
        frame's lights and occluders.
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
            uses_normals=bool(normals),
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
        """Add a light that fades to nothing at `radius` world units. It shows only if the frame calls `lighting`.

        At a distance d it adds `color * intensity * (1 - (d / radius)²)²`, and sums above 1 brighten. For a spotlight,
        narrow `cone`: it shines over that many degrees around `angle`, which is clockwise from the right.

        `softness` is the radius of its source: a larger one blurs its shadows more. `height` is how far in front of the
        picture normal maps see it, by default 0.4 of the radius: a lower one gives more relief.
        """
        try:
            x, y = position
            is_sound = MIN_RADIUS <= radius <= MAX_RADIUS and (height is None or MIN_RADIUS <= height <= MAX_RADIUS)
            is_sound = (
                is_sound and 0 <= intensity <= MAX_INTENSITY and 0.1 <= cone <= 360 and 0 <= softness <= MAX_RADIUS
            )
            if is_sound and abs(x) <= FLOAT32_MAX >= abs(y) and abs(angle) <= FLOAT32_MAX:
                height = radius * DEFAULT_HEIGHT if height is None else height
                packed = pack_given_light(
                    x, y, radius, height, intensity, angle, cone, softness, to_word(color), shadows
                )
                self._lights().add(self._recorder, packed)
                return
        except (TypeError, ValueError, struct.error):
            pass
        # The plural names the fault, once each of these is known to be a single value.
        numbers = {"intensity": intensity, "cone": cone, "angle": angle, "softness": softness}
        self.lights(
            checks.point("position", position),
            checks.number("radius", radius),
            color=to_rgba(color),
            height=None if height is None else checks.number("height", height),
            shadows=bool(shadows),
            **{name: checks.number(name, value) for name, value in numbers.items()},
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
        """Add many lights at once, one for each row of the (N, 2) array `positions`.

        The other arguments are those of `light`. Each is one value for all lights, or an array with one for each.
        """
        columns = Columns()
        radii = columns.numbers("radius", radius, MIN_RADIUS, MAX_RADIUS)
        places = columns.points("positions", positions)
        if height is None:
            heights = radii * DEFAULT_HEIGHT
        else:
            heights = columns.numbers("height", height, MIN_RADIUS, MAX_RADIUS)
        fields = {
            "position": places,
            "radius": radii,
            "height": heights,
            "tint": columns.colors("color", color),
            "intensity": columns.numbers("intensity", intensity, 0, MAX_INTENSITY),
            "angle": columns.numbers("angle", angle),
            "cone": columns.numbers("cone", cone, 0.1, 360),
            "softness": columns.numbers("softness", softness, 0, MAX_RADIUS),
            "shadows": columns.flag("shadows", shadows, 1),
        }
        given = np.empty(columns.count, GIVEN_LIGHT)
        for name, column in fields.items():
            given[name] = column
        self._lights().add(self._recorder, given.tobytes())

    def occluder(
        self, shape: Layer | Tilemap | Outlined | Rect | Points | Sequence[Points] | Array, position: Point = (0, 0)
    ) -> None:
        """Make a shape cast shadows in this frame, moved by `position`. It is not drawn.

        The shape is a level's layer, a tilemap, a `Terrain`, a `Rect`, a polygon, or a list or array of polygons. Tiles
        must be on a square grid, and are solid unless their class, or their IntGrid value's name, is `passable` or
        `one_way`. Give a terrain for the shadows of its slopes.
        """
        from renderer.features.lights.occluders import is_grid, occluder_of

        place = complex(*checks.point("position", position))
        self._lights().add_occluder(occluder_of(shape, place, self._recorder.space), is_grid=is_grid(shape))

    def _lights(self) -> FrameLights:
        self._recorder.open_device()
        return self._recorder.frame.gathered(FrameLights)
