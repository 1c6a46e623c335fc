"""Lights and effects, over a screen of tiles with platforms that cast shadows."""

import tempfile
from pathlib import Path

import numpy as np
from harness import SIZE, our_frames

import renderer as rn


def _room(r):
    rng = np.random.default_rng(0)
    tiles = r.load_tileset(rng.integers(256, size=(16, 64, 3), dtype=np.uint8), 16)
    solid = np.zeros((45, 80), int)
    for row, column, length in rng.integers((0, 0, 2), (45, 76, 9), (90, 3)):
        solid[row, column : column + length] = 1
    return rn.Tilemap(tiles, rng.integers(2, 5, solid.shape)), rn.Tilemap(tiles, solid), rng


def plain(_):
    """Tiles, sprites and water, with no lights or effects."""
    r = rn.Renderer(SIZE)
    wall, ground, rng = _room(r)
    image, water, places = ground.tileset.image(1), r.load_liquid("water"), (rng.random((300, 2)) * SIZE).tolist()

    def frame():
        with r.frame(camera=rn.Camera((640, 360))) as f:
            f.tilemap(wall)
            f.tilemap(ground)
            for place in places:
                f.sprite(image, place, depth=1)
            f.mask(water, (100, 600), size=(200, 60), depth=2)

    return our_frames(r, frame)


def lights(count):
    """All are wholly on screen."""
    r = rn.Renderer(SIZE)
    wall, ground, rng = _room(r)
    places = rng.uniform(100, np.subtract(SIZE, 100), (count, 2))

    def frame():
        with r.frame() as f:
            f.tilemap(wall)
            f.tilemap(ground)
            f.occluder(ground)
            f.lights(places, 100)
            f.lighting("#202020")

    return our_frames(r, frame)


def passes(which):
    """Over a clear colour alone: bloom, or that many effects that only copy each pixel."""
    r = rn.Renderer(SIZE)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "copy.glsl").write_text("vec4 liquid(Liquid l) { return scene(l.position); }")
        effects = [r.load_effect("bloom")] if which == "bloom" else [r.load_effect(Path(folder, "copy.glsl"))] * which

    def frame():
        with r.frame(clear="#c0a060") as f:
            for effect in effects:
                f.effect(effect)

    return our_frames(r, frame)
