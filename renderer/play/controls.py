"""The usual keys for a `Walker`."""

from typing import Protocol, TypedDict

_KEY_TURN = 700  # `ang` a second
_KEY_LOOK = 200  # `horiz` a second
_MOUSE_TURN = 1.6  # `ang` a pixel
_MOUSE_LOOK = 0.5  # `horiz` a pixel


class HeldKeys(Protocol):
    """The part of `Input` that `first_person` reads."""

    @property
    def mouse_motion(self) -> tuple[float, float]:
        """How many pixels the mouse has moved in this step, to the right and down."""

    def held(self, *keys: str) -> bool:
        """Whether any of these keys is down."""


class Steering(TypedDict):
    """The keywords of `Walker.update`."""

    forward: float
    strafe: float
    turn: float
    look: float
    jump: bool
    crouch: bool


def first_person(dt: float, input: HeldKeys) -> Steering:
    """Steer a `Walker` with the usual keys: call `walker.update(dt, **first_person(dt, input))`.

    WASD walks and the mouse looks around. The arrows walk and turn, and Page Up and Page Down look up and down.
    Space jumps, and C or Ctrl crouches.
    """
    mouse_x, mouse_y = input.mouse_motion
    key_turn = input.held("right") - input.held("left")
    key_look = input.held("page_up") - input.held("page_down")
    return Steering(
        forward=input.held("w", "up") - input.held("s", "down"),
        strafe=input.held("d") - input.held("a"),
        turn=key_turn * _KEY_TURN * dt + mouse_x * _MOUSE_TURN,
        look=key_look * _KEY_LOOK * dt - mouse_y * _MOUSE_LOOK,
        jump=input.held("space"),
        crouch=input.held("c", "ctrl"),
    )
