"""A user's shader file through its reloads, and the values that it is drawn with."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import moderngl

from renderer.base.checks import Array
from renderer.gpu.device import Device
from renderer.gpu.program import Program, Variant
from renderer.gpu.sampler import TextureSource

if TYPE_CHECKING:
    from renderer.gpu.glsl.contracts import Contract
    from renderer.gpu.user_program import UserProgram


class ShaderFile:
    """A file's latest good program, the one before it, and one that the lab has pinned."""

    def __init__(self, device: Device, contract: Contract, path: Path) -> None:
        from renderer.gpu.toy_buffers import ToyBuffers

        self._device = device
        self._contract = contract
        self.path = path.absolute()  # a reload must survive a change of folder
        self.files: list[Path] = []
        self.current = self._compile(path)
        self.previous: UserProgram | None = None
        self.pinned: UserProgram | None = None
        self.states: dict[str, TextureSource] = {}  # those that its comments name, by sampler
        self.buffers = ToyBuffers(device)
        self.owners = 0  # copies of a shader share its file

    def reload(self) -> None:
        """Compile the file again. If this raises, the last good program carries on."""
        self.files.clear()
        fresh = self._compile(self.path)
        dropped = self.previous
        self.previous = self.current
        self.current = fresh
        self._release_if_unused(dropped)

    def undo_reload(self) -> None:
        """Go back to the version before it."""
        assert self.previous
        dropped = self.current
        self.current = self.previous
        self.previous = None
        self._release_if_unused(dropped)

    def pin(self, program: UserProgram | None) -> None:
        """Keep this version through any number of reloads."""
        dropped = self.pinned
        self.pinned = program
        self._release_if_unused(dropped)

    def release(self) -> None:
        """Free all its versions."""
        for program in filter(None, {self.previous, self.current, self.pinned}):
            program.release()
        self.buffers.release()

    def _compile(self, path: Path) -> UserProgram:
        from renderer.gpu.glsl.authored import read_shader
        from renderer.gpu.user_program import UserProgram

        authored = read_shader(self._contract, path, self.files)
        with self._device.undoing_on_error():
            return UserProgram(self._device, authored, self.files)

    def _release_if_unused(self, program: UserProgram | None) -> None:
        if program and program not in (self.previous, self.current, self.pinned):
            program.release()


@dataclass(slots=True)
class ShaderInstance:
    """A shader file with one set of uniform values. Copies of a liquid or a material share the file."""

    file: ShaderFile
    values: dict[object, Array] = field(default_factory=dict)  # those that were set, by key; never changed in place
    samplers: dict[str, TextureSource] = field(default_factory=dict)
    version: UserProgram | None = None  # to draw with, if not the file's current one

    @property
    def compiled(self) -> UserProgram:
        """The version of the file that it is drawn with."""
        return self.version or self.file.current

    def value(self, name: str) -> Array:
        """A uniform's value as GL takes it: the one that was set, or else its default."""
        return self.values.get(self.compiled.declarations[name].key, self.compiled.defaults[name])

    def length(self, name: str) -> float:
        """The value of a uniform that the renderer reads too, such as `reach`. It is 0 if negative or undeclared."""
        if name not in self.compiled.defaults:
            return 0.0
        return float(max(0, *self.value(name).ravel().tolist()))

    @property
    def reach(self) -> float:
        """How far beyond its shape it may draw, as its uniform `reach` says."""
        return self.length("reach")

    @property
    def is_shadertoy(self) -> bool:
        """Whether the file is a Shadertoy's, with a mainImage() in place of a liquid()."""
        return self.compiled.is_shadertoy

    def sources_for(self, reader: UserProgram) -> dict[str, TextureSource]:
        """What was given for the samplers of one of its passes. A Shadertoy's buffer keeps the channels that it has."""
        if not (self.samplers or self.file.states):
            return {}
        given = [*self.file.states.items(), *self.samplers.items()]
        kept = {} if reader is self.compiled else reader.channels
        return {name: source for name, source in given if not source.released and name not in kept}

    def refresh(self) -> None:
        """Bring what it samples up to date. Call this before drawing begins."""
        compiled = self.compiled
        if compiled.buffers:
            self.file.buffers.refresh(compiled)
        for source in self.sources_for(compiled).values():
            source.refresh(upright=self.is_shadertoy)

    def program(self, variant: Variant) -> Program:
        """Its program, holding its values."""
        compiled = self.compiled
        if not compiled.reads_states:
            return compiled.with_values(self.values, variant)
        sources = self.sources_for(compiled)
        given = (f"rn_given_{name} true" for name in compiled.optional_states if compiled.has_source(name, sources))
        program = compiled.with_values(self.values, variant._replace(defines=(*variant.defines, *given)))
        for name in compiled.sampler_names:
            program.set(f"rn_place_{name}", sources.get(name, TextureSource).placement)
        return program

    def textures(self) -> dict[str, moderngl.Texture]:
        """The textures for its samplers, by name."""
        compiled = self.compiled
        sources = self.sources_for(compiled)
        textures = compiled.textures(sources)
        if compiled.buffers:
            textures |= self.file.buffers.textures_for(compiled, but=set(sources), repeating=compiled.feedback_name)
        return textures
