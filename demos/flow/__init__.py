"""A cave to pour liquids in, dig and build. Left alone, it shows itself off."""

from .game import SIZE, Game

TITLE = "Flow"

__all__ = ["SIZE", "TITLE", "Game"]
