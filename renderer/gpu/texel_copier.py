"""Get a rectangle out of a texture array, at a cost that follows the rectangle's size.

GL 3.3 can only read a whole texture back, and moderngl cannot attach one layer to a framebuffer. So it is drawn.
"""

import itertools
from functools import cached_property

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.gpu.device import Device
from renderer.gpu.program import Program, pipeline_source
from renderer.gpu.render_state import REPLACE
from renderer.gpu.target import Target

_PIECE = 512  # a larger rectangle is read in squares of this side


class TexelCopier:
    """A `corner` is the x, y and layer of the rectangle's first texel."""

    def __init__(self, device: Device) -> None:
        self._device = device

    def draw(self, pages: moderngl.TextureArray, corner: tuple[int, int, int], target: Target) -> None:
        """Fill the target."""
        with self._device.drawing_to(target.framebuffer):
            self._draw(pages, corner, target)

    def read(self, pages: moderngl.TextureArray, corner: tuple[int, int, int], size: tuple[int, int]) -> Array:
        x, y, page = corner
        width, height = size
        target = self._piece_target
        pixels = np.empty((height, width, 4), np.uint8)
        for top, left in itertools.product(range(0, height, _PIECE), range(0, width, _PIECE)):
            piece = pixels[top : top + _PIECE, left : left + _PIECE]
            area = 0, 0, piece.shape[1], piece.shape[0]
            with self._device.drawing_to(target.framebuffer), target.confined(area):
                self._draw(pages, (x + left, y + top, page), target)
                piece[:] = np.frombuffer(target.framebuffer.read(area, components=4), np.uint8).reshape(piece.shape)
        return pixels

    def _draw(self, pages: moderngl.TextureArray, corner: tuple[int, int, int], target: Target) -> None:
        self._device.apply(REPLACE, target.framebuffer)
        self._program.use_textures({"pages": pages})
        self._program.set("corner", corner)
        self._program.draw()

    @cached_property
    def _program(self) -> Program:
        return Program(self._device, pipeline_source("engine/whole_target.vert"), pipeline_source("engine/texels.frag"))

    @cached_property
    def _piece_target(self) -> Target:
        return Target(self._device, (_PIECE, _PIECE))
