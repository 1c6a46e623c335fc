"""Hearts, valves, and the name of the room."""

import renderer as rn

from .lettering import GOLD, MIDDLE, Lettering
from .room import Room
from .score import HEARTS

NAMED_FOR = 3.0  # seconds


class Hud:
    def __init__(self, letters: Lettering, room: Room) -> None:
        self._letters, self._room = letters, room
        self._clock = 0.0

    def update(self, dt: float) -> None:
        self._clock += dt

    def render(self, f: rn.Frame) -> None:
        if not self._clock:  # the title is still up
            return
        letters, art, score = self._letters, self._room.art, self._room.score
        top = 5 - 30 * max(1 - self._clock * 3, 0) ** 2
        letters.picture(f, art.frames["dashboard"][0], 4, top - 2)
        for number in range(HEARTS):
            letters.picture(f, art.frames["heart"][number >= score.hearts], 34 + 12 * number, top + 7)
        letters.picture(f, art.frames["valve"][-1], 76, top + 4)
        letters.text(f, f"{score.valves:02}/{art.valves}", 89, top + 8, align=0)
        if self._clock < NAMED_FOR:
            hidden = max(abs(self._clock - NAMED_FOR / 2) * 4 - NAMED_FOR * 2 + 2, 0) ** 2
            letters.plaque(f, MIDDLE - 74, 5 - 30 * hidden, 148, 24)
            letters.text(f, self._room.level.properties["title"], MIDDLE, 13 - 30 * hidden, GOLD)
