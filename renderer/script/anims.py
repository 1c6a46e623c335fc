"""The arguments of bindAnim."""

from collections.abc import Callable

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import brief, suggest
from renderer.features.models.model import Model
from renderer.resources.image import Image
from renderer.script.grammar import read_number
from renderer.script.parser import Argument, Command
from renderer.script.problems import Problem, Token
from renderer.script.things import Anim, Solid, Sprite, Thing

_SPIN, _FPS = 90.0, 10.0


def read_anim(thing: Thing, kind: Token, values: Argument, command: Command, find: Callable[[Token], Thing]) -> Anim:
    """`find` gives the object or file that a word names."""
    trigger, fps = command.option("on"), command.option("fps")
    sheet = thing.sheet if isinstance(thing, Sprite) else None
    if sheet and kind.text in sheet.tags and not values.value:
        return Anim("frames", trigger, frames=sheet.animation(kind.text, fps=fps).at)
    if kind.keyword == "spin":
        return Anim("spin", trigger, _spin(thing, values))
    if kind.keyword == "bob":
        return _bob(thing, trigger, values)
    if kind.keyword != "frames":
        hint = suggest(kind.text, ["spin", "bob", "frames", *(sheet.tags if sheet else ())])
        raise Problem(kind, f"expected spin, bob, frames or an animation of its sheet, not {brief(kind.text)}; {hint}")
    if sheet:
        chosen = [int(word) if word.isdecimal() and len(word) < 10 else word for word in values.value]
        return Anim("frames", trigger, frames=sheet.animation(chosen or None, fps=fps).at)
    if not values.value or not isinstance(thing, Solid | Sprite):
        raise Problem(values.place, "expected the models or images to show in turn, on a model or an image")
    frames: list[Model | Image] = []
    for word in values.tokens:
        other = find(word)
        if type(other) is not type(thing) or not isinstance(other, Solid | Sprite):
            raise Problem(word, f"expected {thing.noun}, and this is {other.noun}")
        other.visible &= other is thing
        frames.append(other.model if isinstance(other, Solid) else other.image)
    return Anim("frames", trigger, frames=lambda time: frames[int(time * (fps or _FPS) + 1e-9) % len(frames)])


def _spin(thing: Thing, values: Argument) -> Array:
    rates = [read_number(word) for word in values.tokens] or [_SPIN]
    if "turn" not in thing.takes or len(rates) not in ((1, 3) if thing.axes == 3 else (1,)):
        raise Problem(
            values.place, "expected degrees a second, on something that turns: one number, or for a model three"
        )
    return np.array([0, 0, *rates][-3:])


def _bob(thing: Thing, trigger: str | None, values: Argument) -> Anim:
    numbers = [read_number(word) for word in values.tokens]
    usual = thing.model.radius * thing.scale[2] / 4 if isinstance(thing, Solid) else 4
    height, period, *extra = numbers + [usual, 2][len(numbers) :]
    if extra or period < 1e-3:
        raise Problem(values.place, "expected a height, and then the seconds that one bob takes")
    return Anim("bob", trigger, np.array([0, 0, height] if thing.axes == 3 else [0, -height, 0]), period)
