"""What real games and tests draw. These run on the release too, so they use only what it has, and its art."""

import importlib
import itertools
import os
import sys
from pathlib import Path
from time import perf_counter

import numpy as np
from harness import RELEASE_FOLDER, peer_frames

_LAYER_SHARES = 1, 1, 0.5, 0.3, 0.1, 0.05, 0.02, 0.02  # of the cells that have a tile
_STEPS_AT_A_PLACE = 23
_PLACES = 11  # in the game, seven seconds apart


def _art(name):
    return Path(os.environ[RELEASE_FOLDER], "assets/platformer", name)


def _small_scene():
    rng = np.random.default_rng(0)
    return rng.integers(1, 6, (40, 40)), (rng.random((50, 2)) * 84).tolist()


def _layers():
    rng = np.random.default_rng(0)
    return [rng.integers(1, 6, (60, 400)) * (rng.random((60, 400)) < share) for share in _LAYER_SHARES]


def _scrolling():
    """Each layer's offset, frame after frame. The first has parallax."""
    for left in itertools.cycle(range(80, 5000, 3)):
        yield [left // 2] + [left] * (len(_LAYER_SHARES) - 1)


def small(_):
    """84x84, a tilemap and 50 sprites, read back."""
    import renderer as rn

    r = rn.Renderer((84, 84))
    cells, places = _small_scene()
    ground = rn.Tilemap(r.load_tileset(_art("tiles.png"), 16), cells)
    hero = r.load_image(_art("coil.png"))

    def frame():
        with r.frame(clear="black") as f:
            f.tilemap(ground)
            for place in places:
                f.sprite(hero, place, depth=1)

    return peer_frames(frame, r.read)


def layers(_):
    """Eight tile layers scrolling at 640x360."""
    import renderer as rn

    r = rn.Renderer((640, 360))
    tiles = r.load_tileset(_art("tiles.png"), 16)
    maps = [rn.Tilemap(tiles, cells) for cells in _layers()]
    scrolling = _scrolling()

    def frame():
        with r.frame(camera=rn.Camera((next(scrolling)[1] + 320, 400), snap=True), clear="black") as f:
            for depth, each in enumerate(maps):
                f.tilemap(each, depth=depth, parallax=1 if depth else 0.5)

    return peer_frames(frame, r.ctx.finish)


def _pygame_tiles(size):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame

    screen = pygame.display.set_mode(size)
    sheet = pygame.image.load(_art("tiles.png")).convert_alpha()
    return pygame, screen, [None] + [sheet.subsurface(16 * number, 0, 16, 16) for number in range(5)]


def _blit_cells(screen, tiles, cells, left, top):
    width, height = screen.get_size()
    seen = cells[top // 16 : (top + height) // 16 + 1, left // 16 : (left + width) // 16 + 1]
    rows, columns = seen.nonzero()
    places = zip((columns * 16 - left % 16).tolist(), (rows * 16 - top % 16).tolist(), strict=True)
    screen.fblits(zip(map(tiles.__getitem__, seen[rows, columns].tolist()), places, strict=True))


def pygame_small(_):
    pygame, screen, tiles = _pygame_tiles((84, 84))
    cells, places = _small_scene()
    hero = pygame.image.load(_art("coil.png")).convert_alpha()

    def frame():
        screen.fill("black")
        _blit_cells(screen, tiles, cells, 0, 0)
        screen.fblits([(hero, place) for place in places])

    return peer_frames(frame, lambda: pygame.image.tobytes(screen, "RGBA"))


def pygame_layers(_):
    _, screen, tiles = _pygame_tiles((640, 360))
    maps = _layers()
    scrolling = _scrolling()

    def frame():
        screen.fill("black")
        for cells, left in zip(maps, next(scrolling), strict=True):
            _blit_cells(screen, tiles, cells, left, 220)

    return peer_frames(frame, lambda: None)


def game(host_only):
    """The release's game at high detail. Each figure is the median step, with its frame, at the next of its places."""
    import moderngl

    import renderer as rn

    rn.ASSETS = Path(os.environ[RELEASE_FOLDER], "assets")
    sys.path.insert(0, os.environ[RELEASE_FOLDER])
    if host_only:
        moderngl.VertexArray.render = lambda *arguments, **keywords: None
    while True:
        with rn.Renderer((480, 270)) as r:
            played = importlib.import_module("demos.platformer").Game(r)
            now = 0
            for _ in range(_PLACES):
                times = []
                for seconds in [7] + [1 / 60] * _STEPS_AT_A_PLACE:
                    began = perf_counter()
                    rn.simulate(played, r, seconds=seconds, start=now)
                    r.ctx.finish()
                    times.append(perf_counter() - began)
                    now += seconds
                yield (np.median(times[3:]),) * 2
