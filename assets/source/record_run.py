"""Writes down the keys that the game presses when it plays itself: `python assets/source/record_run.py [FILE]`.

Run it after changing a room or the diver's movement. The tests replay the file.
"""

import sys
from itertools import groupby
from pathlib import Path

from renderer.demos.platformer import SIZE, Game  # type: ignore[import-not-found]  # joined on at run time

import renderer as rn

RATE = 60  # updates a second
MAX_SECONDS = 300
KEYS = "left", "right", "space", "up", "down"


def play(game: Game) -> list[set[str]]:
    """Let the game play itself to the ending, and return the keys held in each update."""
    held: list[set[str]] = []
    while not game.ending:
        if len(held) > RATE * MAX_SECONDS:
            sys.exit(f"the game is stuck in the {game.room.name}, at {game.room.hero.body.position}")
        game.update(1 / RATE, rn.Input())
        move, jump, up, down = game.controls
        states = move < 0, move > 0, jump, up, down
        held.append({key for key, is_held in zip(KEYS, states, strict=True) if is_held})
    return held


def record(game: Game) -> str:
    """The game's own run, as a line of KEY:START-STOP for each press."""
    held = play(game)
    presses = []
    for key in KEYS:
        start = 0
        for is_held, updates in groupby(key in keys for keys in held):
            stop = start + len(list(updates))
            if is_held:
                presses.append((start, stop, key))
            start = stop
    # A time rounds up to the next update, so each is written half an update early.
    lines = [f"{key}:{(start - 0.5) / RATE:.3f}-{(stop - 0.5) / RATE:.3f}\n" for start, stop, key in sorted(presses)]
    return "".join(lines)


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else rn.ASSETS / "platformer/game/run.keys"
    with rn.Renderer(SIZE) as renderer:
        path.write_text(record(Game(renderer)))
