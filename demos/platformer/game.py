"""From the title, through the rooms, to the ending and back."""

import renderer as rn

from .art import ROOMS, Art
from .autopilot import Autopilot
from .controls import ANY, JUMP, PAUSE, Controls
from .hud import Hud
from .lettering import Lettering
from .quality import Quality
from .room import Room
from .score import Score
from .screens import Ending, PauseMenu, Title, prompt

TITLE_SECONDS, ENDING_SECONDS = 3.0, 9.0  # until a game that is left alone moves on
CURTAIN_SECONDS = 0.4


class Game:
    clear = "#0b0e1a"

    def __init__(self, r: rn.Renderer) -> None:
        self.size = r.size
        self.art = Art(r)
        self.letters = Lettering(self.art, r.size)
        self.quality = Quality()
        self.menu = PauseMenu(self.letters, self.quality, self.start_over)
        self.curtain = 0.0  # 1 hides the room
        self.controls = Controls()
        self._jump_spent = False
        self.start_over()

    @property
    def camera(self) -> rn.Camera:
        return self.room.view.shaken

    def start_over(self) -> None:
        self.score = Score()
        self.title = Title(self.letters)
        self.playing_itself = False
        self.enter(ROOMS[0])

    def enter(self, name: str) -> None:
        self.room = Room(self.art, name, self.size, self.score, self.quality)
        self.autopilot = Autopilot(self.room)
        self.hud = Hud(self.letters, self.room)
        self.ending = Ending(self.letters, self.score) if name == ROOMS[-1] else None

    def update(self, dt: float, input: rn.Input) -> None:
        self.quality.watch(input.frame_seconds)
        if self.playing_itself and not input.untouched:
            self.start_over()
            self.curtain = 1
        if not self.title.dismissed:
            self.playing_itself = input.untouched and self.room.clock >= TITLE_SECONDS
            self.title.dismissed = self.playing_itself or input.pressed(*ANY)
        elif not self.ending:
            self.menu.update(input)
        # The press that closes the menu is not also a jump.
        self._jump_spent = self.menu.open or (self._jump_spent and input.held(*JUMP))
        if self.menu.open:
            return

        held = Controls.read(input)._replace(jump=False) if self._jump_spent else Controls.read(input)
        self.controls = self.autopilot.controls() if self.playing_itself or self.ending else held
        self.room.update(dt, Controls() if self.room.finished else self.controls)
        self.title.update(dt)
        if self.ending:
            self._update_ending(self.ending, dt, input)
        elif self.title.dismissed:
            self.hud.update(dt)
            self.score.seconds += dt
        self._move_curtain(dt)

    def _update_ending(self, ending: Ending, dt: float, input: rn.Input) -> None:
        ending.update(dt)
        self.room.hero.waving = True
        skipped = ending.clock > ending.SHOWN_AFTER and input.pressed(*JUMP, *PAUSE)
        self.room.finished |= skipped or (self.playing_itself and ending.clock > ENDING_SECONDS)

    def _move_curtain(self, dt: float) -> None:
        """It closes on a finished room or a fallen diver, and opens on what follows."""
        closing = self.room.finished or 0 < self.room.hero.down < CURTAIN_SECONDS + 0.1
        self.curtain = min(max(self.curtain + (dt if closing else -dt) / CURTAIN_SECONDS, 0), 1)
        if self.room.finished and self.curtain == 1:
            if self.ending:
                self.start_over()
            else:
                self.enter(ROOMS[ROOMS.index(self.room.name) + 1])

    def render(self, f: rn.Frame) -> None:
        f.render([self.room, self.ending or self.hud, self.title, self.menu])
        if self.playing_itself and not self.ending:
            prompt(self.letters, f, "PRESS SPACE TO PLAY", 257, 416)
        if self.curtain and self.quality.shaders:
            iris = self.camera.to_screen(self.room.hero.body.rect.center, self.size) / self.size
            f.screen.effect(self.art.wipe.update(amount=self.curtain, center=iris))
        elif self.curtain:
            f.screen.rect((0, 0), self.size, color=(11, 14, 26, round(255 * self.curtain)))
