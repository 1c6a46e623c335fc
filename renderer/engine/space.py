"""The two spaces in which calls are made: the world under a camera, and the screen."""

import struct
from typing import TypeVar

from renderer.base.camera import Projection
from renderer.base.checks import Array
from renderer.drawlist.columns import PairColumn

_ORIGIN_STEP = 1024
_pack_space = struct.Struct("<12f").pack

Places = TypeVar("Places", complex, Array)


class Space:
    """Rows hold positions measured from its `origin`, and have its `flag` in their word."""

    def __init__(self, projection: Projection, *, flag: int = 0, has_camera: bool = False) -> None:
        self.projection = projection
        self.flag = flag
        self.has_camera = has_camera
        x, y = (round(value / _ORIGIN_STEP) * _ORIGIN_STEP for value in projection.center)
        self.origin = complex(x, y)
        self.turn = complex(*projection.basis[0])  # a turn and a zoom are one complex factor

    def to_screen(self, places: Places) -> Places:
        projection = self.projection
        on_screen: Places = (places - complex(*projection.center)) * self.turn + complex(*projection.size) / 2
        return on_screen

    def from_origin(self, places: PairColumn) -> PairColumn:
        """Positions as rows hold them."""
        return places - self.origin if self.origin else places

    def packed(self) -> bytes:
        """As `rn_Space` in view.glsl."""
        projection = self.projection
        shift = self.to_screen(self.origin)
        return _pack_space(
            *projection.basis.flat, *projection.inverse.flat, shift.real, shift.imag, self.origin.real, self.origin.imag
        )
