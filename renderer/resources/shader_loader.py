"""Load users' shaders, together with the states that their comments name."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from renderer.base.errors import RendererError
from renderer.base.files import PathLike, is_file, resolved
from renderer.base.rect import Rect
from renderer.gpu.device import Device
from renderer.gpu.glsl.contracts import STATES, Contract, Family
from renderer.gpu.glsl.uniforms import Declaration
from renderer.gpu.shader_file import ShaderFile, ShaderInstance
from renderer.gpu.state_cells import StateCells
from renderer.resources.reloader import Reloader
from renderer.resources.shaders import Shader, StateOwner
from renderer.resources.states import State

MAX_NAMED_STATES = 16

Loaded = TypeVar("Loaded", bound=Shader)


class ShaderLoader:
    """One renderer's."""

    def __init__(self, device: Device, reloader: Reloader) -> None:
        self._device = device
        self._reloader = reloader
        self._numbers = itertools.count(1)

    def load(self, kind: type[Loaded], family: Family, name_or_path: PathLike) -> Loaded:
        """A liquid, an effect or a material."""
        owner = StateOwner()
        return self._with_named_states(self._open(family.contract, family.locate(name_or_path), owner, kind))

    def load_state(self, name_or_path: PathLike, rect: Rect, cell: float) -> State:
        return self._with_named_states(self._open_state(STATES.locate(name_or_path), rect, cell, StateOwner()))

    def _open(self, contract: Contract, path: Path, owner: StateOwner, make: Callable[..., Loaded]) -> Loaded:
        file = ShaderFile(self._device, contract, path)
        try:
            shader = make(ShaderInstance(file), self._numbers, self._reloader, owner)
        except BaseException:
            file.release()
            raise
        self._reloader.watch(file.files, partial(self._reload, file, owner))
        return shader

    def _open_state(self, path: Path, rect: Rect, cell: float, owner: StateOwner) -> State:
        def make(instance: ShaderInstance, *_: object) -> State:
            return State(instance, self._numbers, self._reloader, owner, StateCells(self._device, rect, cell))

        return self._open(STATES.contract, path, owner, make)

    def _with_named_states(self, shader: Loaded) -> Loaded:
        shader._owner.root = shader
        try:
            self._find_states(shader._owner)
        except BaseException:
            shader._free()
            raise
        return shader

    def _reload(self, file: ShaderFile, owner: StateOwner) -> None:
        file.reload()
        if isinstance(owner.root, State) and not owner.root._usable_on:
            return  # only copies are left, which have states of their own
        try:
            self._find_states(owner)
        except RendererError:
            file.undo_reload()
            self._find_states(owner)
            raise

    def _find_states(self, owner: StateOwner) -> None:
        """Load those that are newly named and release those that no longer are. The others keep their cells."""
        root = owner.root
        known = {resolved(state.path): state for state in owner.states if isinstance(state, State) and state._usable_on}
        reached = {resolved(root.path): root} if isinstance(root, State) else {}
        in_order: list[Shader] = []

        def visit(shader: Shader) -> None:
            file = shader._instance.file
            sources = {}
            for name, declaration in file.current.declarations.items():
                if not declaration.state:
                    continue
                path = _named_file(declaration)
                if resolved(path) not in reached:
                    if len(reached) >= MAX_NAMED_STATES:
                        raise declaration.line.error(f"one shader may lead to up to {MAX_NAMED_STATES} states")
                    state = known.get(resolved(path))
                    if state is None or declaration.cell not in (0, state.cell):
                        state = self._open_named(declaration, path, file, owner)
                    reached[resolved(path)] = state
                    visit(state)
                    in_order.append(state)  # after those that it reads
                sources[name] = reached[resolved(path)]._texture_source()
            file.states = sources

        visit(root)
        for state in owner.states:
            if state not in in_order:
                state._free()
        owner.states = in_order

    def _open_named(self, declaration: Declaration, path: Path, named_in: ShaderFile, owner: StateOwner) -> State:
        """It covers what the state that was loaded does, or else the picture."""
        root = owner.root
        rect = root.rect if isinstance(root, State) else Rect(0, 0, *self._device.picture_size)
        cell = declaration.cell or (root.cell if isinstance(root, State) else 1)
        try:
            state = self._open_state(path, rect, cell, owner)
        except RendererError as error:
            named_in.files.append(resolved(path))  # so that mending it is noticed
            raise declaration.line.error(f"its state cannot be loaded: {error}") from None
        owner.states.append(state)
        return state


def _named_file(declaration: Declaration) -> Path:
    """The file beside the shader, or else the built-in state of that name."""
    beside = declaration.line.path.parent / declaration.state.replace("\\", "/")
    return beside if is_file(beside) else STATES.built_in().get(declaration.state, beside)
