"""One renderer's hold on a GL context: what it made there, and the state it draws with."""

import math
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from time import perf_counter
from typing import Any, Protocol, TypeVar
from weakref import WeakSet

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.base.color import Floats
from renderer.base.errors import ArgumentError, ContextError, brief
from renderer.base.signals import holding_signals
from renderer.gpu.context import (
    GL_VERSION,
    claim_process,
    create_offscreen_context,
    is_released,
    make_current,
    release_context,
)
from renderer.gpu.gl_errors import allocating
from renderer.gpu.render_state import Blend, RenderState


class Releasable(Protocol):
    def release(self) -> None: ...


Shared = TypeVar("Shared")
Owned = TypeVar("Owned", bound=Releasable)


class _Marker:
    """A place in the order in which things were owned."""

    def release(self) -> None:
        pass


class Device:
    """Joins `ctx`, or makes an offscreen context. Closing it releases every GL object that it was given to `own`."""

    def __init__(self, ctx: moderngl.Context | None) -> None:
        if ctx is not None:
            if not isinstance(ctx, moderngl.Context):
                raise ArgumentError(f"ctx must be a moderngl context, not {brief(ctx)}")
            if ctx.version_code < GL_VERSION:
                raise ContextError(f"OpenGL 3.3 is needed, but the context is version {ctx.version_code}")
        claim_process()
        self._joined = ctx is not None
        self.ctx = ctx or create_offscreen_context()
        self.closed = False
        self.open_frames = 0
        self.last_frame: object = None  # whose steps can be drawn again, while all that they use is as it was
        self.shaders_and_models: WeakSet[object] = WeakSet()  # for `Renderer.warm_up`; distance-field fonts too
        self.picture_size = (1, 1)  # the renderer's, which a shader's own states and buffers cover
        self.draws = 0
        self.other_uploads = 0  # bytes of this frame, besides the stream
        self.draw_seconds = 0.0
        self._home = os.getpid(), threading.get_ident()
        self._owned: dict[int, Releasable] = {}
        self._shared: dict[object, Any] = {}
        self._state: RenderState | None = None
        self._framebuffer: moderngl.Framebuffer | None = None
        self.activate()
        self.max_size: int = min(self.ctx.info["GL_MAX_TEXTURE_SIZE"], *self.ctx.info["GL_MAX_VIEWPORT_DIMS"])
        self.is_software = "llvmpipe" in self.ctx.info["GL_RENDERER"]
        # llvmpipe queues a kilobyte for each quad that it has yet to fill, so a vast batch goes to it in pieces.
        self.most_quads = 1 << 17 if self.is_software else 1 << 31
        # If set, it has the driver's threads start filling the quads so far, while this one transforms the next.
        self.flush: Callable[[], object] | None = None

    def activate(self) -> None:
        """Make the context current. GL sends every call to the current one, and reports no mix-up."""
        if self.closed:
            raise ContextError("the renderer is closed")
        if self._home != (os.getpid(), threading.get_ident()):
            raise ContextError("a renderer works only in the thread and process that made it")
        if is_released(self.ctx):
            raise ContextError("the moderngl context that this renderer joined has been released")
        make_current(self.ctx)

    def start_frame(self) -> None:
        """Forget the last frame, and count afresh."""
        self.last_frame = None
        self.draws = 0
        self.other_uploads = 0
        self.draw_seconds = 0.0

    def between_frames(self, action: str) -> None:
        self.activate()
        if self.open_frames:
            raise ArgumentError(f"cannot {action} inside a frame: nothing is drawn until its `with` block ends")

    def shared(self, make: "Callable[[Device], Shared]") -> Shared:
        """Its one instance of a class, made at its first use."""
        if make not in self._shared:
            self._shared[make] = make(self)
        found: Shared = self._shared[make]
        return found

    def own(self, thing: Owned) -> Owned:
        self._owned[id(thing)] = thing
        return thing

    def allocate(self, make: Callable[[], Owned], size: int) -> Owned:
        """Own what `make` returns, which takes about `size` bytes. Raises a `ContextError` if there is no room."""
        with self.undoing_on_error(), allocating(self.ctx, size):
            return self.own(make())

    @contextmanager
    def undoing_on_error(self) -> Iterator[None]:
        """If the block raises, all that it came to own is released."""
        marker = self.own(_Marker())
        try:
            yield
        except BaseException:
            while (thing := self._owned.popitem()[1]) is not marker:
                thing.release()
            raise
        self.release(marker)

    def release(self, *things: Releasable) -> None:
        for thing in things:
            self._owned.pop(id(thing)).release()

    def close(self) -> None:
        # A forked child leaves the GL objects to its parent.
        if not self.closed and self._home[0] == os.getpid() and not is_released(self.ctx):
            self.activate()
            if self.is_software:
                self.ctx.finish()  # llvmpipe's threads may still be drawing with what is about to be freed
            self.release(*reversed(self._owned.values()))
            if not self._joined:
                release_context(self.ctx)
        self.closed = True

    def texture(
        self,
        size: tuple[int, int],
        data: Array | None = None,
        *,
        dtype: str = "f1",
        smooth: bool = False,
        repeat: bool = False,
    ) -> moderngl.Texture:
        texture = self.allocate(
            lambda: self.ctx.texture(size, 4, data, dtype=dtype), math.prod(size) * 4 * int(dtype[1])
        )
        texture.filter = (moderngl.LINEAR,) * 2 if smooth else (moderngl.NEAREST,) * 2
        texture.repeat_x = texture.repeat_y = repeat
        return texture

    def buffer(self, contents: Array | int) -> moderngl.Buffer:
        """One that holds an array, or that has room for a number of bytes which will change."""
        if isinstance(contents, int):
            return self.allocate(lambda: self.ctx.buffer(reserve=contents, dynamic=True), contents)
        return self.allocate(lambda: self.ctx.buffer(contents), contents.nbytes)

    def renderbuffer(self, size: tuple[int, int], *, depth: bool = False, samples: int = 0) -> moderngl.Renderbuffer:
        make = self.ctx.depth_renderbuffer if depth else self.ctx.renderbuffer
        return self.allocate(lambda: make(size, samples=samples), math.prod(size) * 4 * max(samples, 1))

    def link(self, vertex: str, fragment: str) -> moderngl.Program:
        with holding_signals():  # moderngl calls Python back as it links, and crashes if that raises
            return self.own(self.ctx.program(vertex_shader=vertex, fragment_shader=fragment))

    def check_size(self, what: str, size: tuple[int, int]) -> None:
        if max(size) > self.max_size:  # GL itself would fail silently
            raise ArgumentError(f"{what} is {size[0]}x{size[1]}; this driver's limit is {self.max_size} a side")

    @cached_property
    def blank(self) -> moderngl.Texture:
        """One clear texel, for a sampler that is given nothing."""
        return self.texture((1, 1), np.zeros(4, np.uint8))

    def bind(self, framebuffer: moderngl.Framebuffer) -> None:
        if framebuffer is not self._framebuffer:
            self._framebuffer = framebuffer
            framebuffer.use()

    def apply(self, state: RenderState, framebuffer: moderngl.Framebuffer) -> None:
        """Make ready to draw. Only what differs from the last draw goes to GL."""
        self.bind(framebuffer)
        if state is not self._state:
            state.replace(self._state, self.ctx)
            self._state = state
        if state.depth_test:
            framebuffer.depth_mask = state.depth_write  # moderngl keeps this with each framebuffer

    def clear(self, framebuffer: moderngl.Framebuffer, color: Floats = (0, 0, 0, 0), *, depth: float = 1) -> None:
        """Within its scissor."""
        self.bind(framebuffer)
        if framebuffer.depth_attachment:
            framebuffer.depth_mask = True
        began = perf_counter()
        framebuffer.clear(*color, depth=depth)
        self.draw_seconds += perf_counter() - began

    def clear_depth(self, framebuffer: moderngl.Framebuffer) -> None:
        """Leave its colours alone."""
        framebuffer.color_mask = (False,) * 4
        self.clear(framebuffer)
        framebuffer.color_mask = (True,) * 4
        framebuffer.use()  # only this gives the mask to GL

    def copy(self, source: moderngl.Framebuffer, destination: moderngl.Framebuffer) -> None:
        """Within the destination's scissor."""
        self.bind(destination)  # it is the bound framebuffer's scissor that clips a copy
        began = perf_counter()
        self.finish_before_reading()
        self.ctx.copy_framebuffer(destination, source)
        self.draw_seconds += perf_counter() - began

    def finish_before_reading(self) -> None:
        """llvmpipe 22 copies on this thread, and may not wait for a draw to a texture that an earlier draw reads."""
        if self.is_software:
            self.ctx.finish()

    @contextmanager
    def drawing_to(self, framebuffer: moderngl.Framebuffer) -> Iterator[None]:
        """All drawing happens in such a block. The owner of a joined context then gets their state back."""
        self.activate()
        self._state = None
        self._framebuffer = framebuffer
        if not self._joined:
            framebuffer.use()
            try:
                yield
            finally:
                self._leave_plain_state(self._state.blend if self._state else Blend.REPLACE)
            return
        ctx = self.ctx
        their_framebuffer = ctx.fbo
        their_wireframe = ctx.wireframe
        scope = ctx.scope(framebuffer, enable_only=moderngl.NOTHING)
        try:
            with scope:
                ctx.wireframe = False
                ctx.clear_samplers(0, 32)  # a sampler object would override our textures' own filters
                try:
                    yield
                finally:
                    self._leave_plain_state(Blend.MODERNGL_DEFAULT)  # moderngl cannot read the owner's
        finally:
            scope.release()
            ctx.fbo = their_framebuffer
            ctx.wireframe = their_wireframe

    def _leave_plain_state(self, blend: Blend) -> None:
        RenderState(blend).replace(self._state, self.ctx)
        self._state = None
