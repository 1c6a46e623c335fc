"""A small game to plant bugs in, and the `golden` fixture without a second run of pytest."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from renderer.testing.golden import Golden
from renderer.testing.records import TestRecord as Record


class Project:
    """A project in `root` with one test, test_a in test_game.py."""

    def __init__(self, root):
        self.root = root
        self.baseline = root / "goldens/test_game/test_a.png"
        self.actual = root / "golden-failures/test_game/test_a.actual.png"
        self.difference = root / "golden-failures/test_game/test_a.diff.png"

    def run(self, *, updating=False, reporting=False, **options):
        """The fixture, as one more run of that test would get it."""
        self.record = Record(folder=str(self.baseline.parent), stem="test_a", checks=[])
        return Golden(self.record, self.root, updating=updating, reporting=reporting, **options)

    @property
    def check(self):
        return self.record["checks"][-1]


def failure(check, *arguments, **options):
    """The message with which a check fails."""
    with pytest.raises(pytest.fail.Exception) as caught:
        check(*arguments, **options)
    return str(caught.value)


def frames_of(path):
    """As Pillow reads them."""
    with Image.open(path) as image:
        return [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]


class Dot:
    """A game in which a red pixel moves right by one in each step that the key is held. It is green in the `odd` steps."""

    clear = "navy"

    def __init__(self, odd=()):
        self.odd = odd
        self.steps = 0
        self.x = 0

    def update(self, dt, input):
        self.steps += 1
        self.x += input.held("right")

    def render(self, f):
        f.rect((self.x, 4), 1, color="lime" if self.steps in self.odd else "red")


class Sky:
    def __init__(self, lost):
        self.stars = (np.random.default_rng(1).random((200, 2)) * (480, 150)).astype(int)[lost:]

    def render(self, f):
        for star in self.stars.tolist():
            f.rect(star, 1, color="white")


class Hero:
    def __init__(self, hidden_in):
        self.hidden_in = hidden_in
        self.steps = 0

    def render(self, f):
        if self.steps not in self.hidden_in:
            f.rect((40 + self.steps, 170), (12, 20), color="orange", depth=2)


class Bullet:
    def __init__(self, hero):
        self.hero = hero

    def render(self, f):
        f.rect((60 + 5 * self.hero.steps, 176), (3, 1), color="yellow", depth=2)


class HealthBar:
    def __init__(self, length):
        self.length = length

    def render(self, f):
        f.rect((8, 160), (self.length, 3), color="red", depth=9)


class Pond:
    def __init__(self, water):
        self.water = water

    def render(self, f):
        f.mask(self.water, (200, 210), size=(160, 60), depth=5)


class Shooter:
    """A game of 480x270, with the named bug in it."""

    clear = "#101830"

    def __init__(self, water, bug=None):
        water["caustics"] = 0.33 if bug == "caustics" else 0.32
        self.hero = Hero(hidden_in=(4, 5, 6) if bug == "flicker" else ())
        self.entities = [
            Sky(lost=20 if bug == "stars" else 0),
            self.hero,
            *([] if bug == "bullet" else [Bullet(self.hero)]),
            HealthBar(51 if bug == "health" else 50),
            Pond(water),
        ]

    def update(self, dt, input):
        self.hero.steps += 1

    def render(self, f):
        f.render(self.entities)
