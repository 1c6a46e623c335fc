"""A canal town by night, whose clockwork robots have run wild. Left alone, it takes a tour.

WASD and the mouse walk, a click or F shoots, space jumps, C crouches, and Tab shows the map.

Start at `game.py`. A place on the plan is a complex number, x + yj, wherever there is arithmetic to do.
"""

from .game import Game

TITLE = "Sectors"
SIZE = 640, 360

__all__ = ["SIZE", "TITLE", "Game"]
