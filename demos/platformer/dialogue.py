"""A line that is spoken, and typed out at the foot of the screen."""

import renderer as rn

from .sounds import Sounds
from .ui import GOLD, Ui

LETTERS_A_SECOND = 40
LETTERS_A_BLIP = 4
READING_SECONDS = 2.0  # for which the whole line stays
LEFT = 4
TOP = 242
WIDTH = 276


class Dialogue:
    """An entity calls `say`. Words between asterisks are picked out in gold."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds
        self._spans: list[str | rn.Span] = []
        self._length = 0
        self._typed = 0.0  # letters; it runs on past the length while the line is read

    def say(self, line: str) -> None:
        """It takes the place of any earlier line."""
        parts = line.split("*")
        self._spans = [rn.Span(part, color=GOLD) if number % 2 else part for number, part in enumerate(parts)]
        self._length = sum(map(len, parts))
        self._typed = 0.0

    def update(self, dt: float) -> None:
        blips_before = self._typed // LETTERS_A_BLIP
        self._typed += LETTERS_A_SECOND * dt
        if self._typed < self._length and self._typed // LETTERS_A_BLIP > blips_before:
            self._sounds.play("blip", volume=0.2, pitch=1 + blips_before % 3 / 8)
        if self._typed > self._length + LETTERS_A_SECOND * READING_SECONDS:
            self._spans = []

    def render(self, f: rn.Frame, ui: Ui) -> None:
        if not self._spans:
            return
        ui.panel(f, (LEFT, TOP), width=WIDTH, height=25)
        ui.picture(f, ui.art.frames["intercom"][0], (LEFT + 6, TOP))
        ui.typed_text(f, self._spans, (LEFT + 30, TOP + 8), letters=self._typed)
