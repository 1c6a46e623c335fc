"""A vast frame's rows, kept as columns in the order of their calls.

Writing a million rows and then gathering them costs more than sorting them. So the columns go to the GPU as they are,
with the sorted order, and the vertex shader looks each row up. A field that all rows share is one value.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.rows import FIELDS, ROW


def kept_columns(fields: Mapping[str, complex | Array]) -> dict[str, Array]:
    """Copies of a bulk call's fields, in a row's own types. One that all share has the length 1."""
    return {name: np.array(fields.get(name, 0), ROW[name], ndmin=1) for name in FIELDS}


class RowColumns:
    """`parts` are end to end: each has its length, and its rows or their columns."""

    def __init__(self, parts: Sequence[tuple[int, Array | Mapping[str, Array]]]) -> None:
        self.columns = {name: _joined([(count, part[name]) for count, part in parts if count]) for name in FIELDS}

    def field_at(self, name: str, numbers: Array) -> Array:
        return self.columns[name].take(numbers, mode="clip")

    def rows_at(self, numbers: Array) -> Array:
        rows = np.empty(len(numbers), ROW)
        for name in FIELDS:
            rows[name] = self.field_at(name, numbers)
        return rows


def _joined(parts: list[tuple[int, Array]]) -> Array:
    if len(parts) == 1:
        return parts[0][1]
    first = parts[0][1][:1]
    if all(len(values) < 1 << 16 and (values == first).all() for _, values in parts):
        return np.ascontiguousarray(first)
    return np.concatenate([np.broadcast_to(values, count) for count, values in parts])
