"""From the title, through the rooms, to the ending and back."""

import renderer as rn

from .art import ROOMS, Art
from .autopilot import Autopilot
from .controls import ANY, JUMP, PAUSE, Controls
from .hud import Hud
from .quality import Quality
from .room import Room
from .score import Score
from .screens import EndingScreen, PauseMenu, TitleScreen
from .ui import Ui

# Until a game that is left alone moves on.
TITLE_SECONDS = 3.0
ENDING_SECONDS = 9.0

FADE_SECONDS = 0.4


class Game:
    """What `rn.run` is given. It owns the current room and the screens, and decides who has the controls."""

    clear = "#0b0e1a"

    def __init__(self, r: rn.Renderer) -> None:
        self.size = r.size
        self.art = Art(r)
        self.ui = Ui(self.art, r.size)
        self.quality = Quality()
        self.menu = PauseMenu(self.ui, self.quality, self.start_over)
        self.fade = 0.0  # 1 hides the room
        self.controls = Controls()
        self._ignore_jump = False
        self._renderer = r
        self._is_warm = False
        self.start_over()

    @property
    def camera(self) -> rn.Camera:
        return self.room.camera.shaken(self.room.impacts.shake_pixels)

    def start_over(self) -> None:
        self.score = Score()
        self.title = TitleScreen(self.ui)
        self.playing_itself = False
        self.enter(ROOMS[0])

    def enter(self, name: str) -> None:
        """Begin the room of that name afresh."""
        self.room = Room(name, art=self.art, size=self.size, score=self.score, quality=self.quality)
        self.autopilot = Autopilot(self.room.level, self.room.hero.body, self.room.clock)
        self.hud = Hud(self.ui, self.score, self.room.dialogue, room_title=self.room.level.properties["title"])
        self.ending = EndingScreen(self.ui, self.score) if name == ROOMS[-1] else None

    def update(self, dt: float, input: rn.Input) -> None:
        self.quality.record_frame(input.frame_seconds)
        self._update_menus(input)
        if input.frame_seconds and not self._is_warm:  # only in a window does a wait in play matter
            self._warm_up_when_due()
        if self.menu.open:
            self.art.sounds.set_rush(0)
            return
        self.controls = self._choose_controls(input)
        self.room.update(dt, Controls() if self.room.finished else self.controls)
        self.title.update(dt)
        if self.ending:
            self._update_ending(self.ending, dt, input)
        elif self.title.dismissed:
            self.hud.update(dt)
            self.score.seconds += dt
        self._update_fade(dt)

    def _warm_up_when_due(self) -> None:
        """Compile the shaders behind the title, once it is known which detail they are for, or play begins."""
        quality = self.quality
        has_said_so = quality.frames > 1  # the title has been drawn as busy
        self._is_warm = quality.is_settled or (self.title.dismissed and has_said_so)
        self.title.is_busy = not self._is_warm
        if self._is_warm:
            # Those for full lighting take far longer, so they wait for their first use unless it is sure to be kept.
            self._renderer.warm_up(lighting="above" if quality.is_settled and quality.full_lighting else "none")

    def _update_menus(self, input: rn.Input) -> None:
        if self.playing_itself and not input.untouched:  # a player has come
            self.start_over()
            self.fade = 1
        if not self.title.dismissed:
            self.playing_itself = input.untouched and self.room.clock.seconds >= TITLE_SECONDS
            self.title.dismissed = self.playing_itself or input.pressed(*ANY)
        elif not self.ending:
            self.menu.update(input)
        # The press that closes the menu is not also a jump.
        self._ignore_jump = self.menu.open or (self._ignore_jump and input.held(*JUMP))

    def _choose_controls(self, input: rn.Input) -> Controls:
        if self.playing_itself or self.ending:
            return self.autopilot.controls()
        controls = Controls.read(input)
        return controls._replace(jump=False) if self._ignore_jump else controls

    def _update_ending(self, ending: EndingScreen, dt: float, input: rn.Input) -> None:
        ending.update(dt)
        self.room.hero.waving = True
        skipped = ending.seconds > ending.SHOWN_AFTER and input.pressed(*JUMP, *PAUSE)
        timed_out = self.playing_itself and ending.seconds > ENDING_SECONDS
        if skipped or timed_out:
            self.room.finish()

    def _update_fade(self, dt: float) -> None:
        """Fade out of a finished room or away from a dead diver, and in on what follows."""
        about_to_respawn = 0 < self.room.hero.respawn_in < FADE_SECONDS + 0.1
        change = dt if self.room.finished or about_to_respawn else -dt
        self.fade = min(max(self.fade + change / FADE_SECONDS, 0), 1)
        if self.room.finished and self.fade == 1:
            if self.ending:
                self.start_over()
            else:
                self.enter(ROOMS[ROOMS.index(self.room.name) + 1])

    def render(self, f: rn.Frame) -> None:
        f.render([self.room, self.ending or self.hud, self.title, self.menu])
        if self.playing_itself and not self.ending:
            self.ui.prompt(f, "PRESS SPACE TO PLAY", (416, 257))
        if self.fade:
            hero_on_screen = self.camera.to_screen(self.room.hero.body.rect.center, self.size)
            f.screen.effect(self.art.wipe.update(amount=self.fade, center=hero_on_screen / self.size))
