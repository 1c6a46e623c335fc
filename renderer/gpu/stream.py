"""The frame's one upload: its constants, its sorted rows, and whatever passes add, end to end."""

import math

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.drawlist.rows import RAW_ROW
from renderer.gpu.device import Device
from renderer.gpu.gl_errors import allocating

_MOST_QUEUED_BYTES = 4 << 20  # llvmpipe holds on to hundreds of frames that nothing has read or shown


class Stream:
    """Everything in it is cut into rows of one size, so a row's number locates it."""

    def __init__(self, device: Device) -> None:
        self._rows: Array = np.empty(1024, RAW_ROW)
        self._used = 0
        self._device = device
        self._most_bytes = self._rows.nbytes
        self._queued_bytes = 0
        self.buffer = device.buffer(self._most_bytes)

    def clear(self) -> None:
        self._used = 0

    def claim(self, count: int) -> tuple[int, Array]:
        """The number of the first of `count` new rows, and the rows. Fill them before claiming more."""
        first = self._used
        self._used += count
        if self._used > len(self._rows):
            self._rows = grown(self._rows, first, self._used)
        return first, self._rows[first : self._used]

    def append(self, *arrays: Array) -> int:
        """Copy the bytes of arrays in, end to end and starting on a new row, and return that row's number."""
        parts = [array.reshape(-1).view(np.uint8) for array in arrays]
        size = sum(map(len, parts))
        first, rows = self.claim(math.ceil(size / RAW_ROW.itemsize))
        np.concatenate(parts, out=rows.view(np.uint8)[:size])
        return first

    def upload(self) -> int:
        """Send the rows to GL, and return their size in bytes."""
        data = self._rows[: self._used].view(np.uint8)
        is_idle = False
        if self._queued_bytes > _MOST_QUEUED_BYTES and self._device.is_software:
            self._device.ctx.finish()
            self._queued_bytes = 0
            is_idle = True
        self._queued_bytes += data.nbytes
        if data.nbytes > self._most_bytes:
            with allocating(self._device.ctx, data.nbytes):
                self.buffer.orphan(data.nbytes)
            self._most_bytes = data.nbytes
        elif not is_idle or data.nbytes > self.buffer.size:  # fresh memory takes three times as long to fill
            self.buffer.orphan(data.nbytes)  # or the write would wait for the last frame to be drawn
        self.buffer.write(data)
        return data.nbytes
