"""The renderer: it loads things, opens frames, and holds the picture."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

import moderngl
import numpy as np

from renderer.api.canvas import Canvas
from renderer.api.fonts import FontMethods
from renderer.api.frame import Entity, Frame
from renderer.api.levels import LevelMethods
from renderer.api.pictures import PictureMethods
from renderer.api.sounds import SoundMethods
from renderer.api.surface import DrawingSurface, RendererState
from renderer.base import checks
from renderer.base.camera import Camera, Projection
from renderer.base.checks import Array, Point
from renderer.base.color import Color
from renderer.base.errors import ArgumentError, RendererError, brief
from renderer.base.files import PathLike, Writable
from renderer.base.rect import Rect
from renderer.drawlist.stats import Stats
from renderer.engine.present import present
from renderer.formats.images import ImageSource, png_bytes, write_image
from renderer.gpu.context import borrowing, share_with_program
from renderer.gpu.device import Device
from renderer.resources.resource import Resource
from renderer.resources.shaders import Effect, Liquid, Material, Shader

if TYPE_CHECKING:
    from renderer.engine.inspector import Explanation, Hit, Inspector
    from renderer.features.models.loading import ModelLoader
    from renderer.features.models.model import Model
    from renderer.gpu.glsl.contracts import Family
    from renderer.resources.image import Image
    from renderer.resources.shader_loader import ShaderLoader
    from renderer.resources.states import State
    from renderer.sectors import World

Loaded = TypeVar("Loaded", bound=Shader)


class Renderer(PictureMethods, FontMethods, LevelMethods, SoundMethods):
    """Draws into an offscreen picture of `size`, in a GL context of its own or in `ctx`.

    Close it, or use it in a `with` block, to release all that it made. With `reload`, shaders, pictures, sheets,
    fonts, levels and sounds are read again when their files are saved.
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

    def load_model(
        self,
        source: PathLike | Array,
        *,
        colors: Array | None = None,
        texture: ImageSource | Image | None = None,
        uv: Array | None = None,
        smooth: bool = False,
    ) -> Model:
        """A `.raw` or `.obj` file, or faces in shape (N, 3, 3) or (N, 4, 3) with uint8 `colors` by face or corner.

        An OBJ file brings the pictures that its materials name, and warns of any that are missing. `texture` takes
        their place: it is an image, a canvas, or anything that `load_image` takes. With an array of faces it needs
        `uv`, each corner's fraction of the picture from its top left. `smooth` blends texels that are seen from near.
        """
        self._device.activate()
        return self._models.load(source, colors=colors, uv=uv, texture=texture, smooth=bool(smooth))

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
        """Collect calls in a `with` block, and draw them when it ends. If it raises, the last picture stays.

        `camera` chooses the part of the world that is seen; without one, positions are the picture's own pixels. `time`
        is the moment, in seconds, at which liquids, effects and animated tiles are shown. `clear` is the colour of the
        background, which is otherwise transparent.
        """
        self._device.between_frames("open a frame")
        self._reloader.catch_up()
        return self._frame(None if camera is None else Projection.of(camera, self.size), time, clear)

    def render(
        self, entities: Iterable[Entity], *, camera: Camera | None = None, time: float = 0.0, clear: Color | None = None
    ) -> None:
        """Draw a frame in which each entity's `render(frame)` is called. The keywords are those of `frame`."""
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

    @cached_property
    def _models(self) -> ModelLoader:
        from renderer.features.models.loading import ModelLoader
        from renderer.features.models.render import ModelPass

        return ModelLoader(self._device, self._state.context.shared(ModelPass), self._reloader)

    @contextmanager
    def _frame(self, projection: Projection | None, time: float, clear: Color | None) -> Iterator[Frame]:
        with borrowing:
            self._device.activate()
            with self._surface.frame(projection, time, clear) as frame:
                yield frame

    def _load_shader(self, kind: type[Loaded], family: Family, name_or_path: PathLike) -> Loaded:
        self._device.activate()
        return self._shaders.load(kind, family, name_or_path)

    def _inspector(self) -> Inspector:
        self._device.between_frames("inspect the last frame")
        return self._surface.inspector()
