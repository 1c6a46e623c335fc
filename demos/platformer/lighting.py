"""A room's ambient light, its dark stretches, and the diver's lamp."""

from typing import TYPE_CHECKING

import renderer as rn

from .art import LIGHTING, WALL

if TYPE_CHECKING:
    from .room import Room

NIGHT = 28, 32, 66
DUSK = 90  # the distance over which the dark comes on


class Lighting:
    def __init__(self, room: "Room") -> None:
        self._room, self._body = room, room.hero.body
        self._dark = [placed.rect for placed in room.level.objects(type="dark")]
        self._aim = 0.0  # of the lamp, in degrees

    @property
    def darkness(self) -> float:
        x = self._body.x
        inside = max((min(x - area.x, area.right - x) for area in self._dark), default=-DUSK)
        return min(max(inside / DUSK + 0.7, 0), 1)

    def update(self, dt: float) -> None:
        """The lamp swings round after the diver, and dips in a fall."""
        dip = 6 + self._body.vy / 22
        self._aim += ((dip if self._body.facing > 0 else 180 - dip) - self._aim) * 14 * dt

    def render(self, f: rn.Frame) -> None:
        room, body, darkness = self._room, self._body, self.darkness
        if not room.quality.shaders:
            self._render_gloom(f, darkness)
            return
        for thing in room.awake():
            thing.shine(f)
        f.occluder(room.level.layer("Ground"))
        f.light((body.x, body.y - 14), 46, color="#ffe9c8", intensity=0.32 + 0.65 * darkness, shadows=False)
        if darkness:
            lamp = body.x + 3 * body.facing, body.y - 18
            f.light(
                lamp, 250, color="#fff0c0", intensity=1.8 * darkness, cone=62, angle=self._aim, softness=3, height=60
            )
        ambient = [
            round(day + (night - day) * darkness)
            for day, night in zip(room.level.properties["ambient"], NIGHT, strict=False)
        ]
        f.lighting(ambient, depth=LIGHTING, above=WALL - 1, bleed=12)

    def _render_gloom(self, f: rn.Frame, darkness: float) -> None:
        """With no lights: a picture of the beam, and darkness all round it."""
        if not darkness:
            return
        gloom, body, alpha = self._room.art.gloom, self._body, round(208 * darkness)
        (width, height), color = gloom.size, (11, 14, 26, alpha)
        left, top = round(body.x) - (48 if body.facing > 0 else width - 48), round(body.y) - 14 - height // 2
        f.sprite(gloom, (left, top), depth=LIGHTING, flip_x=body.facing < 0, tint=color)
        for x, y, size in (
            (-500, -300, (1300, 300)),
            (-500, height, (1300, 300)),
            (-500, 0, (500, height)),
            (width, 0, (500, height)),
        ):
            f.rect((left + x, top + y), size, depth=LIGHTING, color=color)
