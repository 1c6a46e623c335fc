"""Shaders that remember: a grid of cells in the world, and a rule that gives each its next value."""

from collections.abc import Iterator
from typing import Any, Self, cast

import numpy as np

from renderer.base import checks
from renderer.base.checks import FLOAT32_MAX, Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.drawlist.columns import Columns, Numbers, Points
from renderer.gpu.sampler import TextureSource
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.state_cells import StateCells
from renderer.resources.reloader import Reloader
from renderer.resources.shaders import Shader, StateOwner


class State(Shader):
    """Four floats in each cell of a rectangle of the world. Made by `Renderer.load_state`.

    Set its uniforms as a liquid's, call `step` in `update`, and give it to a shader's sampler.
    """

    __slots__ = ("_cells",)

    def __init__(
        self, instance: ShaderInstance, numbers: Iterator[int], reloader: Reloader, owner: StateOwner, cells: StateCells
    ) -> None:
        super().__init__(instance, numbers, reloader, owner)
        self._cells = cells
        self._on_release(cells.release)
        self._on_release(self._free_owned_states)

    @property
    def cell(self) -> float:
        """The side of a cell, in world units."""
        return self._cells.cell

    @property
    def steps(self) -> int:
        """How often it has been stepped since it was loaded or reset."""
        return self._cells.steps

    @property
    def rect(self) -> Rect:
        """What it covers. Set it to slide or resize the state, by whole cells.

        Cells keep their places in the world, and those that it newly covers are zero. The states that its comments name
        go with it.
        """
        return self._cells.rect

    @rect.setter
    def rect(self, rect: Rect | Point) -> None:
        self._activate()
        rect = checks.rect("rect", rect)
        for state in self._with_owned_states():
            state._cells.move_to(rect)

    def center_on(self, point: Point) -> None:
        """Slide its `rect` to have its middle there, as to follow a camera."""
        x, y = checks.point("point", point)
        width, height = self.rect.size
        self.rect = Rect(x - width / 2, y - height / 2, width, height)

    def disturb(self, positions: Points | Point, radius: Numbers = 4, amount: Any = 1) -> None:
        """Add a smooth bump to the cells around one position, or around each of an (N, 2) array of them.

        `amount` is its height in the middle: a number for a cell's first value, or a tuple for up to all four. For one
        amount at each position, give an array in shape (N,) or (N, 4). `radius` is a number, or an array too.
        """
        self._activate()
        columns = Columns()
        places = np.atleast_1d(columns.points("positions", positions))
        radii = np.asarray(columns.numbers("radius", radius, 0))
        if radii.size not in (1, len(places)):
            raise ArgumentError(f"radius has {radii.size} values, for {len(places)} position(s)")
        amounts = _amounts(amount, len(places))
        if len(places):
            self._cells.add_bumps(places, radii, amounts)

    def read(self) -> Array:
        """Its cells as float32, in shape (rows, columns, 4), top row first."""
        self._activate()
        return self._cells.read()

    def write(self, cells: Array) -> None:
        """Replace all its cells, with an array in the shape that `read` gives."""
        self._activate()
        columns, rows = self._cells.target.size
        values = _floats("cells", cells)
        if values.shape != (rows, columns, 4):
            raise ArgumentError(f"cells must have the shape ({rows}, {columns}, 4), not {values.shape}")
        self._cells.write(values)

    def reset(self) -> None:
        """Set its cells and its `steps` to zero, and likewise the states that its comments name."""
        super().reset()
        self._cells.reset()

    def copy(self) -> Self:
        """The same rule, with values and cells of its own, and its own copies of the states that its comments name."""
        self._activate()
        owner = StateOwner()
        twins = {state: state._copy_alone(owner) for state in self._with_owned_states()}
        for state, twin in twins.items():
            twin.update({name: twins[state[name]] for name in state._instance.file.states if state[name] in twins})
        owner.root = twins.pop(self)
        owner.states += twins.values()
        return cast(Self, owner.root)

    def _copy_alone(self, owner: StateOwner) -> Self:
        cells = StateCells(self._device, self.rect, self.cell)
        cells.write(self._cells.read())
        cells.steps = self.steps
        return self._copy(owner, cells)

    def _with_owned_states(self) -> list["State"]:
        return [*(state for state in self._owned_states() if isinstance(state, State)), self]

    def _step_own(self) -> None:
        self._cells.step(self._instance)

    def _texture_source(self) -> TextureSource:
        return self._cells


def _floats(name: str, value: Any) -> Array:
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "biuf" or not (np.abs(array.astype(float)) <= FLOAT32_MAX).all():
        raise ArgumentError(f"{name} must be finite numbers, not {brief(value)}")
    return np.ascontiguousarray(array, np.float32).reshape(array.shape)


def _amounts(amount: Any, count: int) -> Array:
    """In shape (count, 4)."""
    given = _floats("amount", amount)
    is_one_for_each = isinstance(amount, np.ndarray | list) and given.shape == (count,)
    table = given[:, None] if is_one_for_each else np.atleast_2d(given)
    if table.ndim != 2 or len(table) not in (1, count) or not 1 <= table.shape[1] <= 4:
        raise ArgumentError(
            f"amount must be a number, up to four, or an array in shape ({count},) or ({count}, 4), not {brief(amount)}"
        )
    amounts = np.zeros((count, 4), np.float32)
    amounts[:, : table.shape[1]] = table
    return amounts
