"""Time in a room."""

from dataclasses import dataclass


@dataclass
class Clock:
    """Seconds since the room was entered. Unlike a frame's `time`, it stops while the game is paused."""

    seconds: float = 0.0
