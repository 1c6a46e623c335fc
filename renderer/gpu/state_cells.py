"""A state's cells on the GPU, and where they lie in the world."""

import math
from typing import TYPE_CHECKING

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.gpu.device import Device
from renderer.gpu.double_target import DoubleTarget
from renderer.gpu.program import PLAIN_VARIANT, Programs, Shaders
from renderer.gpu.render_state import Blend, RenderState
from renderer.gpu.sampler import DrawnSource, move_texels
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target

if TYPE_CHECKING:
    from renderer.gpu.shader_file import ShaderInstance

MAX_CELLS = 1 << 24

_DISTURB = Shaders("states/disturb.vert", "states/disturb.frag")
_ADD = RenderState(Blend.ADD)


class StateCells(DrawnSource):
    """The grid is fixed by the first rectangle: any later one is moved onto it."""

    def __init__(self, device: Device, rect: Rect, cell: float) -> None:
        super().__init__(device)
        self.cell = cell
        self.steps = 0
        self._grid_origin = complex(*rect.position)
        self._first_cell = 0, 0
        self._pair = DoubleTarget(device, self._size_for(rect))
        self.placement = (rect.x, rect.y, cell)

    @property
    def target(self) -> Target:
        return self._pair.latest

    @property
    def rect(self) -> Rect:
        x, y, cell = self.placement
        columns, rows = self._pair.size
        return Rect(x, y, columns * cell, rows * cell)

    def move_to(self, rect: Rect) -> None:
        """Cells keep their places in the world. Those that it newly covers are zero."""
        corner = (complex(*rect.position) - self._grid_origin) / self.cell
        column, row = round(corner.real), round(corner.imag)
        size = self._size_for(rect)
        old = self._pair
        if (column, row) == self._first_cell and size == old.size:
            return
        new = old if size == old.size else DoubleTarget(self.device, size)
        far = self.device.max_size  # any further is as good, and may not fit an int
        across, down = np.clip(np.subtract((column, row), self._first_cell, dtype=object), -far, far).tolist()
        move_texels(self.device, old.latest, new.spare, offset=(across, down))
        new.swap()
        if new is not old:
            old.release()
        self._pair = new
        self._first_cell = column, row
        position = self._grid_origin + complex(column, row) * self.cell
        self.placement = (position.real, position.imag, self.cell)
        self._is_upright_stale = True

    def step(self, rule: "ShaderInstance") -> None:
        rule.refresh()
        program = rule.program(PLAIN_VARIANT)
        program.update(rn_place=self.placement, rn_steps=self.steps % 2**31)
        textures = {**rule.textures(), "rn_state": self.target.texture}
        with self.device.drawing_to(self._pair.spare.framebuffer):
            self._pair.run(program, textures, may_discard=rule.compiled.discards)
        self.steps += 1
        self._is_upright_stale = True

    def add_bumps(self, positions: Array, radii: Array, amounts: Array) -> None:
        """One for each complex position, with its radius in world units and its four amounts."""
        device = self.device
        x, y, cell = self.placement
        places = (positions - complex(x, y)) / cell
        rows = np.zeros((len(places), 8), np.float32)
        with np.errstate(over="ignore"):
            rows[:, 0] = places.real
            rows[:, 1] = places.imag
            rows[:, 2] = np.maximum(radii / cell, 1)  # a smaller one could fall between cells
        rows[:, 4:] = amounts
        stream = device.shared(Stream)
        stream.clear()
        stream.append(rows)
        stream.upload()
        program = device.shared(Programs).get(_DISTURB)
        with device.drawing_to(self.target.framebuffer):
            device.apply(_ADD, self.target.framebuffer)
            program.set("size", self._pair.size)
            program.draw_rows(stream, 0, len(rows))
        self._is_upright_stale = True

    def read(self) -> Array:
        return self.target.read_floats()

    def write(self, cells: Array) -> None:
        self.target.write_floats(cells)
        self._is_upright_stale = True

    def reset(self) -> None:
        self._pair.clear()
        self.steps = 0
        self._is_upright_stale = True

    def release(self) -> None:
        super().release()
        self._pair.release()

    def _size_for(self, rect: Rect) -> tuple[int, int]:
        if min(rect.size) <= 0:
            raise ArgumentError(f"a state's rect must have a width and a height, not {rect.width:g}x{rect.height:g}")
        columns, rows = (max(math.ceil(round(side / self.cell, 6)), 1) for side in rect.size)
        if columns * rows > MAX_CELLS:
            raise ArgumentError(
                f"the state would have {columns:,}x{rows:,} cells; the limit is {MAX_CELLS:,}. Raise cell"
            )
        self.device.check_size("the state, in cells,", (columns, rows))
        return columns, rows
