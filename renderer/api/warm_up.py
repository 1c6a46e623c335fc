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
from renderer.base.checks import Point
from renderer.base.rect import Rect
from renderer.features.models.model import Model
from renderer.features.models.store import MODES
from renderer.features.text.font import Font
from renderer.features.tiles.tilemap import Tilemap
from renderer.resources.image import Image
from renderer.resources.resource import Resource
from renderer.resources.shaders import Effect, Liquid, Material
from renderer.resources.states import State
from renderer.sectors import Builder, World

if TYPE_CHECKING:
    from renderer.api.renderer import Renderer

LIGHTINGS = "any", "none", "all", "above"

_SIDE = 8
_CORNERS = [(0, 0), (_SIDE, 0), (0, _SIDE)]
_BACKDROP_DEPTH = -1
_LIGHTING_DEPTH = 2
_EFFECT_DEPTHS = 1.5, 3  # under the lighting, and over it
_ROOM_SIDE = 4096


def draw_warm_up_frames(
    r: "Renderer", loaded: list[Resource], *, lighting: str, velocity: bool, worlds: list[World]
) -> None:
    """`loaded` has the renderer's shaders, models and distance-field fonts. Its own picture is left alone."""
    white = np.full((_SIDE, _SIDE, 4), 255, np.uint8)
    r._state.context.linear_path.start()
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
        liquids = [each for each in loaded if isinstance(each, Liquid)]
        velocities = [(0, 0), (1, 0)] if velocity else [(0, 0)]
        drawings += [partial(_draw_liquid, images, *each) for each in product(liquids, velocities)]
        drawings += [
            partial(_draw_world, room, _unlike_models(loaded)) for world in worlds for room in _rooms_like(world)
        ]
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
    # Only distance-field fonts are listed, and they all share a variant.
    for font, material in product([each for each in loaded if isinstance(each, Font)][:1], [None, *materials]):
        calls.append(partial(f.text, font._inked_character(), (0, 0), font=font, material=material))
    # Sparks part them, or several would share a batch, and so one variant of their shader.
    for number, call in enumerate(calls):
        depth = number / len(calls)
        call(depth=depth)
        f.spark(_CORNERS[1], _CORNERS[2], depth=depth)
    for model in _one_of_each_kind([each for each in loaded if isinstance(each, Model)]):
        camera = Camera3D()
        camera.fit(model.bounds.mean(axis=0), model.radius or 1, (_SIDE, _SIDE))
        for smooth, mode in product((False, True), MODES):
            f.stage(camera, depth=0, smooth=smooth).model(model, mode=mode)


def _one_of_each_kind(models: list[Model]) -> list[Model]:
    """Models that between them need all the shaders that these do."""
    by_kind = {}
    for model in models:
        stored = model._stored
        for section in stored.sections:
            sides = section.texture.texture.size if section.texture else ()
            powers_of_two = tuple(side.bit_count() == 1 for side in sides)
            by_kind[stored.has_quads, section.has_alpha, section.opacity < 1, section.repeats, powers_of_two] = model
    return list(dict.fromkeys(by_kind.values()))


def _draw_liquid(images: list[Image], liquid: Liquid, velocity: Point, f: Frame) -> None:
    for depth, image in enumerate(images):
        f.mask(liquid, (0, 0), image=image, velocity=velocity, depth=depth)
    f.mask(liquid, (0, 0), size=_SIDE, below=1, velocity=velocity, depth=0.5)
    for solid in None, False:
        f.field(liquid, [[1]], cell_size=_SIDE, solid=solid, velocity=velocity, depth=0.5)
    if isinstance(liquid, Effect):
        for effect_depth in _EFFECT_DEPTHS:
            f.effect(liquid, depth=effect_depth)


def _rooms_like(world: World) -> list[World]:
    """Rooms with its art, whose starts see every kind of surface: one dry, and one floored with each of its liquids."""
    builder = Builder()
    middle = _ROOM_SIDE / 2
    floor = builder.room([(0, 0), (_ROOM_SIDE, 0), (_ROOM_SIDE, _ROOM_SIDE), (0, _ROOM_SIDE)])
    largest_tile = int(world.art.sizes.prod(axis=1).argmax())
    builder.sprite(largest_tile, (middle, middle), translucent=True)
    rooms = []
    for liquid in None, *dict.fromkeys(world.liquids.values()):
        room = builder.build(start=(middle / 2, middle))
        room.art = world.art
        room.liquids = {} if liquid is None else {floor: liquid}
        rooms.append(room)
    return rooms


def _unlike_models(loaded: list[Resource]) -> list[Model]:
    """One of each sort of model that needs shaders of its own."""
    by_sort = {}
    for model in (each for each in loaded if isinstance(each, Model)):
        sections = frozenset((bool(each.texture), each.has_alpha, each.opacity < 1) for each in model._stored.sections)
        by_sort[model.mode, model._stored.has_quads, sections] = model
    return list(by_sort.values())


def _draw_world(world: World, models: list[Model], f: Frame) -> None:
    for smooth, fog, standing in product((False, True), (None, "gray"), ([], models) if models else ([],)):
        view = f.world(world, world.start, smooth=smooth, fog=fog, depth=0)
        for model, tint in product(standing, ("white", "#ffffff80")):
            view.model(model, (_ROOM_SIDE / 2, _ROOM_SIDE / 2), scale=512 / (model.radius or 1), tint=tint)


def _draw_lights(f: Frame, *, above: float | None, cone: float) -> None:
    f.occluder(Rect(_SIDE / 2, 0, 1, _SIDE))
    for shadows in False, True:
        f.light((1, 1), _SIDE, cone=cone, shadows=shadows)
    f.lighting(depth=_LIGHTING_DEPTH, above=above)
