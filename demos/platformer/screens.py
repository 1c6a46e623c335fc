"""The title, the pause menu and the ending."""

import math
from collections.abc import Callable

import renderer as rn

from .art import EFFECTS
from .controls import DOWN, JUMP, PAUSE, UP
from .lettering import CREAM, GOLD, GREY, MIDDLE, Lettering
from .quality import Quality
from .score import Score


def prompt(letters: Lettering, f: rn.Frame, text: str, y: float, x: float = MIDDLE) -> None:
    letters.text(f, text, x, y, GOLD if f.time % 1 > 0.6 else "white")


class Title:
    """It stands over the first room, and flies off when it is dismissed."""

    def __init__(self, letters: Lettering) -> None:
        self._letters = letters
        self.dismissed = False
        self._away = 0.0

    def update(self, dt: float) -> None:
        self._away = min(self._away + 2.5 * dt * self.dismissed, 1)

    def render(self, f: rn.Frame) -> None:
        letters, logo, away = self._letters, self._letters.art.frames["logo"][0], self._away**2
        if away < 1:
            letters.picture(f, logo, MIDDLE - logo.width // 2, 14 + 2 * math.sin(f.time * 2) - 100 * away)
            letters.plaque(f, 26, 218 + 60 * away, 212, 40)
            prompt(letters, f, "PRESS SPACE TO DIVE IN", 227 + 60 * away, 132)
            letters.text(f, "ARROWS MOVE  SPACE JUMPS  P PAUSES", 132, 240 + 60 * away, GREY)


class PauseMenu:
    def __init__(self, letters: Lettering, quality: Quality, start_over: Callable[[], None]) -> None:
        self._letters, self._quality, self._start_over = letters, quality, start_over
        self.open = False
        self._chosen = 0

    def update(self, input: rn.Input) -> None:
        if not self.open:
            self.open, self._chosen = input.pressed(*PAUSE), 0
            return
        self._chosen = (self._chosen + input.pressed(*DOWN) - input.pressed(*UP)) % 3
        if input.pressed("p", "pad_start"):
            self.open = False
        elif input.pressed(*JUMP, *PAUSE):
            self.open = self._chosen == 1
            if self._chosen == 1:
                self._quality.cycle()
            elif self._chosen == 2:
                self._start_over()

    def render(self, f: rn.Frame) -> None:
        if not self.open:
            return
        letters = self._letters
        if self._quality.finery:
            f.effect(letters.art.blur, depth=EFFECTS)
        f.screen.rect((0, 0), f.screen.view.size, color="#0b0e1a80")
        letters.plaque(f, MIDDLE - 70, 86, 140, 94)
        letters.text(f, "PAUSED", MIDDLE, 98, GOLD, scale=2)
        for number, line in enumerate(["RESUME", f"DETAIL: {self._quality}", "BACK TO TITLE"]):
            letters.text(f, line, MIDDLE - 36, 127 + 15 * number, CREAM if number == self._chosen else GREY, align=0)
        letters.text(f, ">", MIDDLE - 46, 127 + 15 * self._chosen, GOLD)


class Ending:
    SHOWN_AFTER = 2.0

    def __init__(self, letters: Lettering, score: Score) -> None:
        self._letters, self._score = letters, score
        self.clock = 0.0

    def update(self, dt: float) -> None:
        self.clock += dt

    def render(self, f: rn.Frame) -> None:
        letters, score = self._letters, self._score
        top = 22 - 150 * max(self.SHOWN_AFTER - self.clock, 0) ** 2
        minutes, seconds = divmod(int(score.seconds), 60)
        letters.plaque(f, MIDDLE - 88, top, 176, 100)
        letters.text(f, "FRESH AIR!", MIDDLE, top + 11, GOLD, scale=2)
        figures = {
            "VALVES": f"{score.valves}/{letters.art.valves}",
            "TIME": f"{minutes}:{seconds:02}",
            "MISHAPS": score.mishaps,
        }
        for number, (name, figure) in enumerate(figures.items()):
            letters.text(f, name, MIDDLE - 54, top + 38 + 12 * number, GREY, align=0)
            letters.text(f, str(figure), MIDDLE + 54, top + 38 + 12 * number, align=1)
        prompt(letters, f, "THANK YOU FOR PLAYING", top + 80)
