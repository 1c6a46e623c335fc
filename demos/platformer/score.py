"""What the diver carries from room to room."""

from dataclasses import dataclass

HEARTS = 3


@dataclass
class Score:
    """One game's tally, which the HUD and the ending show."""

    hearts: int = HEARTS
    valves: int = 0
    mishaps: int = 0  # times sent back to a checkpoint
    seconds: float = 0.0
