"""What a frame's methods write their calls with."""

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.drawlist.columns import Columns, NumberColumn, Numbers, WordColumn
from renderer.drawlist.draw_list import DrawList, pack_call
from renderer.drawlist.key import state_word
from renderer.drawlist.rows import BLEND_FLAGS
from renderer.engine.call import Command
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_data import FrameData, RowSpan
from renderer.engine.space import Space
from renderer.gpu.device import Device
from renderer.resources.shaders import Material, Shader


class Recorder:
    """Adds calls in one space, world or screen, to an open frame."""

    def __init__(
        self, draw_list: DrawList, frame: FrameData, space: Space, context: DrawContext, default_depth: float
    ) -> None:
        self.draw_list = draw_list
        self.frame = frame
        self.space = space
        self.context = context
        self.default_depth = default_depth
        self.device: Device | None = context.device  # None once the frame has ended

    def open_device(self) -> Device:
        """Every call asks for this, if only to be refused when it comes too late."""
        if self.device is None:
            raise ArgumentError("this frame has ended; draw inside its `with r.frame()` block")
        return self.device

    def depth(self, depth: float | None) -> float:
        return self.default_depth if depth is None else checks.number("depth", depth)

    def depths(self, columns: Columns, depth: Numbers | None) -> NumberColumn:
        return self.default_depth if depth is None else columns.numbers("depth", depth)

    def flags(self, blend: str) -> int:
        """Those of a row's word that say its space and how it blends."""
        if blend == "alpha":
            return self.space.flag
        return BLEND_FLAGS[checks.choice("blend", blend, BLEND_FLAGS)] | self.space.flag

    def use_shader(self, shader: Shader, expected: type[Shader]) -> int:
        """Check it, note it in the frame, and return its material number."""
        if type(shader) is not expected or shader._usable_on is not self.device or self.device is None:
            expected._check(shader, self.open_device())
        self.frame.shaders[shader._number] = shader._instance
        return shader._number

    def use_material(self, material: Material | None) -> int:
        """Likewise, where none is 0."""
        return 0 if material is None else self.use_shader(material, Material)

    def add_command(self, command: Command, depth: float, *, material: int = 0, flags: int = 0) -> None:
        """Give it one row, which holds its place in the order. `flags` become the row's word."""
        self.open_device()
        first = len(self.draw_list)
        self.draw_list.stage(pack_call(depth, 0, 0, 0, 0, 0, 0, 0, flags, state_word(command.kind.rank, material)))
        self._number(command, first)

    def add_command_in_parts(self, command: Command, depths: Array, *, material: int = 0, flags: int = 0) -> None:
        """Give it a row at each of several depths. A row's `extra` says which part it is, counting from 0."""
        self.open_device()
        first = len(self.draw_list)
        fields: dict[str, WordColumn] = {"extra": np.arange(len(depths)), "word": flags}
        self.draw_list.extend(len(depths), depths, state_word(command.kind.rank, material), fields)
        self._number(command, first)

    def _number(self, command: Command, first_row: int) -> None:
        self.frame.commands.append(command)
        self.frame.command_rows.append(RowSpan(first_row, len(self.draw_list)))
