"""One GL context for a whole test run, watched for errors and leaks."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import moderngl

from renderer.api.renderer import Renderer
from renderer.base.checks import Point
from renderer.gpu.context import create_offscreen_context, driver_name, make_current
from renderer.gpu.gl_errors import take_errors

# Queries are left out, because moderngl cannot release them; scopes, because they are no GL objects.
_FACTORIES = (
    *("buffer", "texture", "texture_array", "texture3d", "texture_cube", "depth_texture", "depth_texture_cube"),
    *("renderbuffer", "depth_renderbuffer", "framebuffer", "program", "compute_shader", "vertex_array", "sampler"),
)


class _TrackedObject(NamedTuple):
    gl_object: Any  # moderngl's classes share no base
    made_at: str  # a file and line


class SharedContext:
    """The context behind the `make_renderer` fixture. It notes every GL object made in it, to find those that leak."""

    def __init__(self) -> None:
        self.ctx: Any = create_offscreen_context()
        self.driver = driver_name(self.ctx)
        self._idle_framebuffer = self.ctx.simple_framebuffer((1, 1))  # bound between tests
        self._renderers: list[Renderer] = []
        self._tracked: dict[int, _TrackedObject] = {}  # by id()
        for name in _FACTORIES:
            setattr(self.ctx, name, self._with_tracking(getattr(self.ctx, name)))

    @property
    def released(self) -> bool:
        """Whether a test has released the context, so that a new one is needed."""
        return _is_released(self.ctx)

    def reset(self) -> None:
        """Make the context current, and clear the state and errors that an earlier test left."""
        make_current(self.ctx)
        self._idle_framebuffer.use()
        self.ctx.enable_only(moderngl.NOTHING)
        self.ctx.wireframe = False
        self.take_errors()

    def make_renderer(self, size: Point = (640, 360)) -> Renderer:
        """A new offscreen renderer, which is closed for you when the test ends."""
        renderer = Renderer(size, ctx=self.ctx)
        self._renderers.append(renderer)
        return renderer

    def take_errors(self) -> list[str]:
        """Return the names of the GL errors since the last call, and clear them."""
        if self.released:
            return []
        make_current(self.ctx)
        return take_errors(self.ctx)

    def count_live_objects(self) -> int:
        """Forget the GL objects that have been released, and return how many remain."""
        self._tracked = {key: each for key, each in self._tracked.items() if not _is_released(each.gl_object)}
        return len(self._tracked)

    def clean_up(self) -> list[str]:
        """Close the test's renderers, release whatever is still alive, and return a line for each error and leak."""
        while self._renderers:
            self._renderers.pop().close()
        leaks = [each for each in self._tracked.values() if not _is_released(each.gl_object)]
        self._tracked = {}
        if self.released:
            return ["the shared context was released; leave r.ctx to the fixture"]
        faults = [f"GL error {error}" for error in self.take_errors()]
        self._idle_framebuffer.use()
        for leak in leaks:
            leak.gl_object.release()
            faults.append(f"leaked GL object: a {type(leak.gl_object).__name__} made at {leak.made_at}")
        return faults

    def _with_tracking(self, factory: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(factory)
        def make(*arguments: Any, **keywords: Any) -> Any:
            gl_object = factory(*arguments, **keywords)
            self._tracked[id(gl_object)] = _TrackedObject(gl_object, made_at=_calling_line())
            return gl_object

        return make


def _calling_line() -> str:
    """The file and line of the nearest caller outside this module and moderngl."""
    caller = inspect.currentframe()
    if caller is None:
        return "an unknown place"
    while caller.f_back and caller.f_globals["__name__"] in (__name__, "moderngl"):
        caller = caller.f_back
    return f"{Path(caller.f_code.co_filename).name}:{caller.f_lineno}"


def _is_released(gl_object: Any) -> bool:
    return isinstance(gl_object.mglo, moderngl.InvalidObject)
