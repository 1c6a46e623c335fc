"""What the player can do, and the keys that do it."""

from typing import NamedTuple

import renderer as rn

LEFT = "left", "a", "pad_left"
RIGHT = "right", "d", "pad_right"
UP = "up", "w", "pad_up"
DOWN = "down", "s", "pad_down"
JUMP = "space", "z", "pad_a", "pad_b"
PAUSE = "enter", "p", "pad_start"
ANY = *LEFT, *RIGHT, *UP, *DOWN, *JUMP, *PAUSE


class Controls(NamedTuple):
    """What the diver is told to do in one update, by the player or by the autopilot."""

    move: int = 0  # -1 is left, and 1 is right
    jump: bool = False
    up: bool = False
    down: bool = False

    @staticmethod
    def read(input: rn.Input) -> "Controls":
        move = input.held(*RIGHT) - input.held(*LEFT)
        return Controls(move=move, jump=input.held(*JUMP), up=input.held(*UP), down=input.held(*DOWN))
