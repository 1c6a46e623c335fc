"""A room's ambient light, its dark stretches, and the diver's lamp."""

import renderer as rn
from renderer.play import Platformer, Terrain

from .art import LIGHTING, WALL
from .quality import Quality

DARK_AMBIENT = 28, 32, 66
FADE_DISTANCE = 90  # over which the dark comes on


class RoomLighting:
    """It dims the room and turns up the diver's lamp inside the map's "dark" rectangles."""

    def __init__(self, level: rn.Level, body: Platformer, *, ground: list[Terrain], quality: Quality) -> None:
        self._ground = ground
        self._quality = quality
        self._level = level
        self._body = body
        self._dark_areas = [placed.rect for placed in level.objects(type="dark")]
        self._lamp_angle = 0.0

    @property
    def darkness(self) -> float:
        """From 0 to 1, where the diver is."""
        x = self._body.x
        distances_in = [min(x - area.x, area.right - x) for area in self._dark_areas]
        furthest_in = max(distances_in, default=-FADE_DISTANCE)
        return min(max(furthest_in / FADE_DISTANCE + 0.7, 0), 1)

    def update(self, dt: float) -> None:
        """The lamp swings round after the diver, and dips in a fall."""
        dip = 6 + self._body.vy / 22
        target = dip if self._body.facing > 0 else 180 - dip
        self._lamp_angle += (target - self._lamp_angle) * 14 * dt

    def render(self, f: rn.Frame) -> None:
        body = self._body
        darkness = self.darkness
        f.light((body.x, body.y - 14), 46, color="#ffe9c8", intensity=0.32 + 0.65 * darkness, shadows=False)
        if darkness:
            lamp = body.x + 3 * body.facing, body.y - 18
            f.light(
                lamp,
                250,
                color="#fff0c0",
                intensity=1.8 * darkness,
                cone=62,
                angle=self._lamp_angle,
                softness=3,
                height=60,
            )
        channels = zip(self._level.properties["ambient"], DARK_AMBIENT, strict=False)
        ambient = [round(lit + (dark - lit) * darkness) for lit, dark in channels]
        if self._quality.full_lighting:
            for terrain in self._ground:
                f.occluder(terrain)
            f.lighting(ambient, depth=LIGHTING, above=WALL - 1, bleed=12)
        else:
            f.lighting(ambient, depth=LIGHTING, normals=False)
