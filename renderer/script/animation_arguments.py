"""Read the arguments of bindAnim, whose meaning depends on the kind of animation and of node."""

from collections.abc import Callable

import numpy as np

from renderer.base.errors import brief, suggest
from renderer.features.models.model import Model
from renderer.resources.image import Image
from renderer.script.animations import BobAnimation, FrameAnimation, NodeAnimation, SpinAnimation
from renderer.script.node import Node
from renderer.script.node_kinds import ModelNode, SpriteNode
from renderer.script.parameters import read_number
from renderer.script.parser import Argument
from renderer.script.problems import Problem, Token

# These apply where the script gives no value.
_SPIN_RATE = 90.0  # degrees a second
_FPS = 10.0
_FLAT_BOB_HEIGHT = 4  # pixels
_BOB_SECONDS = 2


def read_animation(
    node: Node, kind: Token, values: Argument, *, trigger: str | None, fps: float | None, find: Callable[[Token], Node]
) -> NodeAnimation:
    """Make the animation that a bindAnim line asks for. `find` gives the node or file that a word names."""
    sheet = node.sheet if isinstance(node, SpriteNode) else None
    if sheet and kind.text in sheet.tags and not values.value:
        return FrameAnimation(trigger=trigger, frame_at=sheet.animation(kind.text, fps=fps).at)
    if kind.keyword == "spin":
        return _read_spin(node, values, trigger)
    if kind.keyword == "bob":
        return _read_bob(node, values, trigger)
    if kind.keyword != "frames":
        hint = suggest(kind.text, ["spin", "bob", "frames", *(sheet.tags if sheet else ())])
        raise Problem(kind, f"expected spin, bob, frames or an animation of its sheet, not {brief(kind.text)}; {hint}")
    if sheet:
        numbers_or_names = [int(word) if word.isdecimal() and len(word) < 10 else word for word in values.value]
        return FrameAnimation(trigger=trigger, frame_at=sheet.animation(numbers_or_names or None, fps=fps).at)
    frames = _read_frames(node, values, find)

    def frame_at(time: float) -> Model | Image:
        return frames[int(time * (fps or _FPS) + 1e-9) % len(frames)]

    return FrameAnimation(trigger=trigger, frame_at=frame_at)


def _read_frames(node: Node, values: Argument, find: Callable[[Token], Node]) -> list[Model | Image]:
    """The models or images that the words name. Other nodes that serve as frames are hidden."""
    if not values.value or not isinstance(node, ModelNode | SpriteNode):
        raise Problem(values.span, "expected the models or images to show in turn, on a model or an image")
    frames: list[Model | Image] = []
    for word in values.words:
        other = find(word)
        if type(other) is not type(node) or not isinstance(other, ModelNode | SpriteNode):
            raise Problem(word, f"expected {node.noun}, and this is {other.noun}")
        if other is not node:
            other.visible = False
        frames.append(other.model if isinstance(other, ModelNode) else other.image)
    return frames


def _read_spin(node: Node, values: Argument, trigger: str | None) -> SpinAnimation:
    rates = [read_number(word) for word in values.words] or [_SPIN_RATE]
    counts = (1, 3) if node.axes == 3 else (1,)
    if "turn" not in node.commands or len(rates) not in counts:
        message = "expected degrees a second, on something that turns: one number, or for a model three"
        raise Problem(values.span, message)
    if len(rates) == 1:
        rates = [0, 0, *rates]
    return SpinAnimation(trigger=trigger, rates=np.array(rates))


def _read_bob(node: Node, values: Argument, trigger: str | None) -> BobAnimation:
    numbers = [read_number(word) for word in values.words]
    usual_height = node.model.radius * node.scale[2] / 4 if isinstance(node, ModelNode) else _FLAT_BOB_HEIGHT
    height = numbers[0] if numbers else usual_height
    period = numbers[1] if len(numbers) > 1 else _BOB_SECONDS
    if len(numbers) > 2 or period < 1e-3:
        raise Problem(values.span, "expected a height, and then the seconds that one bob takes")
    upwards = [0, 0, height] if node.axes == 3 else [0, -height, 0]
    return BobAnimation(trigger=trigger, amplitude=np.array(upwards), period=period)
