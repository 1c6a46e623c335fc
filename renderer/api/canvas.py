"""Images that frames are drawn into."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from renderer.api.frame import Entity, Frame
from renderer.api.surface import DrawingSurface, RendererState
from renderer.base.camera import Camera, Projection
from renderer.base.color import Color
from renderer.drawlist.rows import SMOOTH
from renderer.drawlist.stats import Stats
from renderer.formats.images import check_size
from renderer.resources.image import SlidingImage


class Canvas(SlidingImage):
    """An image like any other, whose pixels are its last frame. Made by `Renderer.make_canvas`.

    Each frame is copied into the atlas on the GPU, so a canvas batches with other sprites, and can show itself.
    """

    __slots__ = ("_buffer", "_glides", "_state", "_surface")

    def __init__(self, state: RendererState, size: tuple[int, int], *, smooth: bool, glide: bool) -> None:
        device = state.device
        atlas = state.context.atlas
        width, height = (side + bool(glide) for side in size)  # room for the pixel that is sliding in
        check_size("the canvas", width, height)
        allocation = atlas.store(np.zeros((height, width, 4), np.uint8), "the canvas")
        super().__init__(atlas, allocation, allocation.place.part(0, 0, *size), "canvas", SMOOTH if smooth else 0)
        self._whole = self._cut(0, 0, width, height)
        self._slid = 0j
        self._state = state
        self._surface = DrawingSurface(state, (width, height))
        self._glides = glide
        self._buffer = buffer = device.own(device.ctx.buffer(reserve=width * height * 4, dynamic=True))
        self._cleanups = [self._surface.target.release, lambda: device.release(buffer), lambda: atlas.free(allocation)]

    @property
    def stats(self) -> Stats:
        """The figures of its last frame."""
        return self._surface.stats

    @contextmanager
    def frame(
        self, *, camera: Camera | None = None, time: float | None = None, clear: Color | None = None
    ) -> Iterator[Frame]:
        """As the renderer's. It may be opened inside another frame, whose time it then takes by default."""
        self._activate()
        projection, slid = self._projection(camera)
        with self._surface.frame(projection, self._state.time if time is None else time, clear) as frame:
            yield frame
        framebuffer = self._surface.target.framebuffer
        with self._device.drawing_to(framebuffer):
            framebuffer.read_into(self._buffer, components=4)
            self._atlas.write(self._allocation.place, self._buffer)
        self._slid = slid

    def render(
        self,
        entities: Iterable[Entity],
        *,
        camera: Camera | None = None,
        time: float | None = None,
        clear: Color | None = None,
    ) -> None:
        with self.frame(camera=camera, time=time, clear=clear) as frame:
            frame.render(entities)

    def _projection(self, camera: Camera | None) -> tuple[Projection | None, complex]:
        """To glide, it is drawn from the whole pixel before the camera's place. Also returns what that left over."""
        if camera is None:
            return None, 0j
        exact = Projection.of(camera, self.size)
        if not self._glides:
            return exact, 0j
        corner, size = exact.center @ exact.basis - np.divide(self.size, 2), self._whole.size
        whole = np.floor(corner + 1e-9)
        snapped = Camera((whole + np.divide(size, 2)) @ exact.inverse, camera.zoom, camera.angle)
        return Projection.of(snapped, size), complex(*(corner - whole))
