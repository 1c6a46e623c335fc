"""The bursts that entities ask for, and the motes that hang in the air."""

import numpy as np

import renderer as rn
from renderer.play import Emitter

from .art import GLOW, GROUND, HERO, SIZE, Art

MOTE_COUNT = 36


class Particles:
    """A room's emitters, one for each look. An entity calls `burst` on the one that it wants."""

    def __init__(self, art: Art, mote_color: tuple[int, ...]) -> None:
        self.dust = Emitter(
            image=art.frames["puff"],
            life=(0.25, 0.45),
            speed=(15, 55),
            angle=(-180, 0),
            drag=5,
            area=(8, 0),
            depth=HERO,
        )
        self.twinkles = Emitter(
            image=art.frames["twinkle"],
            life=(0.3, 0.6),
            speed=(30, 110),
            drag=5,
            colors=["white", "#f5ae45"],
            depth=GLOW,
        )
        self.sparks = Emitter(
            life=(0.3, 0.8), speed=(30, 110), gravity=(0, 260), sizes=[2, 1], colors=["white", "#6fe3f0"], depth=GLOW
        )
        self.gore = Emitter(
            life=(0.3, 0.7),
            speed=(50, 170),
            angle=(-170, -10),
            gravity=(0, 480),
            sizes=[4, 3, 1],
            colors=["#f08a95", "#c4304a", "#7a1833"],
            depth=HERO,
        )
        self.steam = Emitter(
            image=art.frames["steam"],
            life=(0.7, 1.6),
            speed=(15, 50),
            angle=(-125, -55),
            gravity=(0, -50),
            area=(8, 0),
            colors=["#ffffffb0", "#d0d8f070", "#d0d8f000"],
            depth=GROUND - 1,
            limit=160,
        )
        self._emitters = self.dust, self.twinkles, self.sparks, self.gore, self.steam
        self._mote_color = mote_color
        rng = np.random.default_rng(0)
        self._mote_starts = rng.random((MOTE_COUNT, 2)) * SIZE
        self._mote_velocities = rng.uniform((-5, -14), (7, -3), (MOTE_COUNT, 2))

    def update(self, dt: float) -> None:
        for emitter in self._emitters:
            emitter.update(dt)

    def render(self, f: rn.Frame) -> None:
        f.render(self._emitters)

    def render_motes(self, f: rn.Frame) -> None:
        """The same few wrap round the view, wherever it is."""
        corner = f.view.position
        drifted = self._mote_starts + self._mote_velocities * f.time
        places = (drifted - corner) % SIZE + corner
        f.rects(places, 1, color=(*self._mote_color[:3], 150), depth=GLOW)
