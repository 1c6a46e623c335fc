"""Brineworks: climb out of a flooded laboratory.

Arrows or WASD move, climb and swim, space jumps, down dives or drops through a catwalk, and Enter pauses. On a gamepad,
the stick or D-pad, A, and Start.

To build on it, copy this folder as `mygame`, and play that with `rn.run(mygame.Game, size=mygame.SIZE)`. Start reading
at `game.py`, and then `room.py`.
"""

from .art import SIZE
from .game import Game

TITLE = "Brineworks"

__all__ = ["SIZE", "TITLE", "Game"]
