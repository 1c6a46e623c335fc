"""A flooded laboratory. Arrows or WASD move and swim, space jumps, down dives or drops through a catwalk."""

from .game import Game

TITLE = "The flooded laboratory"
SIZE = 480, 270

__all__ = ["SIZE", "TITLE", "Game"]
