"""One GL context for a whole test run, watched for errors and leaks."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import moderngl

from renderer.api.renderer import Renderer
from renderer.base.checks import Point
from renderer.gpu.context import create_offscreen_context, driver_name

# Queries are left out, because moderngl cannot release them; scopes, because they are no GL objects.
_FACTORIES = (
    *("buffer", "texture", "texture_array", "texture3d", "texture_cube", "depth_texture", "depth_texture_cube"),
    *("renderbuffer", "depth_renderbuffer", "framebuffer", "program", "compute_shader", "vertex_array", "sampler"),
)


class SharedContext:
    def __init__(self) -> None:
        self.ctx: Any = create_offscreen_context()
        self.driver = driver_name(self.ctx)
        self._home = self.ctx.simple_framebuffer((1, 1))
        self._renderers: list[Renderer] = []
        self._made: dict[int, tuple[Any, str]] = {}
        for name in _FACTORIES:
            setattr(self.ctx, name, self._watched(getattr(self.ctx, name)))

    @property
    def released(self) -> bool:
        return isinstance(self.ctx.mglo, moderngl.InvalidObject)

    def reset(self) -> None:
        self.ctx.__enter__()
        self._home.use()
        self.ctx.enable_only(moderngl.NOTHING)
        self.ctx.wireframe = False
        self.take_errors()

    def make_renderer(self, size: Point = (640, 360)) -> Renderer:
        self._renderers.append(Renderer(size, ctx=self.ctx))
        return self._renderers[-1]

    def take_errors(self) -> list[str]:
        if self.released:
            return []
        self.ctx.__enter__()
        errors: list[str] = []
        while (error := self.ctx.error) != "GL_NO_ERROR" and error not in errors:
            errors.append(error)
        return errors

    def clean_up(self) -> list[str]:
        """Close the test's renderers, then release and describe whatever is still alive."""
        while self._renderers:
            self._renderers.pop().close()
        made, self._made = self._made, {}
        if self.released:
            return ["the shared context was released; leave r.ctx to the fixture"]
        errors = [f"GL error {error}" for error in self.take_errors()]
        self._home.use()
        leaks = [(thing, place) for thing, place in made.values() if not _is_released(thing)]
        for thing, _ in leaks:
            thing.release()
        return errors + [f"leaked GL object: a {type(thing).__name__} made at {place}" for thing, place in leaks]

    def _watched(self, factory: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(factory)
        def make(*arguments: Any, **keywords: Any) -> Any:
            thing = factory(*arguments, **keywords)
            caller = inspect.currentframe()
            while caller and caller.f_back and caller.f_globals["__name__"] in (__name__, "moderngl"):
                caller = caller.f_back
            place = f"{Path(caller.f_code.co_filename).name}:{caller.f_lineno}" if caller else "an unknown place"
            self._made[id(thing)] = thing, place
            return thing

        return make


def _is_released(thing: Any) -> bool:
    return isinstance(thing.mglo, moderngl.InvalidObject)
