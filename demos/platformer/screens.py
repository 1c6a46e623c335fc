"""The title, the pause menu and the ending."""

import math
from collections.abc import Callable

import renderer as rn

from .art import EFFECTS
from .controls import DOWN, JUMP, PAUSE, UP
from .quality import Quality
from .score import Score
from .ui import CREAM, GOLD, GREY, MIDDLE, Ui


class TitleScreen:
    """It stands over the first room, and flies off when it is dismissed."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.dismissed = False
        self.is_busy = False  # it then stays, and says that shaders are being compiled
        self._exit_progress = 0.0

    def update(self, dt: float) -> None:
        if self.dismissed and not self.is_busy:
            self._exit_progress = min(self._exit_progress + 2.5 * dt, 1)

    def render(self, f: rn.Frame) -> None:
        away = self._exit_progress**2
        if away >= 1:
            return
        ui = self._ui
        logo = ui.art.frames["logo"][0]
        bob = 2 * math.sin(f.time * 2)
        ui.picture(f, logo, (MIDDLE - logo.width // 2, 14 + bob - 100 * away))
        drop = 60 * away
        ui.panel(f, (26, 218 + drop), width=212, height=40)
        ui.prompt(f, "PREPARING SHADERS..." if self.is_busy else "PRESS SPACE TO DIVE IN", (132, 227 + drop))
        ui.text(f, "ARROWS MOVE  SPACE JUMPS  P PAUSES", (132, 240 + drop), color=GREY)


class PauseMenu:
    """Resume, change the detail, or go back to the title."""

    LINES = RESUME, DETAIL, BACK_TO_TITLE = range(3)

    def __init__(self, ui: Ui, quality: Quality, start_over: Callable[[], None]) -> None:
        self._ui = ui
        self._quality = quality
        self._start_over = start_over
        self.open = False
        self._selected = self.RESUME

    def update(self, input: rn.Input) -> None:
        if not self.open:
            self.open = input.pressed(*PAUSE)
            self._selected = self.RESUME
            return
        step = input.pressed(*DOWN) - input.pressed(*UP)
        self._selected = (self._selected + step) % len(self.LINES)
        if input.pressed("p", "pad_start"):
            self.open = False
        elif input.pressed(*JUMP, *PAUSE):
            self._confirm()

    def _confirm(self) -> None:
        if self._selected == self.DETAIL:
            self._quality.cycle()
            return
        self.open = False
        if self._selected == self.BACK_TO_TITLE:
            self._start_over()

    def render(self, f: rn.Frame) -> None:
        if not self.open:
            return
        ui = self._ui
        if self._quality.effects:
            f.effect(ui.art.blur, depth=EFFECTS)
        f.screen.rect((0, 0), f.screen.view.size, color="#0b0e1a80")
        ui.panel(f, (MIDDLE - 70, 86), width=140, height=94)
        ui.text(f, "PAUSED", (MIDDLE, 98), color=GOLD, scale=2)
        for number, line in enumerate(["RESUME", f"DETAIL: {self._quality}", "BACK TO TITLE"]):
            color = CREAM if number == self._selected else GREY
            ui.text(f, line, (MIDDLE - 36, 127 + 15 * number), color=color, align=0)
        ui.text(f, ">", (MIDDLE - 46, 127 + 15 * self._selected), color=GOLD)


class EndingScreen:
    """The final score, on a panel that drops in over the last room."""

    SHOWN_AFTER = 2.0  # seconds

    def __init__(self, ui: Ui, score: Score) -> None:
        self._ui = ui
        self._score = score
        self.seconds = 0.0

    def update(self, dt: float) -> None:
        self.seconds += dt

    def render(self, f: rn.Frame) -> None:
        ui = self._ui
        score = self._score
        top = 22 - 150 * max(self.SHOWN_AFTER - self.seconds, 0) ** 2
        ui.panel(f, (MIDDLE - 88, top), width=176, height=100)
        ui.text(f, "FRESH AIR!", (MIDDLE, top + 11), color=GOLD, scale=2)
        minutes, seconds = divmod(int(score.seconds), 60)
        figures = {
            "VALVES": f"{score.valves}/{ui.art.valve_count}",
            "TIME": f"{minutes}:{seconds:02}",
            "MISHAPS": str(score.mishaps),
        }
        for number, (name, figure) in enumerate(figures.items()):
            y = top + 38 + 12 * number
            ui.text(f, name, (MIDDLE - 54, y), color=GREY, align=0)
            ui.text(f, figure, (MIDDLE + 54, y), align=1)
        ui.prompt(f, "THANK YOU FOR PLAYING", (MIDDLE, top + 80))
