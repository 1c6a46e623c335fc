"""One renderer's hold on a GL context: what it made there, and the state it draws with."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from time import perf_counter
from typing import Any, Protocol, TypeVar

import moderngl
from moderngl import DST_COLOR, FUNC_ADD, MAX, ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO

from renderer.checks import Array
from renderer.errors import ArgumentError, ContextError, brief
from renderer.gpu.context import GL_VERSION, claim_process, create_offscreen_context

# For `Device.enabled`. moderngl has only flags of its own for these, or no name.
GL_DEPTH_TEST, GL_PROGRAM_POINT_SIZE, GL_CLIP_DISTANCES = 0x0B71, 0x8642, range(0x3000, 0x3004)


class Blend(Enum):
    """Factors for colour and alpha, then their two equations. All colours are premultiplied."""

    REPLACE = None
    OVER = (ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA), (FUNC_ADD, FUNC_ADD)
    MULTIPLY = (DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE), (FUNC_ADD, FUNC_ADD)
    SUM_AND_GREATEST = (ONE, ONE, ONE, ONE), (FUNC_ADD, MAX)
    GREATEST = (ONE, ONE, ONE, ONE), (MAX, MAX)
    ERASE_ALPHA = (ZERO, ONE, ZERO, ZERO), (FUNC_ADD, FUNC_ADD)
    KEEP = (ZERO, ONE, ZERO, ONE), (FUNC_ADD, FUNC_ADD)
    MODERNGL_DEFAULT = (SRC_ALPHA, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ONE_MINUS_SRC_ALPHA), (FUNC_ADD, FUNC_ADD)


class Releasable(Protocol):
    def release(self) -> None: ...


Owned = TypeVar("Owned", bound=Releasable)


class Device:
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
        self.draws = 0
        self.other_uploads = 0  # bytes of this frame, besides the stream
        self.draw_seconds = 0.0
        self._home = os.getpid(), threading.get_ident()
        self._owned: dict[int, Releasable] = {}
        self._blend: Blend | None = None
        self.activate()
        self.max_size: int = min(self.ctx.info["GL_MAX_TEXTURE_SIZE"], *self.ctx.info["GL_MAX_VIEWPORT_DIMS"])
        # llvmpipe queues a kilobyte for each quad that it has yet to fill, so a vast batch goes to it in pieces.
        self.most_quads = 1 << 17 if "llvmpipe" in self.ctx.info["GL_RENDERER"] else 1 << 31

    def activate(self) -> None:
        """Make the context current. GL sends every call to the current one, and reports no mix-up."""
        if self.closed:
            raise ContextError("the renderer is closed")
        if self._home != (os.getpid(), threading.get_ident()):
            raise ContextError("a renderer works only in the thread and process that made it")
        if self._context_released():
            raise ContextError("the moderngl context that this renderer joined has been released")
        self.ctx.__enter__()  # type: ignore[no-untyped-call]

    def between_frames(self, action: str) -> None:
        self.activate()
        if self.open_frames:
            raise ArgumentError(f"cannot {action} inside a frame: nothing is drawn until its `with` block ends")

    def own(self, thing: Owned) -> Owned:
        self._owned[id(thing)] = thing
        return thing

    def release(self, *things: Releasable) -> None:
        for thing in things:
            self._owned.pop(id(thing)).release()

    def close(self) -> None:
        # A forked child leaves the GL objects to its parent.
        if not self.closed and self._home[0] == os.getpid() and not self._context_released():
            self.activate()
            self.release(*reversed(self._owned.values()))
            if not self._joined:
                self.ctx.__exit__(None, None, None)  # type: ignore[no-untyped-call]
                self.ctx.release()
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
        texture = self.own(self.ctx.texture(size, 4, data, dtype=dtype))
        texture.filter = (moderngl.LINEAR,) * 2 if smooth else (moderngl.NEAREST,) * 2
        texture.repeat_x = texture.repeat_y = repeat
        return texture

    def link(self, vertex: str, fragment: str) -> moderngl.Program:
        with _holding_interrupts():  # moderngl calls Python back as it links, and crashes if that raises
            return self.own(self.ctx.program(vertex_shader=vertex, fragment_shader=fragment))

    def check_size(self, what: str, size: tuple[int, int]) -> None:
        if max(size) > self.max_size:  # GL itself would fail silently
            raise ArgumentError(f"{what} is {size[0]}x{size[1]}; this driver's limit is {self.max_size} a side")

    def blend(self, blend: Blend) -> None:
        if blend is self._blend:
            return
        self._blend = blend
        ctx: Any = self.ctx  # the stubs lack the separate forms
        if blend.value is None:
            ctx.disable(moderngl.BLEND)
        else:
            ctx.enable(moderngl.BLEND)
            ctx.blend_func, ctx.blend_equation = blend.value

    def clear(self, framebuffer: moderngl.Framebuffer, color: tuple[float, ...] = (0, 0, 0, 0)) -> None:
        """Leaves it bound."""
        framebuffer.use()
        began = perf_counter()
        framebuffer.clear(*color[:4])  # type: ignore[arg-type]
        self.draw_seconds += perf_counter() - began

    @contextmanager
    def enabled(self, *capabilities: int) -> Iterator[None]:
        for capability in capabilities:
            self.ctx.enable_direct(capability)
        try:
            yield
        finally:
            for capability in capabilities:
                self.ctx.disable_direct(capability)

    @contextmanager
    def drawing_to(self, framebuffer: moderngl.Framebuffer) -> Iterator[None]:
        """In a joined context, the owner gets back their framebuffer and enable flags afterwards."""
        self.activate()
        self._blend = None
        if not self._joined:
            framebuffer.use()
            yield
            return
        ctx = self.ctx
        theirs, wireframe = ctx.fbo, ctx.wireframe
        scope = ctx.scope(framebuffer, enable_only=moderngl.NOTHING)
        try:
            with scope:
                ctx.wireframe = False
                ctx.clear_samplers(0, 16)  # a sampler object would override our textures' own filters
                yield
                self.blend(Blend.MODERNGL_DEFAULT)  # moderngl cannot read the owner's
        finally:
            scope.release()
            ctx.fbo, ctx.wireframe = theirs, wireframe

    def _context_released(self) -> bool:
        return isinstance(self.ctx.mglo, moderngl.InvalidObject)


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends."""
    handler, held = signal.getsignal(signal.SIGINT), []
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda _, frame: held.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(signal.SIGINT, held[0])
