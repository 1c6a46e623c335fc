"""The textures that a vast frame's columns are uploaded to. drawlist/row_columns.py says why."""

import math

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.row_columns import RowColumns
from renderer.gpu.device import Device

WIDTH = 4096  # as in engine/row.glsl


class ColumnTextures:
    """One renderer's. They are used again in every frame, and only grow."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._textures: dict[tuple[str, bool], moderngl.Texture] = {}  # by the field, and whether all rows share it

    def upload(self, rows: RowColumns) -> dict[str, moderngl.Texture]:
        """Returns them by the names of their samplers."""
        return {f"rn_{name}_column": self._write(name, column) for name, column in rows.columns.items()}

    def _write(self, name: str, column: Array) -> moderngl.Texture:
        device = self._device
        texels = column.view(np.uint32).reshape(len(column), -1)
        is_shared = len(column) == 1
        size = (1, 1) if is_shared else (WIDTH, math.ceil(len(column) / WIDTH))
        texture = self._textures.get((name, is_shared))
        if texture is None or texture.height < size[1]:
            device.check_size("a frame's column of rows", size)
            larger = device.allocate(lambda: device.ctx.texture(size, texels.shape[1], dtype="u4"), column.nbytes)
            larger.filter = moderngl.NEAREST, moderngl.NEAREST
            if texture:
                device.release(texture)
            texture = self._textures[name, is_shared] = larger
        whole_lines, rest = divmod(len(column), WIDTH)
        if whole_lines:
            texture.write(texels[: whole_lines * WIDTH], viewport=(0, 0, WIDTH, whole_lines))
        if rest:
            texture.write(texels[-rest:], viewport=(0, whole_lines, rest, 1))
        device.other_uploads += column.nbytes
        return texture
