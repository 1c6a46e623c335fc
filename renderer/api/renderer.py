"""The renderer: it loads things, opens frames, and holds the picture."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

import moderngl
import numpy as np

from renderer.api.canvas import Canvas
from renderer.api.frame import Entity, Frame
from renderer.api.sounds import SoundMethods
from renderer.api.surface import DrawingSurface, RendererState
from renderer.base import checks
from renderer.base.camera import Camera, Projection
from renderer.base.checks import Array, Point
from renderer.base.color import Color
from renderer.base.errors import ArgumentError, RendererError, brief
from renderer.base.files import PathLike, Writable, as_path, resolved
from renderer.base.rect import Rect
from renderer.drawlist.stats import Stats
from renderer.engine.present import present
from renderer.formats.images import (
    ImageSource,
    Picture,
    normal_source,
    png_bytes,
    read_pixels,
    source_name,
    write_image,
)
from renderer.gpu.context import borrowing, share_with_program
from renderer.gpu.device import Device
from renderer.gpu.sampler import Sampler
from renderer.resources.image import Image, cut_checked, store_image
from renderer.resources.resource import BorrowsContext, Resource
from renderer.resources.shaders import Effect, Liquid, Material, Shader
from renderer.resources.texture import Texture, read_texels

if TYPE_CHECKING:
    from renderer.engine.inspector import Explanation, Hit, Inspector
    from renderer.features.models.model import Model
    from renderer.features.sprites.sheet import Sheet
    from renderer.features.text.font import Font
    from renderer.features.tiles.level import Level
    from renderer.features.tiles.tilemap import Tileset
    from renderer.gpu.glsl.contracts import Family
    from renderer.resources.shader_loader import ShaderLoader
    from renderer.resources.states import State
    from renderer.sectors import World

Loaded = TypeVar("Loaded", bound=Shader)


class Renderer(BorrowsContext, SoundMethods):
    """Draws into an offscreen picture of `size`, in a GL context of its own or in `ctx`.

    Close it, or use it in a `with` block, to release all that it made. With `reload`, shaders, textures,
    images, tilesets and levels are read again when their files are saved.
    """

    @borrowing
    def __init__(self, size: Point, *, ctx: moderngl.Context | None = None, reload: bool = False) -> None:
        pixels = checks.pixel_size("size", size)
        self._device = device = Device(ctx)
        try:
            device.check_size("the size", pixels)
            self._state = RendererState(device, reload=reload)
            self._surface = DrawingSurface(self._state, pixels)
        except BaseException:
            device.close()
            raise
        if ctx is not None:
            share_with_program(ctx)
        self._atlas = self._state.context.atlas
        self._reloader = self._state.reloader
        device.picture_size = pixels

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        width, height = self.size
        return f"<Renderer {width}x{height}{', closed' if self._device.closed else ''}>"

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. Given None, as for a closed renderer, it shows the `repr` instead."""
        try:
            return png_bytes(self.read())
        except RendererError:
            return None

    def close(self) -> None:
        """Release all that it made and loaded. A second call does nothing."""
        self._close_sound()
        self._reloader.close()
        self._device.close()

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height, in pixels."""
        return self._surface.target.size

    @property
    def ctx(self) -> moderngl.Context:
        """The moderngl context, made current."""
        self._device.activate()
        share_with_program(self._device.ctx)
        return self._device.ctx

    @property
    def texture(self) -> moderngl.Texture:
        """The picture on the GPU: premultiplied, top row first. `resize` replaces it."""
        self._device.activate()
        share_with_program(self._device.ctx)
        return self._surface.target.texture

    @property
    def stats(self) -> Stats:
        """The figures of the last frame."""
        return self._surface.stats

    @property
    def reload_errors(self) -> list[str]:
        """Why saved files could not be reloaded. The last good version of each is still in use."""
        return self._reloader.errors

    def resize(self, size: Point) -> None:
        """Change the picture's size, which clears it."""
        pixels = checks.pixel_size("size", size)
        self._device.between_frames("resize")
        self._device.check_size("the size", pixels)
        self._surface.resize(pixels)
        self._device.picture_size = pixels

    def watch(self, files: list[Path], reload: Callable[[], object]) -> Callable[[], None]:
        """With `reload` on, call that between frames when one of these files is saved.

        The list is kept, so the function may change it. Its errors go to `reload_errors`. Call the result to stop.
        """
        if not isinstance(files, list) or not all(isinstance(each, Path) for each in files) or not callable(reload):
            raise ArgumentError(f"expected a list of Paths and a function, not {brief(files)} and {brief(reload)}")
        self._reloader.watch(files, reload)
        return partial(self._reloader.forget, files)

    def load_image(self, source: ImageSource, *, smooth: bool = False, normals: ImageSource | bool = False) -> Image:
        """From a path, a binary file object, a Pillow image, a pygame `Surface` or a uint8 array.

        An array is (H, W, 4) with straight alpha, (H, W, 3) or grey (H, W). A file object is left open.
        `normals` is its normal map, or true for the file beside it: hero_n.png for hero.png.
        """
        self._device.activate()
        bumps = normal_source(source, normals)
        pixels = read_pixels(source)
        normal_map = None if bumps is None else read_pixels(bumps)
        image = store_image(self._atlas, pixels, source_name(source), smooth=smooth, normals=normal_map)
        self._watch_pictures(image, [(source, pixels), (bumps, normal_map)], image._reload)
        return image

    def load_texture(
        self,
        source: ImageSource,
        *,
        repeat: bool = False,
        smooth: bool = False,
        data: bool = False,
        mipmaps: bool = False,
    ) -> Texture:
        """A picture for a shader's `sampler2D`, from the same sources as an image. `repeat` tiles it without end.

        With `data` its values are kept as they are, and not premultiplied; an array may then be of floats too.
        """
        self._device.activate()
        texels = read_texels(source, data=data)
        sampler = Sampler(self._device, texels, repeat=repeat, smooth=smooth, data=data, mipmaps=mipmaps)
        texture = Texture(sampler, source_name(source))
        self._watch_pictures(texture, [(source, texels)], sampler.replace)
        return texture

    def load_tileset(
        self,
        source: ImageSource,
        tile_size: int | Point,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
        normals: ImageSource | bool = False,
    ) -> Tileset:
        """Cut a sheet into tiles, numbered from 1 row by row."""
        from renderer.features.tiles.tilemap import Tileset
        from renderer.formats.level import MAX_TILE_NUMBER, TilesetData, TileSheet

        self._device.activate()

        def cut(pixels: Array, normal_map: Array | None = None) -> Tileset:
            picture = Picture.of(pixels, source_name(source))
            rects = cut_checked(picture.name, picture.size, tile_size, margin, spacing, MAX_TILE_NUMBER)
            sheet = TileSheet(picture, np.arange(1, len(rects) + 1), rects, np.zeros((1, 2)), rects[:1, 2:])
            made = Tileset(self._atlas, TilesetData([sheet]), picture.name, smooth, lambda _: normal_map)
            made._fetch(1)  # the caller may change their array afterwards
            normal_map = None  # it is on the GPU now, so the tileset need not keep it
            return made

        bumps = normal_source(source, normals)
        pixels = read_pixels(source)
        normal_map = None if bumps is None else read_pixels(bumps)
        tileset = cut(pixels, normal_map)
        self._watch_pictures(tileset, [(source, pixels), (bumps, normal_map)], lambda *new: tileset._reload(cut(*new)))
        return tileset

    def load_level(
        self, path: PathLike, *, name: str | None = None, smooth: bool = False, normals: bool = False
    ) -> Level:
        """A Tiled map; or from an LDtk project the level of that name, by default the first.

        With `normals`, each of its pictures that has a normal map beside it uses that.
        """
        return self._load_levels(path, 0 if name is None else str(name), smooth, normals)[0]

    def load_levels(self, path: PathLike, *, smooth: bool = False, normals: bool = False) -> list[Level]:
        """Every level of an LDtk project. Draw each at its `world_position`."""
        return self._load_levels(path, None, smooth, normals)

    def load_sheet(
        self,
        path: ImageSource,
        frame_size: int | Point | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
        normals: bool = False,
    ) -> Sheet:
        """The JSON of Aseprite or TexturePacker; an animated GIF, WebP or PNG; or with `frame_size` a plain grid.

        The first two are paths. A grid may come from anything that `load_image` takes.
        """
        from renderer.features.sprites.sheet import Sheet
        from renderer.formats.sheets import SheetData, read_sheet

        self._device.activate()
        if frame_size is not None:
            whole = self.load_image(path, smooth=smooth, normals=normals)
            return Sheet(whole.name, whole.split(frame_size, margin=margin, spacing=spacing), SheetData(), [whole])
        file = as_path("the sheet", path)
        return Sheet._store(
            self._atlas, read_sheet(file), str(path), smooth, read_sheet(file, normals=True) if normals else None
        )

    def load_font(
        self, path: PathLike | None = None, *, size: float = 16, antialias: bool = True, smooth: bool = False
    ) -> Font:
        """A TrueType or OpenType font at `size` pixels, by default Source Sans Pro; or a BMFont `.fnt` as it is."""
        from renderer.features.text.font import load_font

        self._device.activate()
        return load_font(self._atlas, path, size=size, antialias=antialias, smooth=smooth)

    def load_grid_font(
        self, source: ImageSource, cell_size: int | Point, characters: str, *, spacing: int | None = None
    ) -> Font:
        """A bitmap font whose cells hold `characters`, row by row.

        Each glyph takes up its whole cell; or with `spacing`, just its ink and that many pixels more.
        """
        from renderer.features.text.font import grid_font

        self._device.activate()
        return grid_font(self._atlas, source, cell_size, characters, spacing)

    def load_liquid(self, name_or_path: PathLike) -> Liquid:
        """A built-in liquid by name, or a shader file."""
        from renderer.gpu.glsl.contracts import LIQUIDS

        return self._load_shader(Liquid, LIQUIDS, name_or_path)

    def load_effect(self, name_or_path: PathLike) -> Effect:
        """A built-in effect by name, or a shader file, which is written as a liquid's is."""
        from renderer.gpu.glsl.contracts import EFFECTS

        return self._load_shader(Effect, EFFECTS, name_or_path)

    def load_material(self, name_or_path: PathLike) -> Material:
        """A built-in material ("flash", "outline", "palette"), or a shader file."""
        from renderer.gpu.glsl.contracts import MATERIALS

        return self._load_shader(Material, MATERIALS, name_or_path)

    def load_state(self, name_or_path: PathLike, rect: Rect | Point, *, cell: float = 1) -> State:
        """A built-in state ("ripples", "dye") or a shader file, with cells of side `cell` over `rect` in the world."""
        self._device.activate()
        return self._shaders.load_state(name_or_path, checks.rect("rect", rect), checks.number("cell", cell, 1e-6))

    def load_model(self, source: PathLike | Array, *, colors: Array | None = None) -> Model:
        """A `.raw` or `.obj` file, or faces in shape (N, 3, 3) or (N, 4, 3) with uint8 `colors` by face or corner."""
        from renderer.features.models.model import Model
        from renderer.features.models.render import ModelPass
        from renderer.formats.models import read_model
        from renderer.formats.models.model_data import model_from_arrays

        self._device.activate()
        store = self._state.context.shared(ModelPass).store
        if not isinstance(source, str | os.PathLike):
            return Model(self._device, store, model_from_arrays(source, colors), "the model")
        if colors is not None:
            raise ArgumentError("colors go with an array of faces; tint a model that comes from a file")
        return Model(self._device, store, read_model(as_path("the model", source)), str(source))

    def make_canvas(self, size: Point, *, smooth: bool = False, glide: bool = False) -> Canvas:
        """An image to draw frames into. With `glide`, `f.canvas` scrolls it by fractions of its own pixels."""
        self._device.activate()
        return Canvas(self._state, checks.pixel_size("size", size), smooth=smooth, glide=glide)

    def warm_up(self, *, lighting: str = "any", velocity: bool = True, worlds: Iterable[World] = ()) -> None:
        """Compile now what would be compiled at its first use, so that no frame in play waits for the driver.

        Call it after loading. It covers the loaded liquids, effects, materials, states and models, and the given Build
        `worlds`. It is up to three times as quick if told the game's `lighting`: "none", "all", or "above" for
        `Frame.lighting(above=...)`. `velocity=False` saves more, in a game that gives no liquid a velocity.
        """
        from renderer.api.warm_up import LIGHTINGS, draw_warm_up_frames
        from renderer.sectors import World

        checks.choice("lighting", lighting, LIGHTINGS)
        listed = list(worlds) if isinstance(worlds, Iterable) else None
        if listed is None or not all(isinstance(each, World) for each in listed):
            raise ArgumentError(f"worlds must be a list of Worlds, not {brief(worlds)}")
        self._device.between_frames("warm up")
        loaded = [each for each in self._device.shaders_and_models if isinstance(each, Resource) and each._usable_on]
        draw_warm_up_frames(self, loaded, lighting=lighting, velocity=velocity, worlds=listed)

    def frame(
        self, *, camera: Camera | None = None, time: float = 0.0, clear: Color | None = None
    ) -> AbstractContextManager[Frame]:
        """Collect calls, and draw them when the block ends. If it raises, the last picture stays."""
        self._device.between_frames("open a frame")
        self._reloader.catch_up()
        return self._frame(None if camera is None else Projection.of(camera, self.size), time, clear)

    def render(
        self, entities: Iterable[Entity], *, camera: Camera | None = None, time: float = 0.0, clear: Color | None = None
    ) -> None:
        """Draw a frame in which each entity's `render(frame)` is called."""
        with self.frame(camera=camera, time=time, clear=clear) as frame:
            frame.render(entities)

    def explain(self) -> Explanation:
        """The last frame's batches in order, with the reason that each was flushed. Print it, or use it as a list."""
        return self._inspector().explain()

    def pick(self, pixel: Point) -> list[Hit]:
        """The calls of the last frame that painted this screen pixel, top first."""
        return self._inspector().pick(pixel)

    def read(self, out: Array | None = None, *, rgb: bool = False) -> Array:
        """The picture as (H, W, 4) uint8: top row first, straight alpha. With `rgb`, only its first three channels.

        Given `out`, a uint8 array in either shape, it fills and returns that in place of a new one.
        """
        self._device.between_frames("read the picture")
        target = self._surface.target
        width, height = target.size
        if out is None:
            out = np.empty((height, width, 3 if rgb else 4), np.uint8)
        else:
            checks.writable_bytes("out", out, [(height, width, 3)] if rgb else [(height, width, 4), (height, width, 3)])
        target.read_into(out)
        return out

    def save(self, path: PathLike | Writable) -> None:
        """Write the picture, in the format that the suffix names.

        `path` may be a binary file object, which is left open. It gets a PNG unless its `name` says otherwise.
        """
        write_image(self.read(), path)

    def present(self, framebuffer: moderngl.Framebuffer, *, viewport: Rect | Point | None = None) -> None:
        """Blend the picture over a framebuffer of the same context, the right way up for a window.

        It is stretched over `viewport` (x, y, width, height from the bottom left, as in GL), by default the
        framebuffer's own.
        """
        if not isinstance(framebuffer, moderngl.Framebuffer) or framebuffer.ctx is not self._device.ctx:
            raise ArgumentError(f"expected a framebuffer of this renderer's context, not {brief(framebuffer)}")
        self._device.between_frames("present the picture")
        area = framebuffer.viewport if viewport is None else viewport
        x, y = map(int, checks.point("viewport", area[:2]))
        width, height = checks.pixel_size("viewport", area[2:])
        present(self._state.context, self._surface.target, framebuffer, (x, y, width, height))

    @cached_property
    def _shaders(self) -> ShaderLoader:
        from renderer.resources.shader_loader import ShaderLoader

        return ShaderLoader(self._device, self._reloader)

    @contextmanager
    def _frame(self, projection: Projection | None, time: float, clear: Color | None) -> Iterator[Frame]:
        with borrowing:
            self._device.activate()
            with self._surface.frame(projection, time, clear) as frame:
                yield frame

    def _load_levels(self, path: PathLike, only: str | int | None, smooth: bool, normals: bool) -> list[Level]:
        from renderer.features.tiles.level_loader import LevelLoader

        self._device.activate()
        loader = LevelLoader(self._atlas, as_path("the level", path), only, smooth=smooth, normals=normals)
        return loader.load(self._reloader)

    def _load_shader(self, kind: type[Loaded], family: Family, name_or_path: PathLike) -> Loaded:
        self._device.activate()
        return self._shaders.load(kind, family, name_or_path)

    def _watch_pictures(
        self, loaded: Resource, pictures: list[tuple[ImageSource | None, Array | None]], replace: Callable[..., object]
    ) -> None:
        """Each is a source and the pixels that it gave. When one is saved, call `replace` with the pixels of each."""
        if not self._reloader.enabled:
            return
        # A reload must survive a change of folder, and the closing of a file object.
        sources = [
            Path(source).absolute() if isinstance(source, str | os.PathLike) else pixels
            for source, pixels in pictures
            if pixels is not None
        ]
        if files := [resolved(each) for each in sources if isinstance(each, Path)]:
            loaded._on_release(self.watch(files, lambda: replace(*map(read_pixels, sources))))

    def _inspector(self) -> Inspector:
        self._device.between_frames("inspect the last frame")
        return self._surface.inspector()
