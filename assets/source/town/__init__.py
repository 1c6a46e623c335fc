"""The art of the sectors demo: a canal town by night."""

from pathlib import Path

from . import figures, houses, props, surfaces


def save_all(folder: Path) -> None:
    for module in figures, houses, props, surfaces:
        module.save_all(folder)
