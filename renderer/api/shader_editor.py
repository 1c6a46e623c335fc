"""A shader as the lab sees it. Like tooling.py, this is not public, and may change with the classes beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.gpu.glsl.uniforms import SAMPLER, Declaration
from renderer.gpu.shader_file import ShaderInstance
from renderer.resources.shaders import Shader
from renderer.resources.states import State


class Memory(NamedTuple):
    """A copy of all that a shader remembers."""

    restore: Callable[[], None]
    size: int  # in bytes


class ShaderEditor:
    """How a shader's uniforms are declared, which are changed, what it remembers, and its other versions.

    Every answer is about the latest version of the file that compiled, so one editor lasts across reloads.
    """

    def __init__(self, shader: Shader) -> None:
        self.shader = shader
        self._other_version: Any = None
        self._pinned_values: dict[object, Array] = {}

    @property
    def is_shadertoy(self) -> bool:
        """Whether the file is written for Shadertoy, with a mainImage()."""
        return self.shader._instance.is_shadertoy

    @property
    def is_released(self) -> bool:
        return not self.shader._usable_on

    @property
    def reads_shore(self) -> bool:
        return self.shader._instance.compiled.reads_shore

    @property
    def has_previous_version(self) -> bool:
        """Whether the file has been reloaded since it was first loaded."""
        return self.shader._instance.file.previous is not None

    @property
    def is_pinned(self) -> bool:
        return self.shader._instance.file.pinned is not None

    @property
    def remembers(self) -> bool:
        """Whether it has states or buffers."""
        return bool(self.states() or self.shader._instance.compiled.buffers)

    def declaration(self, name: str) -> Declaration:
        """How a uniform is declared. An unknown name raises an ArgumentError that suggests the closest."""
        return self.shader._declaration(name)

    def tunable_uniforms(self) -> list[Declaration]:
        """The uniforms that hold numbers and that the author declared, in the file or in its includes."""
        declarations = self.shader._instance.compiled.declarations.values()
        return [each for each in declarations if each.type != SAMPLER and not each.line.is_from_pipeline]

    def samplers(self) -> list[Declaration]:
        return [each for each in self.shader._instance.compiled.declarations.values() if each.type == SAMPLER]

    def tuned_values(self) -> dict[Declaration, Any]:
        """The tunable uniforms that differ from their defaults, each with its value as `shader[name]` gives it."""
        instance = self.shader._instance
        defaults = instance.compiled.defaults
        return {
            each: self.shader[each.name]
            for each in self.tunable_uniforms()
            if not np.array_equal(instance.value(each.name), defaults[each.name])
        }

    def reset(self, declaration: Declaration) -> None:
        """Forget the value that was set, so that the uniform follows the default in the source again."""
        self.shader._instance.values.pop(declaration.key, None)
        self.shader._instance.samplers.pop(declaration.name, None)
        self.shader._textures.pop(declaration.name, None)

    def pin(self, pinned: bool) -> None:
        """Keep today's code and values as the `previous_version`, through any number of saves; or stop doing so."""
        instance = self.shader._instance
        instance.file.pin(instance.compiled if pinned else None)
        self._pinned_values = dict(instance.values)

    def previous_version(self) -> Any:
        """A shader to compare this one with. Ask again for each frame.

        It is the pinned version; or the code before the last reload, with today's values; or else today's code with
        its defaults.
        """
        if self._other_version is None:
            self._other_version = self.shader.copy()  # only once, since each copy uses up a number in the sort key
        instance = self.shader._instance
        file = instance.file
        values = self._pinned_values if file.pinned else instance.values if file.previous else {}
        self._other_version._instance = ShaderInstance(file, values, instance.samplers, file.pinned or file.previous)
        return self._other_version

    def states(self) -> list[State]:
        """All that it reads, each after those that it reads in turn; then itself, if it is one."""
        found: list[State] = []
        seen = set()

        def visit(shader: Shader) -> None:
            seen.add(shader)
            for name in shader._instance.compiled.sampler_names:
                read = shader[name]
                if isinstance(read, State) and read._usable_on and read not in seen:
                    visit(read)
            if isinstance(shader, State):
                found.append(shader)

        visit(self.shader)
        return found

    def step_all(self) -> None:
        """Step each of its `states` once, and its buffers."""
        for shader in dict.fromkeys([*self.states(), self.shader]):
            shader._activate()
            shader._step_own()

    def reset_all(self) -> None:
        for shader in *self.states(), self.shader:
            shader.reset()

    def save_memory(self) -> Memory:
        self.shader._activate()
        states = {state: (state.rect, state.steps, state.read()) for state in self.states()}
        buffers = self.shader._instance.file.buffers
        pictures = {name: (pair.latest.read_floats(), pair.spare.read_floats()) for name, pair in buffers.pairs.items()}
        size = sum(cells.nbytes for *_, cells in states.values()) + sum(
            2 * each[0].nbytes for each in pictures.values()
        )
        return Memory(partial(self._restore, states, pictures, buffers.steps), size)

    def _restore(self, states: dict[State, Any], pictures: dict[str, tuple[Array, Array]], steps: int) -> None:
        """What has been loaded or resized since then starts from zero."""
        self.reset_all()
        for state, (rect, state_steps, cells) in states.items():
            if state._usable_on and state.rect == rect:
                state._cells.write(cells)  # NaNs and all
                state._cells.steps = state_steps
        buffers = self.shader._instance.file.buffers
        buffers.steps = steps
        for name, pair in buffers.pairs.items():
            if name in pictures and pictures[name][0].shape[1::-1] == pair.size:
                pair.latest.write_floats(pictures[name][0])
                pair.spare.write_floats(pictures[name][1])
