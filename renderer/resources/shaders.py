"""Users' shaders with their uniforms: liquids, effects, and materials for sprites."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.drawlist.key import MAX_MATERIAL
from renderer.gpu.shader_file import ShaderInstance
from renderer.resources.reloader import Reloader
from renderer.resources.resource import Resource, texture_source_of
from renderer.resources.texture import Texture

if TYPE_CHECKING:
    from renderer.gpu.glsl.uniforms import Declaration

MAX_STEPS = 100_000  # in one call


class StateOwner:
    """The states that a loaded shader's comments name, and that theirs do. It shares them with its copies."""

    root: Shader

    def __init__(self) -> None:
        self.states: list[Shader] = []  # in the order that they are stepped


class Shader(Resource):
    """Set a uniform with `shader["name"] = value`. Values are read when a frame ends."""

    __slots__ = ("_instance", "_number", "_numbers", "_owner", "_reloader", "_textures")

    def __init__(self, instance: ShaderInstance, numbers: Iterator[int], reloader: Reloader, owner: StateOwner) -> None:
        super().__init__(instance.compiled.device, instance.file.path.stem)
        self._instance = instance
        self._numbers = numbers
        self._reloader = reloader
        self._owner = owner
        self._number = next(numbers)  # its place in the sort key
        self._textures: dict[str, Resource] = {}
        if self._number > MAX_MATERIAL:
            raise ArgumentError(f"too many liquids and materials: the limit is {MAX_MATERIAL:,}, copies included")
        instance.file.owners += 1
        self._on_release(self._leave_file)
        self._offer_for_warm_up()

    @property
    def path(self) -> Path:
        """The file that it was loaded from."""
        return self._instance.file.path

    def __iter__(self) -> Iterator[str]:
        """The names of its uniforms."""
        return iter(self._instance.compiled.declarations)

    def __getitem__(self, name: str) -> Any:
        """A uniform's value: the one that was set, or else its default."""
        from renderer.gpu.glsl.uniforms import SAMPLER

        declaration = self._declaration(name)
        if declaration.type == SAMPLER:
            return self._textures.get(name) or self._named_state(name)
        return declaration.decode(self._instance.value(name))

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a uniform to a number, a tuple, a colour, a list of those, or a texture, a state or a canvas.

        None gives a sampler its default again.
        """
        from renderer.gpu.glsl.uniforms import SAMPLER

        declaration = self._declaration(name)
        try:
            if declaration.type == SAMPLER and value is None:
                self._textures.pop(name, None)
                self._instance.samplers.pop(name, None)
            elif declaration.type == SAMPLER:
                source = texture_source_of(value, self._device)
                if declaration.is_cube:
                    Texture._check(value, self._device)
                    _check_cube(name, value)
                self._textures[name] = value
                self._instance.samplers[name] = source
            else:
                self._instance.values[declaration.key] = declaration.encode(value)
        except ArgumentError as error:
            raise ArgumentError(f"{self.path.name}: {error}") from None

    def update(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> Self:
        """Set several uniforms, and return the shader."""
        for name, value in {**(values or {}), **more}.items():
            self[name] = value
        return self

    def step(self, count: int = 1) -> None:
        """Move on what it remembers: a state's cells, the states that its comments name, or a Shadertoy's buffers.

        Call it in `update`. Drawing never does so.
        """
        self._activate()
        if checks.integer("count", count, 0) > MAX_STEPS:
            raise ArgumentError(f"count must be at most {MAX_STEPS:,}, not {count:,}")
        shaders = [*self._owned_states(), self]
        for _ in range(count):
            for shader in shaders:
                shader._step_own()

    def reset(self) -> None:
        """Set all that `step` moves on back to zero."""
        self._activate()
        for state in self._owned_states():
            state.reset()
        self._instance.file.buffers.reset()

    def copy(self) -> Self:
        """The same shader with values of its own. Nothing is compiled, and what it remembers is shared."""
        return self._copy(self._owner)

    def _copy(self, owner: StateOwner, *more: object) -> Self:
        self._check(self, self._device)
        instance = ShaderInstance(self._instance.file, dict(self._instance.values), dict(self._instance.samplers))
        twin = type(self)(instance, self._numbers, self._reloader, owner, *more)
        twin._textures = dict(self._textures)
        return twin

    def _step_own(self) -> None:
        if self._instance.compiled.buffers:
            self._instance.file.buffers.step(self._instance)

    def _owned_states(self) -> list[Shader]:
        """None if it is itself one of another shader's."""
        is_root = self._owner.root._instance.file is self._instance.file
        return [state for state in self._owner.states if is_root and state._usable_on]

    def _named_state(self, sampler: str) -> Shader | None:
        source = self._instance.file.states.get(sampler)
        candidates = [*self._owner.states, self._owner.root] if source else []
        return next((state for state in candidates if state._texture_source() is source), None)

    def _leave_file(self) -> None:
        file = self._instance.file
        file.owners -= 1
        if not file.owners:
            self._reloader.forget(file.files)
            file.release()
            self._free_owned_states()

    def _free_owned_states(self) -> None:
        for state in self._owned_states():
            state._free()

    def _declaration(self, name: str) -> Declaration:
        declarations = self._instance.compiled.declarations
        if not isinstance(name, str) or name not in declarations:
            raise ArgumentError(f"{self.path.name} has no uniform {brief(name)}; {suggest(name, declarations)}")
        return declarations[name]


class Liquid(Shader):
    """Composites masks with all that is drawn under them. Made by `Renderer.load_liquid`."""

    __slots__ = ()


class Effect(Liquid):
    """A liquid that is meant for the whole view; either can stand for the other. Made by `Renderer.load_effect`."""

    __slots__ = ()


class Material(Shader):
    """Colours the pixels of sprites. Made by `Renderer.load_material`."""

    __slots__ = ()


def _check_cube(name: str, table: Texture) -> None:
    width, height = table.size
    side = round((width * height) ** (1 / 3))
    if side < 2 or side**3 != width * height or width % side or height % side:
        raise ArgumentError(
            f"{name} takes N squares of NxN pixels, such as a strip of 256x16, and {table.name} is {width}x{height}"
        )
