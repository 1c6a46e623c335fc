"""What some masks have that their rows have no room for: a velocity, a depth under the surface, or a field."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.columns import NumberColumn, PairColumn
from renderer.engine.frame_data import FrameData
from renderer.features.liquids.field import Field

MAX_SPEED = 10_000  # along each axis. Velocities are summed in half floats


class BatchExtras(NamedTuple):
    """Those of one batch."""

    values: Array | None  # for each mask its velocity's x and y, its `below` and a zero; None if all are zero
    fields: dict[int, Field]  # by the mask's place in the batch

    @property
    def is_moving(self) -> bool:
        has_moving_mask = self.values is not None and bool(self.values[:, :2].any())
        return has_moving_mask or any(field.velocity is not None for field in self.fields.values())


_NO_EXTRAS = BatchExtras(None, {})


class MaskExtras:
    """Those of one frame, by the rows' numbers in the order that they were added."""

    def __init__(self) -> None:
        self._rows: list[Array] = []
        self._values: list[Array] = []
        self.fields: dict[int, Field] = {}

    def add(self, rows: range, velocity: PairColumn, below: NumberColumn) -> None:
        values = np.zeros((len(rows), 4), np.float32)
        values[:, 0] = velocity.real
        values[:, 1] = velocity.imag
        values[:, 2] = below
        if values.any():
            self._rows.append(np.arange(rows.start, rows.stop))
            self._values.append(values)

    def of(self, frame: FrameData, batch: Batch) -> BatchExtras:
        if not (self._rows or self.fields):
            return _NO_EXTRAS
        rows = frame.rows_before_sort(batch)
        places = np.flatnonzero(np.isin(rows, list(self.fields))).tolist() if self.fields else []
        return BatchExtras(self._values_of(rows), {place: self.fields[rows.item(place)] for place in places})

    def _values_of(self, rows: Array) -> Array | None:
        if not self._rows:
            return None
        if len(self._rows) > 1:
            self._rows = [np.concatenate(self._rows)]
            self._values = [np.concatenate(self._values)]
        known = self._rows[0]
        places = np.searchsorted(known, rows).clip(max=len(known) - 1)
        is_known = known[places] == rows
        return self._values[0][places] * is_known[:, None] if is_known.any() else None
