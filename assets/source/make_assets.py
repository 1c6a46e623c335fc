"""Makes all of the bundled art and levels: `python assets/source/make_assets.py [FOLDER]`."""

import sys
from pathlib import Path

import backdrops
import laboratory
import sprites

if __name__ == "__main__":
    folder = (Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]) / "platformer"
    folder.mkdir(parents=True, exist_ok=True)
    for module in backdrops, laboratory, sprites:
        module.save_all(folder)
