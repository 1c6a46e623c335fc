"""Brineworks: climb out of a flooded laboratory.

Arrows or WASD move, climb and swim, space jumps, down dives or drops through a catwalk, and Enter pauses. On a gamepad,
the stick or D-pad, A, and Start.
"""

from .art import SIZE
from .game import Game

TITLE = "Brineworks"

__all__ = ["SIZE", "TITLE", "Game"]
