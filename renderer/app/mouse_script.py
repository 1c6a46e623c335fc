"""Where a key script puts the mouse pointer in each update."""

import bisect
from collections.abc import Iterable
from typing import NamedTuple

Position = tuple[float, float]


class MouseMove(NamedTuple):
    """The pointer sets off in the update `first`, and is at `target` in the update `arrival`."""

    first: int
    arrival: int
    place: int  # of its entry in the script
    target: Position
    is_click: bool


class MouseScript:
    """A later move takes over from wherever an earlier one has got to."""

    def __init__(self, moves: Iterable[MouseMove]) -> None:
        self._moves: list[MouseMove] = []
        self._origins: list[Position] = []
        for move in sorted(moves):  # so a drag starts from the click that it shares an update with
            self._origins.append(self.position(move.first) or (0.0, 0.0))
            self._moves.append(move)
        self._clicks = {move.first for move in self._moves if move.is_click}

    def position(self, update: int) -> Position | None:
        """Where the pointer is, or None before the first move."""
        count = bisect.bisect(self._moves, update, key=lambda move: move.first)
        if not count:
            return None
        move = self._moves[count - 1]
        if update >= move.arrival:
            return move.target
        x, y = self._origins[count - 1]
        fraction = (update - move.first) / (move.arrival - move.first)
        return x + (move.target[0] - x) * fraction, y + (move.target[1] - y) * fraction

    def motion(self, update: int) -> Position:
        """How far it has moved since the update before. Going to a click is no motion, or the click would drag."""
        now = self.position(update)
        if now is None or update in self._clicks:
            return 0.0, 0.0
        before = self.position(update - 1) or (0.0, 0.0)
        return now[0] - before[0], now[1] - before[1]
