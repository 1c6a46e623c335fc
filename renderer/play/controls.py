"""The usual keys for a `Walker`."""

from typing import Protocol, TypedDict

_KEY_TURN, _MOUSE_TURN, _MOUSE_LOOK = 700, 1.6, 0.5  # `ang` a second; `ang` and `horiz` a pixel


class Keys(Protocol):
    @property
    def mouse_motion(self) -> tuple[float, float]: ...
    def held(self, *keys: str) -> bool: ...


class Steering(TypedDict):
    forward: float
    strafe: float
    turn: float
    look: float
    jump: bool
    crouch: bool


def first_person(dt: float, input: Keys) -> Steering:
    """For `walker.update(dt, **first_person(dt, input))`. WASD and the mouse, or the arrows; space; C or Ctrl."""
    across, down = input.mouse_motion
    return Steering(
        forward=input.held("w", "up") - input.held("s", "down"),
        strafe=input.held("d") - input.held("a"),
        turn=(input.held("right") - input.held("left")) * _KEY_TURN * dt + across * _MOUSE_TURN,
        look=(input.held("page_up") - input.held("page_down")) * 200 * dt - down * _MOUSE_LOOK,
        jump=input.held("space"),
        crouch=input.held("c", "ctrl"),
    )
