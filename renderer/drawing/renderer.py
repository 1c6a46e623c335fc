"""The renderer: it loads things, opens frames, and holds the picture."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import Self

import moderngl
import numpy as np

from renderer import checks
from renderer.camera import Camera, Projection
from renderer.checks import Array, Point
from renderer.color import Color, premultiplied
from renderer.drawing.emitter import Emitter
from renderer.drawing.font import Font, grid_font, load_font
from renderer.drawing.frame import TOP, Entity, Frame
from renderer.drawing.image import Image, Texture, cut_checked
from renderer.drawing.inspector import Explanation, Hit, Inspector
from renderer.drawing.level import Level
from renderer.drawing.reloader import Reloader
from renderer.drawing.shaders import Liquid, Material
from renderer.drawing.sheet import Sheet
from renderer.drawing.stock import Stock
from renderer.drawing.tilemap import Tileset
from renderer.drawlist.calls import DrawList
from renderer.drawlist.rows import SCREEN
from renderer.drawlist.stats import Stats
from renderer.errors import ArgumentError, brief
from renderer.files import PathLike, as_path
from renderer.formats.images import ImageSource, Picture, read_pixels, source_name, write_image
from renderer.formats.level import MAX_TILE_NUMBER, TilesetData, TileSheet
from renderer.formats.level_files import read_levels
from renderer.formats.sheets import SheetData, read_sheet
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.gpu.program import Programs
from renderer.gpu.sampler import Sampler
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target
from renderer.gpu.user_program import LIQUID, MATERIAL, Contract, Look, ShaderFile
from renderer.passes.job import Job, Space, Tools
from renderer.passes.pipeline import Drawn, Pipeline
from renderer.passes.present import present
from renderer.rect import Rect


class Renderer:
    """Draws into an offscreen picture of `size`, in a GL context of its own or in `ctx`.

    Close it, or use it in a `with` block, to release all that it made. With `reload`, shaders, textures and
    images are read again when their files are saved.
    """

    def __init__(self, size: Point, *, ctx: moderngl.Context | None = None, reload: bool = False) -> None:
        pixels = checks.pixel_size("size", size)
        self._device = device = Device(ctx)
        try:
            device.check_size("the size", pixels)
        except ArgumentError:
            device.close()
            raise
        self._atlas = Atlas(device)
        self._tools = Tools(device, self._atlas, Programs(device), Stream(device), Target(device, pixels))
        self._pipeline = Pipeline(self._tools)
        self._calls = DrawList()
        self._stock = Stock(self._atlas)
        self._screen = Space(Projection.of(None, pixels), SCREEN)
        self._shader_numbers = itertools.count(1)
        self._drawing = False
        self._drawn: Drawn | None = None
        self._stats = Stats()
        self._reloader = Reloader(enabled=reload)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._reloader.close()
        self._device.close()

    @property
    def size(self) -> tuple[int, int]:
        return self._tools.target.size

    @property
    def ctx(self) -> moderngl.Context:
        """The moderngl context, made current."""
        self._device.activate()
        return self._device.ctx

    @property
    def texture(self) -> moderngl.Texture:
        """The picture on the GPU: premultiplied, top row first. `resize` replaces it."""
        return self._tools.target.textures[0]

    @property
    def stats(self) -> Stats:
        """The figures of the last frame."""
        return self._stats

    @property
    def reload_errors(self) -> list[str]:
        """Why saved files could not be reloaded. The last good version of each is still in use."""
        return self._reloader.errors

    def resize(self, size: Point) -> None:
        """Change the picture's size, which clears it."""
        pixels = checks.pixel_size("size", size)
        self._between_frames("resize")
        self._device.check_size("the size", pixels)
        if pixels != self.size:
            old, self._tools.target = self._tools.target, Target(self._device, pixels)
            old.release()
            self._screen = Space(Projection.of(None, pixels), SCREEN)
            self._drawn = None

    def load_image(self, source: ImageSource, *, smooth: bool = False) -> Image:
        """From a path, a Pillow image, or an (H, W, 4) uint8 array with straight alpha."""
        self._device.activate()
        image = Image._store(self._atlas, read_pixels(source), source_name(source), smooth)
        self._reloader.watch_picture(source, image._replace)
        return image

    def load_texture(self, source: ImageSource, *, repeat: bool = False, smooth: bool = False) -> Texture:
        self._device.activate()
        sampler = Sampler(self._device, read_pixels(source), repeat=repeat, smooth=smooth)
        self._reloader.watch_picture(source, sampler.replace)
        return Texture(sampler, source_name(source))

    def load_tileset(
        self, source: ImageSource, tile_size: int | Point, *, margin: int = 0, spacing: int = 0, smooth: bool = False
    ) -> Tileset:
        """Cut a sheet into tiles, numbered from 1 row by row."""
        self._device.activate()
        picture = Picture.of(read_pixels(source), source_name(source))
        rects = cut_checked(picture.name, picture.size, tile_size, margin, spacing, MAX_TILE_NUMBER)
        sheet = TileSheet(picture, np.arange(1, len(rects) + 1), rects, np.zeros((1, 2)), rects[:1, 2:])
        tileset = Tileset(self._atlas, TilesetData([sheet]), picture.name, smooth)
        tileset._fetch(1)  # the caller may change their array afterwards
        return tileset

    def load_level(self, path: PathLike, *, name: str | None = None, smooth: bool = False) -> Level:
        """A Tiled map; or from an LDtk project the level of that name, by default the first."""
        return self._load_levels(path, 0 if name is None else str(name), smooth)[0]

    def load_world(self, path: PathLike, *, smooth: bool = False) -> list[Level]:
        """Every level of an LDtk project. Draw each at its `world_position`."""
        return self._load_levels(path, None, smooth)

    def load_sheet(
        self,
        path: PathLike,
        frame_size: int | Point | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
    ) -> Sheet:
        """The JSON of Aseprite or TexturePacker; an animated GIF, WebP or PNG; or with `frame_size` a plain grid."""
        self._device.activate()
        if frame_size is not None:
            frames = self.load_image(path, smooth=smooth).split(frame_size, margin=margin, spacing=spacing)
            return Sheet(source_name(path), frames, SheetData())
        return Sheet._store(self._atlas, read_sheet(as_path("the sheet", path)), str(path), smooth)

    def load_font(
        self, path: PathLike | None = None, *, size: float = 16, antialias: bool = True, smooth: bool = False
    ) -> Font:
        """A TrueType or OpenType font at `size` pixels, by default Source Sans Pro; or a BMFont `.fnt` as it is."""
        self._device.activate()
        return load_font(self._atlas, path, size, antialias=antialias, smooth=smooth)

    def load_grid_font(
        self, source: ImageSource, cell_size: int | Point, characters: str, *, spacing: int | None = None
    ) -> Font:
        """A bitmap font whose cells hold `characters`, row by row.

        Each glyph takes up its whole cell; or with `spacing`, just its ink and that many pixels more.
        """
        self._device.activate()
        return grid_font(self._atlas, source, cell_size, characters, spacing)

    def load_liquid(self, name_or_path: PathLike) -> Liquid:
        """A built-in liquid by name, or a shader file."""
        return Liquid(self._compile(LIQUID, name_or_path), self._shader_numbers)

    def load_material(self, name_or_path: PathLike) -> Material:
        """A built-in material ("flash", "outline", "palette"), or a shader file."""
        return Material(self._compile(MATERIAL, name_or_path), self._shader_numbers)

    @contextmanager
    def frame(self, *, camera: Camera | None = None, time: float = 0.0, clear: Color | None = None) -> Iterator[Frame]:
        """Collect calls, and draw them when the block ends. If it raises, the last picture stays."""
        began = perf_counter()
        self._between_frames("open a frame")
        self._reloader.catch_up()
        job = Job(
            Space(self._screen.projection if camera is None else Projection.of(camera, self.size), 0),
            self._screen,
            checks.number("time", time),
            (0, 0, 0, 0) if clear is None else premultiplied(clear, "clear"),
        )
        self._calls.clear()
        self._drawn = None
        frame = self._open(self._calls, job, parallax=camera is not None)
        self._drawing = True
        try:
            yield frame
        finally:
            self._drawing = False
            frame._end()
        self._drawn = self._pipeline.run(job, self._calls, began)
        self._stats = self._drawn.stats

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

    def read(self) -> Array:
        """The picture as (H, W, 4) uint8: top row first, straight alpha."""
        self._between_frames("read the picture")
        return self._tools.target.read()

    def save(self, path: PathLike) -> None:
        """Write the picture, in the format that the suffix names."""
        write_image(self.read(), as_path("path", path))

    def present(self, framebuffer: moderngl.Framebuffer, *, viewport: Rect | Point | None = None) -> None:
        """Blend the picture over a framebuffer of the same context, the right way up for a window.

        It is stretched over `viewport` (x, y, width, height from the bottom left, as in GL), by default the
        framebuffer's own.
        """
        if not isinstance(framebuffer, moderngl.Framebuffer) or framebuffer.ctx is not self._device.ctx:
            raise ArgumentError(f"expected a framebuffer of this renderer's context, not {brief(framebuffer)}")
        self._between_frames("present the picture")
        area = framebuffer.viewport if viewport is None else viewport
        present(
            self._tools,
            framebuffer,
            Rect(*checks.point("viewport", area[:2]), *checks.pixel_size("viewport", area[2:])),
        )

    def _load_levels(self, path: PathLike, only: str | int | None, smooth: bool) -> list[Level]:
        self._device.activate()
        levels = read_levels(as_path("the level", path), only)
        tileset = Tileset(self._atlas, levels[0].tileset, levels[0].path.name, smooth)
        return [Level(data, tileset) for data in levels]

    def _open(self, calls: DrawList, job: Job, *, parallax: bool) -> Frame:
        screen = Frame(Emitter(calls, job, job.screen, self._stock, TOP), None, parallax=False)
        return Frame(Emitter(calls, job, job.world, self._stock, 0.0), screen, parallax=parallax)

    def _count_again(self, job: Job, entities: list[Entity]) -> list[int]:
        aside = Job(job.world, job.screen, job.time, job.clear)
        self._open(DrawList(), aside, parallax=job.world.projection is not job.screen.projection).render(entities)
        return aside.groups[-1][2]

    def _inspector(self) -> Inspector:
        self._between_frames("inspect the last frame")
        if self._drawn is None:
            raise ArgumentError("there is no frame to inspect: none has been finished since the last resize or error")
        return Inspector(
            self._pipeline, self._calls, self._drawn, self._atlas, partial(self._count_again, self._drawn.job)
        )

    def _compile(self, contract: Contract, name_or_path: PathLike) -> Look:
        self._device.activate()
        file = ShaderFile(self._device, contract, contract.locate(name_or_path))
        self._reloader.watch(file.files, file.reload)
        return Look(file)

    def _between_frames(self, action: str) -> None:
        self._device.activate()
        if self._drawing:
            raise ArgumentError(f"cannot {action} inside a frame: nothing is drawn until its `with` block ends")
