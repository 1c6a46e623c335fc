"""Each mode's standard keys, and what they ask for in one step."""

from collections.abc import Mapping
from typing import NamedTuple

from renderer.base.input import Input

ACTIONS = (
    "forward", "back", "left", "right", "up", "down", "jump", "crouch", "turnLeft", "turnRight", "lookUp", "lookDown",
    "zoomIn", "zoomOut", "toggle", "reset", "quit", "none",
)  # fmt: skip
STATES = "idle", "running", "jumping", "falling", "swimming"
_KEY_TURN, _MOUSE_TURN = 120, 0.28  # degrees a second, and a pixel


def _scheme(**keys: str) -> dict[str, str]:
    return {key: action for action, listed in keys.items() for key in listed.split()}


_ZOOM = {"zoomIn": "equal", "zoomOut": "minus"}
SCHEMES = {
    "fps": _scheme(
        forward="w up pad_up",
        back="s down pad_down",
        left="a",
        right="d",
        turnLeft="left pad_left",
        turnRight="right pad_right",
        lookUp="page_up",
        lookDown="page_down",
        jump="space pad_a",
        crouch="c ctrl pad_b",
    ),
    "platformer": _scheme(
        left="a left pad_left",
        right="d right pad_right",
        up="w up pad_up",
        down="s down pad_down",
        jump="space pad_a",
        **_ZOOM,
    ),
    "topdown": _scheme(
        forward="w up pad_up",
        back="s down pad_down",
        left="a left pad_left",
        right="d right pad_right",
        turnLeft="q",
        turnRight="e",
        **_ZOOM,
    ),
    "orbit": _scheme(
        turnLeft="a left pad_left",
        turnRight="d right pad_right",
        lookUp="w up pad_up",
        lookDown="s down pad_down",
        **_ZOOM,
    ),
}


class Intent(NamedTuple):
    """Directions run from -1 to 1. `turn` and `look` are degrees to the right and up, and `zoom` is a factor."""

    ahead: float = 0
    right: float = 0
    up: float = 0
    jump: bool = False
    crouch: bool = False
    turn: float = 0
    look: float = 0
    zoom: float = 1
    drag: tuple[float, float] = (0, 0)  # screen pixels
    pressed: frozenset[str] = frozenset()

    @property
    def rise(self) -> float:
        """For what flies."""
        return self.up + self.jump - self.crouch


def read_intent(keys: Mapping[str, str], mouse_mode: str | None, dt: float, input: Input) -> Intent:
    """In fps mode the mouse turns as it moves, and in the others as it drags."""
    held = {action for key, action in keys.items() if input.held(key)}

    def axis(more: str, less: str) -> int:
        return (more in held) - (less in held)

    dragged = mouse_mode is not None and input.held("mouse_left", "mouse_middle")
    across, down = input.mouse_motion if mouse_mode == "fps" or (dragged and mouse_mode == "orbit") else (0, 0)
    sense = _MOUSE_TURN if mouse_mode == "fps" else -_MOUSE_TURN
    return Intent(
        axis("forward", "back"), axis("right", "left"), axis("up", "down"), "jump" in held, "crouch" in held,
        turn=axis("turnRight", "turnLeft") * _KEY_TURN * dt + across * sense,
        look=axis("lookUp", "lookDown") * _KEY_TURN * dt - down * sense,
        zoom=4 ** (axis("zoomIn", "zoomOut") * dt) * (1.25**input.wheel if mouse_mode else 1),
        drag=input.mouse_motion if dragged else (0, 0),
        pressed=frozenset(action for key, action in keys.items() if input.pressed(key)),
    )  # fmt: skip
