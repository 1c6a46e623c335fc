"""Values for the fields of the world's sprites, and figures that walk."""

import renderer as rn
from renderer.sectors import Builder, Pose, World

from .art import ART
from .places import TURN

# Bits of `cstat`.
SOLID = 1
STOPS_SHOTS = 256
INVISIBLE = 0x8000

# Values of `pal`, each of which the game gives a tint.
LAMPLIGHT = 1
STUNNED = 2

GLOWING = -24  # a `shade` below 0 shines through fog

FIGURE_SIZE = 48, 60
FIGURE_TEXEL = 11
SIDES = 8


class Figure:
    """A sprite that walks. Each step of the walk is a tile of eight sides, among which its `ang` chooses."""

    def __init__(self, b: Builder, walk: list[int], position: tuple[float, float], *, step_length: float) -> None:
        self.sprite = b.sprite(walk[0], position, texel=FIGURE_TEXEL)
        self.walked = 0.0
        self._walk = walk
        self._step_length = step_length

    def show(self, world: World, feet: Pose, *, cstat: int, pal: int = 0) -> None:
        put_sprite(world, self.sprite, feet)
        record = world.sprites[self.sprite]
        record["picnum"] = self._walk[int(self.walked / self._step_length) % len(self._walk)]
        record["cstat"] = cstat
        record["pal"] = pal


def load_walk(r: rn.Renderer, b: Builder, name: str) -> list[int]:
    """The tiles of a sheet that has a row for each step, and a column for each side."""
    pictures = r.load_image(ART / name).split(FIGURE_SIZE)
    return [b.tile(pictures[first : first + SIDES]) for first in range(0, len(pictures), SIDES)]


def put_sprite(world: World, number: int, pose: Pose) -> None:
    """Stand one of the world's sprites at a pose."""
    world.sprites[["x", "y", "z", "ang", "sectnum"]][number] = pose.x, pose.y, pose.z, pose.ang % TURN, pose.sector
