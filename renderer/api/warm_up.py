"""Small frames that use every shader that a game is likely to need.

They are really drawn, since a driver finishes compiling a program only at its first draw.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from renderer.api.frame import Frame
from renderer.base.camera3d import Camera3D
from renderer.base.rect import Rect
from renderer.features.models.model import Model
from renderer.features.models.store import MODES
from renderer.features.tiles.tilemap import Tilemap
from renderer.resources.image import Image
from renderer.resources.resource import Resource
from renderer.resources.shaders import Effect, Liquid, Material
from renderer.resources.states import State

if TYPE_CHECKING:
    from renderer.api.renderer import Renderer

LIGHTINGS = "any", "none", "all", "above"

_SIDE = 8
_CORNERS = [(0, 0), (_SIDE, 0), (0, _SIDE)]
_BACKDROP_DEPTH = -1
_LIGHTING_DEPTH = 2
_EFFECT_DEPTH = 3


def draw_warm_up_frames(r: "Renderer", loaded: list[Resource], lighting: str) -> None:
    """`loaded` has the renderer's shaders and models. Its own picture is left alone."""
    white = np.full((_SIDE, _SIDE, 4), 255, np.uint8)
    with ExitStack() as cleanup:
        # llvmpipe compiles anew for a texture whose side is, or is not, a power of two.
        canvas = r.make_canvas([64 if side.bit_count() == 1 else 100 for side in r.size])
        cleanup.callback(canvas.release)
        images = []
        tilemaps = []
        for smooth in False, True:
            images.append(r.load_image(white, smooth=smooth))
            cleanup.callback(images[-1].release)
            tileset = r.load_tileset(white, _SIDE, smooth=smooth)
            cleanup.callback(tileset.release)
            tilemaps.append(Tilemap(tileset, [[1]]))

        drawings = [partial(_draw_all_but_liquids, images, tilemaps, loaded)]
        drawings += [partial(_draw_liquid, images, each) for each in loaded if isinstance(each, Liquid)]
        ways = LIGHTINGS[1:] if lighting == "any" else [lighting]
        for draw, way, cone in product(drawings, ways, (360, 90)):
            with canvas.frame() as f:
                draw(f)
                if way != "none":
                    _draw_lights(f, above=_BACKDROP_DEPTH if way == "above" else None, cone=cone)
        for state in (each for each in loaded if isinstance(each, State)):
            twin = state.copy()
            cleanup.callback(twin.release)
            twin.disturb(twin.rect.center)
            twin._step_own()
        canvas.read()  # waits until all of it is drawn


def _draw_all_but_liquids(images: list[Image], tilemaps: list[Tilemap], loaded: list[Resource], f: Frame) -> None:
    materials = [each for each in loaded if isinstance(each, Material)]
    calls: list[Callable[..., None]] = [partial(f.tilemap, tilemap) for tilemap in tilemaps]
    calls.append(partial(f.circle, (0, 0), _SIDE, smooth=True))
    for image, material in product(images, [None, *materials]):
        calls.append(partial(f.sprite, image, (0, 0), material=material))
        for repeat in False, True:
            calls.append(partial(f.mesh, _CORNERS, [(0, 1, 2)], image=image, material=material, repeat=repeat))
    # Sparks part them, or several would share a batch, and so one variant of their shader.
    for number, call in enumerate(calls):
        depth = number / len(calls)
        call(depth=depth)
        f.spark(_CORNERS[1], _CORNERS[2], depth=depth)
    if model := next((each for each in loaded if isinstance(each, Model)), None):
        camera = Camera3D()
        camera.fit(model.bounds.mean(axis=0), model.radius or 1, (_SIDE, _SIDE))
        for smooth, mode in product((False, True), MODES):
            f.stage(camera, depth=0, smooth=smooth).model(model, mode=mode)


def _draw_liquid(images: list[Image], liquid: Liquid, f: Frame) -> None:
    for depth, image in enumerate(images):
        f.mask(liquid, (0, 0), image=image, depth=depth)
    f.mask(liquid, (0, 0), size=_SIDE, below=1, depth=0.5)
    for solid in None, False:
        f.field(liquid, [[1]], cell_size=_SIDE, solid=solid, depth=0.5)
    if isinstance(liquid, Effect):
        f.effect(liquid, depth=_EFFECT_DEPTH)


def _draw_lights(f: Frame, *, above: float | None, cone: float) -> None:
    f.occluder(Rect(_SIDE / 2, 0, 1, _SIDE))
    for shadows in False, True:
        f.light((1, 1), _SIDE, cone=cone, shadows=shadows)
    f.lighting(depth=_LIGHTING_DEPTH, above=above)
