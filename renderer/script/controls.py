"""Each mode's standard keys, and what they ask for in one step."""

from collections.abc import Mapping
from typing import NamedTuple

from renderer.base.input import Input

ACTIONS = (
    "forward", "back", "left", "right", "up", "down", "jump", "crouch", "turnLeft", "turnRight", "lookUp", "lookDown",
    "zoomIn", "zoomOut", "toggle", "reset", "quit", "none",
)  # fmt: skip
STATES = "idle", "running", "jumping", "falling", "swimming", "climbing"
_KEY_TURN = 120  # degrees a second
_MOUSE_TURN = 0.28  # degrees a pixel
_KEY_ZOOM = 4  # the factor for a second
_WHEEL_ZOOM = 1.25  # the factor for a notch


def _scheme(**keys: str) -> dict[str, str]:
    """Turn each action's keys, separated by spaces, into a table of each key's action."""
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
    """What the keys and the mouse ask of one node in one step."""

    ahead: float = 0  # these three run from -1 to 1
    right: float = 0
    up: float = 0
    jump: bool = False
    crouch: bool = False
    turn: float = 0  # degrees to the right
    look: float = 0  # degrees upwards
    zoom: float = 1  # a factor
    drag: tuple[float, float] = (0, 0)  # screen pixels
    pressed: frozenset[str] = frozenset()  # the actions whose keys went down in this step

    @property
    def rise(self) -> float:
        """How much something that flies should go up. Jumping and crouching count too."""
        return self.up + self.jump - self.crouch

    @property
    def moves_or_turns(self) -> bool:
        """Whether it asks for anything that a walker can do."""
        return any((self.ahead, self.right, self.up, self.jump, self.crouch, self.turn, self.look))


def read_intent(dt: float, input: Input, *, keys: Mapping[str, str], mouse_mode: str | None) -> Intent:
    """Find what the player asks for. `keys` gives each key's action.

    `mouse_mode` is the scene's mode, or None to ignore the mouse. The mouse turns as it moves in fps mode, and as it
    drags in orbit mode.
    """
    held = {action for key, action in keys.items() if input.held(key)}

    def axis(more: str, less: str) -> int:
        return (more in held) - (less in held)

    is_dragging = mouse_mode is not None and input.held("mouse_left", "mouse_middle")
    mouse_turns = mouse_mode == "fps" or (is_dragging and mouse_mode == "orbit")
    mouse_x, mouse_y = input.mouse_motion if mouse_turns else (0, 0)
    degrees_per_pixel = _MOUSE_TURN if mouse_mode == "fps" else -_MOUSE_TURN
    key_zoom = _KEY_ZOOM ** (axis("zoomIn", "zoomOut") * dt)
    wheel_zoom = _WHEEL_ZOOM**input.wheel if mouse_mode else 1
    return Intent(
        ahead=axis("forward", "back"),
        right=axis("right", "left"),
        up=axis("up", "down"),
        jump="jump" in held,
        crouch="crouch" in held,
        turn=axis("turnRight", "turnLeft") * _KEY_TURN * dt + mouse_x * degrees_per_pixel,
        look=axis("lookUp", "lookDown") * _KEY_TURN * dt - mouse_y * degrees_per_pixel,
        zoom=key_zoom * wheel_zoom,
        drag=input.mouse_motion if is_dragging else (0, 0),
        pressed=frozenset(action for key, action in keys.items() if input.pressed(key)),
    )
