"""What the player can do, and the keys that do it."""

from typing import NamedTuple

import renderer as rn

LEFT, RIGHT = ("left", "a", "pad_left"), ("right", "d", "pad_right")
UP, DOWN = ("up", "w", "pad_up"), ("down", "s", "pad_down")
JUMP = "space", "z", "pad_a", "pad_b"
PAUSE = "enter", "p", "pad_start"
ANY = *LEFT, *RIGHT, *UP, *DOWN, *JUMP, *PAUSE


class Controls(NamedTuple):
    move: int = 0
    jump: bool = False
    up: bool = False
    down: bool = False

    @staticmethod
    def read(input: rn.Input) -> "Controls":
        return Controls(input.held(*RIGHT) - input.held(*LEFT), input.held(*JUMP), input.held(*UP), input.held(*DOWN))
