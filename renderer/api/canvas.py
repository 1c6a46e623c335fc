"""Images that frames are drawn into."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import moderngl
import numpy as np

from renderer.api.frame import Entity, Frame
from renderer.api.surface import DrawingSurface, RendererState
from renderer.base import checks
from renderer.base.camera import Camera, Projection
from renderer.base.checks import Point
from renderer.base.color import Color
from renderer.base.files import PathLike, Writable
from renderer.drawlist.rows import SMOOTH
from renderer.drawlist.stats import Stats
from renderer.formats.images import check_size, unpremultiply, write_image
from renderer.gpu.atlas import Allocation
from renderer.gpu.atlas_sampler import AtlasSampler
from renderer.gpu.context import borrowing
from renderer.resources.image import SlidingImage


class Canvas(SlidingImage):
    """An image like any other, whose pixels are its last frame. Made by `Renderer.make_canvas`.

    Each frame is copied into the atlas on the GPU, so a canvas batches with other sprites, and can show itself.
    """

    __slots__ = ("_buffer", "_glides", "_sampler", "_state", "_surface", "_writes_seen")
    _buffer: moderngl.Buffer
    _surface: DrawingSurface
    _writes_seen: int

    def __init__(self, state: RendererState, size: tuple[int, int], *, smooth: bool, glide: bool) -> None:
        self._state = state
        self._glides = bool(glide)
        allocation, surface, buffer = self._allocate(size)
        place = allocation.place.part(0, 0, *size)
        super().__init__(state.context.atlas, allocation, place, "canvas", SMOOTH if smooth else 0)
        self._start_blank(surface, buffer)
        self._sampler = AtlasSampler(self._atlas, allocation, size, smooth=smooth)
        self._on_release(self._free_picture)
        self._on_release(self._sampler.release)

    @property
    def stats(self) -> Stats:
        """The figures of its last frame."""
        return self._surface.stats

    @contextmanager
    def frame(
        self, *, camera: Camera | None = None, time: float | None = None, clear: Color | None = None, keep: bool = False
    ) -> Iterator[Frame]:
        """Collect calls, and draw them into the canvas when the block ends. With `keep`, over what it holds.

        It may be opened inside another frame, whose time it then takes by default.
        """
        with borrowing:
            self._activate()
            projection, slid = self._projection(camera)
            allocation = self._allocation
            target = self._surface.target
            with self._surface.frame(projection, self._state.time if time is None else time, clear, keep=keep) as frame:
                yield frame
                if keep and allocation.writes != self._writes_seen:  # `write` changes only the atlas
                    self._atlas.copy_to(allocation.place, target)
                self._writes_seen = -1  # should the drawing fail, the target no longer matches the atlas
            with self._device.drawing_to(target.framebuffer):
                self._device.finish_before_reading()
                target.framebuffer.read_into(self._buffer, components=4)
                self._atlas.write(allocation.place, self._buffer)
            allocation.writes += 1
            self._writes_seen = allocation.writes
            self._slid = slid

    def render(
        self,
        entities: Iterable[Entity],
        *,
        camera: Camera | None = None,
        time: float | None = None,
        clear: Color | None = None,
        keep: bool = False,
    ) -> None:
        """Draw a frame in which each entity's `render(frame)` is called."""
        with self.frame(camera=camera, time=time, clear=clear, keep=keep) as frame:
            frame.render(entities)

    def save(self, path: PathLike | Writable) -> None:
        """Write its pixels to a path or a binary file object, as `Renderer.save` does."""
        write_image(unpremultiply(self.read()), path)

    def resize(self, size: Point) -> None:
        """Change its size, between frames. That clears it, and releases the regions that were cut from it."""
        pixels = checks.pixel_size("size", size)
        self._activate()
        self._device.between_frames("resize a canvas")
        if pixels == self.size:
            return
        allocation, surface, buffer = self._allocate(pixels)
        self._device.last_frame = None
        self._allocation.users.discard(self)
        self._free_picture()
        self._move_to(allocation, allocation.place.part(0, 0, *pixels))
        self._start_blank(surface, buffer)
        self._sampler.follow(allocation, pixels)

    def _texture_source(self) -> AtlasSampler:
        return self._sampler

    def _allocate(self, size: tuple[int, int]) -> tuple[Allocation, DrawingSurface, moderngl.Buffer]:
        """Its place in the atlas, what frames are drawn on, and what copies them across. All three, or none."""
        width, height = (side + self._glides for side in size)  # room for the pixel that is sliding in
        check_size("the canvas", width, height)
        device = self._state.device
        device.check_size("the canvas", (width, height))
        with device.undoing_on_error():
            surface = DrawingSurface(self._state, (width, height))
            buffer = device.buffer(width * height * 4)
            allocation = self._state.context.atlas.store(np.zeros((height, width, 4), np.uint8), "the canvas")
        return allocation, surface, buffer

    def _start_blank(self, surface: DrawingSurface, buffer: moderngl.Buffer) -> None:
        self._whole = self._cut(0, 0, *surface.target.size)
        self._slid = 0j
        self._writes_seen = 0
        self._surface = surface
        self._buffer = buffer

    def _free_picture(self) -> None:
        self._surface.target.release()
        self._device.release(self._buffer)
        self._atlas.free(self._allocation)

    def _projection(self, camera: Camera | None) -> tuple[Projection | None, complex]:
        """To glide, it is drawn from the whole pixel before the camera's place. Also returns what that left over."""
        if camera is None:
            return None, 0j
        exact = Projection.of(camera, self.size)
        if not self._glides:
            return exact, 0j
        corner = exact.center @ exact.basis - np.divide(self.size, 2)
        size = self._whole.size
        whole = np.floor(corner + 1e-9)
        snapped = Camera((whole + np.divide(size, 2)) @ exact.inverse, camera.zoom, camera.angle)
        return Projection.of(snapped, size), complex(*(corner - whole))
