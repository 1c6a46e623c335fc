"""Makes all of the bundled art and levels: `python assets/source/make_assets.py [FOLDER]`."""

import sys
from pathlib import Path

import backdrops
import cave
import cloister
import halls
import hills
import laboratory
import models
import overhead
import paint
import sprites
import textures
import town
import tutorial
import valley_models
import valley_pictures
from game import atlas, basin, plumbing, rooms, sounds, vistas

MODULES_BY_FOLDER = {
    "platformer": (backdrops, laboratory, sprites),
    "platformer/game": (atlas, plumbing, rooms, sounds, vistas),
    "hills": (hills,),
    "liquids": (basin, cave, halls, overhead),
    "sectors": (textures,),
    "cloister": (cloister,),  # it reads the textures, so it follows them
    "town": (town,),
    "models": (models,),
    "tutorial": (tutorial,),  # it copies the game's sprites, so it follows them
    "valley": (valley_models, valley_pictures),
}

if __name__ == "__main__":
    assets = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]
    if sys.argv[1:]:  # a copy to compare with, which is not shipped
        paint.png_options = {"compress_level": 1}
    for name, modules in MODULES_BY_FOLDER.items():
        (assets / name).mkdir(parents=True, exist_ok=True)
        for module in modules:
            module.save_all(assets / name)
