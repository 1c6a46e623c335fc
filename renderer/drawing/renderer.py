"""The renderer: it loads things, opens frames, and holds the picture."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Protocol, Self

import moderngl
import numpy as np

from renderer import checks
from renderer.camera import Camera, Projection
from renderer.checks import Array, Point
from renderer.color import Color, premultiplied
from renderer.drawing.emitter import Emitter
from renderer.drawing.frame import TOP, Frame
from renderer.drawing.image import Image, Texture, cut_checked
from renderer.drawing.level import Level
from renderer.drawing.shaders import Liquid, Material
from renderer.drawing.tilemap import Tileset
from renderer.drawlist.calls import DrawList
from renderer.drawlist.rows import SCREEN
from renderer.drawlist.stats import Stats
from renderer.errors import ArgumentError, brief
from renderer.files import PathLike, as_path
from renderer.formats.images import ImageSource, read_pixels, source_name, write_image
from renderer.formats.level import MAX_TILE_NUMBER, Picture, TilesetData, TileSheet
from renderer.formats.tiled import read_tiled
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.gpu.program import Programs
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target
from renderer.gpu.user_program import LIQUID, MATERIAL, Contract, Look, UserProgram
from renderer.passes.job import Job, Space, Tools
from renderer.passes.pipeline import Drawn, Pipeline
from renderer.passes.present import present
from renderer.rect import Rect


class Entity(Protocol):
    def render(self, frame: Frame, /) -> object: ...


class Renderer:
    """Draws into an offscreen picture of `size`, in a GL context of its own or in `ctx`.

    Close it, or use it in a `with` block, to release all that it made.
    """

    def __init__(self, size: Point, *, ctx: moderngl.Context | None = None) -> None:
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
        self._white = Image._store(self._atlas, np.full((1, 1, 4), 255, np.uint8), "white", smooth=False)
        self._screen = Space(Projection.of(None, pixels), SCREEN)
        self._shader_numbers = itertools.count(1)
        self._drawing = False
        self._drawn: Drawn | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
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
        return self._drawn.stats if self._drawn else Stats()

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
        return Image._store(self._atlas, read_pixels(source), source_name(source), smooth)

    def load_texture(self, source: ImageSource, *, repeat: bool = False, smooth: bool = False) -> Texture:
        self._device.activate()
        return Texture(self._device, read_pixels(source), source_name(source), repeat=repeat, smooth=smooth)

    def load_tileset(
        self, source: ImageSource, tile_size: int | Point, *, margin: int = 0, spacing: int = 0, smooth: bool = False
    ) -> Tileset:
        """Cut a sheet into tiles, numbered from 1 row by row."""
        self._device.activate()
        picture = Picture(source_name(source), read_pixels(source))
        height, width = picture.pixels.shape[:2]
        rects = cut_checked(picture.name, (width, height), tile_size, margin, spacing, MAX_TILE_NUMBER)
        sheet = TileSheet(picture, np.arange(1, len(rects) + 1), rects, np.zeros((1, 2)), rects[:1, 2:])
        return Tileset(self._atlas, TilesetData([sheet]), picture.name, smooth)

    def load_level(self, path: PathLike, *, smooth: bool = False) -> Level:
        """A Tiled map, in XML or JSON."""
        self._device.activate()
        return Level(self._atlas, read_tiled(as_path("the level", path)), smooth)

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
        job = Job(
            Space(self._screen.projection if camera is None else Projection.of(camera, self.size), 0),
            self._screen,
            checks.number("time", time),
            (0, 0, 0, 0) if clear is None else premultiplied(clear, "clear"),
        )
        self._calls.clear()
        screen = Frame(Emitter(self._calls, job, job.screen, self._white, TOP), None, parallax=False)
        frame = Frame(Emitter(self._calls, job, job.world, self._white, 0.0), screen, parallax=camera is not None)
        self._drawing = True
        try:
            yield frame
        finally:
            self._drawing = False
            frame._end()
        self._drawn = self._pipeline.run(job, self._calls, began)

    def render(
        self, entities: Iterable[Entity], *, camera: Camera | None = None, time: float = 0.0, clear: Color | None = None
    ) -> None:
        """Draw a frame in which each entity's `render(frame)` is called."""
        if not isinstance(entities, Iterable):
            raise ArgumentError(f"entities must be a list of things with render(frame), not {brief(entities)}")
        with self.frame(camera=camera, time=time, clear=clear) as frame:
            entity = None
            try:
                for entity in entities:
                    entity.render(frame)
            except AttributeError as error:
                if error.name == "render" and error.obj is entity:
                    raise ArgumentError(f"the entity {brief(entity)} has no render(frame) method") from None
                raise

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

    def _compile(self, contract: Contract, name_or_path: PathLike) -> Look:
        self._device.activate()
        return Look(UserProgram(self._device, contract, contract.locate(name_or_path)))

    def _between_frames(self, action: str) -> None:
        self._device.activate()
        if self._drawing:
            raise ArgumentError(f"cannot {action} inside a frame: nothing is drawn until its `with` block ends")
