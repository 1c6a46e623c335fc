"""The robots, the player and the gun. Each is modelled from balls, so that it can be painted from any side."""

import cmath
from pathlib import Path
from typing import NamedTuple

import numpy as np
from paint import Picture, sheet

BRASS = "rzAay"
STEEL = "nNsSlL"
COPPER = "rRoaW"
IRON = "knNsS"
GLOW = "KCcw"
EYE = "Oay"
COAT = "niIjL"
SIDES = 8
STRIDES = 0, 1, 0, -1

Place = tuple[float, float, float]  # to the right, towards the eye, and up


class Ball(NamedTuple):
    middle: Place
    radius: float
    ramp: str


def limb(start: Place, end: Place, radius: float, ramp: str, count: int = 5) -> list[Ball]:
    return [Ball((x, y, z), radius, ramp) for x, y, z in np.linspace(start, end, count)]


def ring(height: float, radius: float, thickness: float, ramp: str) -> list[Ball]:
    places = np.exp(2j * np.pi * np.arange(18) / 18) * radius
    return [Ball((place.real, place.imag, height), thickness, ramp) for place in places]


def painted(balls: list[Ball], size: tuple[int, int], turn: float = 0) -> Picture:
    """The balls as seen level, lit from the upper left, once turned clockwise by `turn` radians."""
    art = Picture(*size)
    nearness = np.full(art.x.shape, -np.inf)
    facing = np.zeros(art.x.shape)
    ramps = np.full(art.x.shape, "", "U8")
    for (x, y, z), radius, ramp in balls:
        plan = complex(x, y) * cmath.rect(1, turn)
        column = size[0] / 2 + plan.real - 0.5
        row = size[1] - z - 0.5
        near = tuple(slice(max(int(each - radius), 0), max(int(each + radius) + 2, 0)) for each in (row, column))
        right = (art.x[near] - column) / radius
        up = (row - art.y[near]) / radius
        towards = np.sqrt(np.maximum(1 - right**2 - up**2, 0))
        surface = plan.imag + towards * radius
        shown = (towards > 0) & (surface > nearness[near])
        nearness[near][shown] = surface[shown]
        facing[near][shown] = (0.55 * up - 0.45 * right + 0.7 * towards)[shown]
        ramps[near][shown] = ramp
    tone = 0.25 + 0.5 * facing + 0.25 * facing**7
    for ramp in dict.fromkeys(ball.ramp for ball in balls):
        art.shade(tone, ramp, ramps == ramp)
    return art.outlined("u")


def limbs(stride: int, ramp: str, *, shoulder: float) -> list[Ball]:
    balls = []
    for side in -1, 1:
        swing = stride * side * 6
        foot = 4 + max(swing, 0) / 3
        balls += limb((5 * side, 0, 19), (6 * side, swing, foot + 1), 2.6, ramp)
        balls += limb((6 * side, swing - 1, foot), (6 * side, swing + 4, foot), 3.4, COPPER, 3)
        balls += limb((shoulder * side, 0, 33), ((shoulder + 4) * side, 2 - swing, 22), 2.2, ramp)
        balls += [Ball((shoulder * side, 0, 34), 4.2, COPPER), Ball(((shoulder + 4) * side, 3 - swing, 20), 3.6, BRASS)]
    return balls


def robot(stride: int) -> list[Ball]:
    """A boiler with one eye, and a key in its back."""
    body = [Ball((0, 0, 28), 12, BRASS), Ball((0, 8, 30), 5.6, STEEL), Ball((0, 11.4, 30), 3.6, EYE)]
    head = [Ball((0, 1, 44), 8.5, STEEL), Ball((0, 6, 44.5), 5.4, COPPER), Ball((0, 8, 44.5), 4.2, GLOW)]
    aerial = [*limb((0, 0, 52), (0, 0, 56), 1, STEEL), Ball((0, 0, 57), 2, EYE)]
    key = [
        *limb((0, -11, 30), (0, -17, 30), 1.5, STEEL),
        *limb((-stride * 3, -19, 26), (stride * 3, -19, 34), 3.6, BRASS, 2),
    ]
    return [*body, *ring(22, 10, 2, COPPER), *head, *aerial, *key, *limbs(stride, STEEL, shoulder=12)]


def player(stride: int) -> list[Ball]:
    """A night watchman in a wide hat."""
    coat = [*limb((0, 0, 22), (0, 0, 31), 8.5, COAT), *(Ball((0, 8, z), 1.2, BRASS) for z in (21, 26, 31))]
    face = [Ball((0, 1, 44), 6, "VmMW"), *(Ball((x, 6, 44.5), 2, GLOW) for x in (-2.5, 2.5))]
    hat = [*ring(49.5, 9, 1.7, COAT), Ball((0, 0, 51), 5.8, COAT), *limb((4, 0, 53), (8, -3, 57), 1.5, "bBp")]
    gun = [*limb((11, 4, 23), (8, 14, 27), 2.6, BRASS), Ball((8, 17, 28), 2.4, GLOW)]
    return [*coat, *ring(38, 5, 2.2, "bBp"), *face, *hat, *gun, *limbs(stride, COAT, shoulder=9)]


def gun() -> Picture:
    """Held at the right, and pointing into the picture. Its tip is at about (14, 9)."""

    def along(share: float, radius: float, ramp: str, right: float = 0, up: float = 0) -> Ball:
        nearness = 1 + share * 1.3
        return Ball(
            (-22 + 40 * share + right * nearness, share * 90, 50 - 44 * share + up * nearness), radius * nearness, ramp
        )

    barrel = [along(share, 3.2, STEEL) for share in np.linspace(0.05, 0.6, 14)]
    coils = [along(share, 5.4, ramp) for share, ramp in zip(np.linspace(0.14, 0.5, 7), [IRON, GLOW] * 4, strict=False)]
    body = [along(share, 6.5, IRON) for share in np.linspace(0.6, 0.9, 10)]
    body += [along(share, 7, BRASS) for share in (0.62, 0.8)]
    prongs = [along(share, 1.1, STEEL, side, 1) for share in np.linspace(-0.04, 0.4, 16) for side in (-7, 7)]
    dial = [along(0.92, 3, STEEL, -3, 7), along(0.96, 2.2, EYE, -3.9, 7.9)]
    hand = [
        *(along(0.86, 2.6, "urzRm", -8 + step, -step * 2) for step in (-1, 0, 1, 2)),
        along(1.05, 6.5, "urzRm", 1, -1),
    ]
    return painted([along(0, 4, GLOW), *barrel, *coils, *body, *prongs, *dial, *hand], (72, 60))


def save_all(folder: Path) -> None:
    for figure in robot, player:
        turns = np.arange(SIDES) * 2 * np.pi / SIDES
        poses = {stride: [painted(figure(stride), (48, 60), turn) for turn in turns] for stride in set(STRIDES)}
        sheet([side for stride in STRIDES for side in poses[stride]], SIDES).save(folder / f"{figure.__name__}.png")
    gun().save(folder / "gun.png")
    painted([Ball((0, 0, 8), 6.5, EYE)], (16, 16)).save(folder / "ember.png")
