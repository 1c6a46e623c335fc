"""Hearts, valves, the name of the room, and what is being said."""

import renderer as rn

from .dialogue import Dialogue
from .score import HEARTS, Score
from .ui import GOLD, MIDDLE, Ui

ROOM_TITLE_SECONDS = 3.0


class Hud:
    """It slides in from the top at the start of each room."""

    def __init__(self, ui: Ui, score: Score, dialogue: Dialogue, room_title: str) -> None:
        self._ui = ui
        self._score = score
        self._dialogue = dialogue
        self._room_title = room_title
        self._seconds = 0.0

    def update(self, dt: float) -> None:
        self._seconds += dt

    def render(self, f: rn.Frame) -> None:
        if not self._seconds:  # the title screen is still up
            return
        self._render_score(f)
        self._dialogue.render(f, self._ui)
        if self._seconds < ROOM_TITLE_SECONDS:
            self._render_room_title(f)

    def _render_score(self, f: rn.Frame) -> None:
        ui = self._ui
        frames = ui.art.frames
        hidden = max(1 - self._seconds * 3, 0) ** 2
        top = 5 - 30 * hidden
        ui.picture(f, frames["dashboard"][0], (4, top - 2))
        full, empty = frames["heart"]
        for number in range(HEARTS):
            ui.picture(f, full if number < self._score.hearts else empty, (34 + 12 * number, top + 7))
        ui.picture(f, frames["valve"][-1], (76, top + 4))
        ui.text(f, f"{self._score.valves:02}/{ui.art.valve_count}", (89, top + 8), align=0)

    def _render_room_title(self, f: rn.Frame) -> None:
        """It slides in for the first half second, and out for the last."""
        from_halfway = abs(self._seconds - ROOM_TITLE_SECONDS / 2)
        hidden = max(from_halfway * 4 - ROOM_TITLE_SECONDS * 2 + 2, 0) ** 2
        self._ui.panel(f, (MIDDLE - 74, 5 - 30 * hidden), width=148, height=24)
        self._ui.text(f, self._room_title, (MIDDLE, 13 - 30 * hidden), color=GOLD)
