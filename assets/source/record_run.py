"""Writes down the keys that the game presses when it plays itself: `python assets/source/record_run.py [FILE]`.

Run it after changing a room or the diver's movement. The tests replay the file.
"""

import sys
from itertools import groupby
from pathlib import Path

from renderer.demos.platformer import SIZE, Game  # type: ignore[import-not-found]  # joined on at run time

import renderer as rn

RATE, LONGEST = 60, 300  # updates a second, and seconds


def record(game: Game) -> str:
    held: list[set[str]] = []
    while not game.ending:
        if len(held) > RATE * LONGEST:
            sys.exit(f"the game is stuck in the {game.room.name}, at {game.room.hero.body.position}")
        game.update(1 / RATE, rn.Input())
        move, jump, up, down = game.controls
        keys = {"left": move < 0, "right": move > 0, "space": jump, "up": up, "down": down}
        held.append({key for key, is_held in keys.items() if is_held})
    spans = []
    for key in keys:
        for is_held, run in groupby(range(len(held)), key=[key in each for each in held].__getitem__):
            if is_held:
                updates = list(run)
                spans.append((updates[0], updates[-1] + 1, key))
    # A time rounds up to the next update, so each is written half an update early.
    return "".join(
        f"{key}:{(first - 0.5) / RATE:.3f}-{(stop - 0.5) / RATE:.3f}\n" for first, stop, key in sorted(spans)
    )


if __name__ == "__main__":
    with rn.Renderer(SIZE) as renderer:
        Path(sys.argv[1] if sys.argv[1:] else rn.ASSETS / "platformer/game/run.keys").write_text(record(Game(renderer)))
