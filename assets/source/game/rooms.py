"""The game's rooms, in the order of play."""

from pathlib import Path

from .cistern import cistern
from .furnace import furnace
from .gallery import gallery
from .pumps import pumps
from .surface import surface


def save_all(folder: Path) -> None:
    for lay_out in gallery, pumps, cistern, furnace, surface:
        lay_out().save(folder)
