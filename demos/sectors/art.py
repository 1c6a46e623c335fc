"""Where the pictures and models are, and how the sheets are cut."""

import renderer as rn
from renderer.sectors import Builder

ART = rn.ASSETS / "town"
TEXEL = 16  # in the world's units
FONT_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!/-> "
FIGURE_SIZE = 48, 60
FIGURE_TEXEL = 11
SIDES = 8

# Tints for sprites, by their `pal`.
LAMPLIGHT = 1
STUNNED = 2

GLOWING = -24  # a shade below 0 shines through fog


def load_font(r: rn.Renderer) -> rn.Font:
    return r.load_grid_font(rn.ASSETS / "platformer/game/font.png", (7, 10), FONT_CHARACTERS, spacing=-1)


def load_walk(r: rn.Renderer, b: Builder, name: str) -> list[int]:
    """A tile for each step of a figure's walk. Each is made of eight sides, and the sprite's `ang` chooses one."""
    pictures = r.load_image(ART / name).split(FIGURE_SIZE)
    return [b.tile(pictures[first : first + SIDES]) for first in range(0, len(pictures), SIDES)]
