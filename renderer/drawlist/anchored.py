"""Single sprites that are staged with their anchor, so that the arithmetic and the checks can be done in bulk.

Such a call is as long as a finished one, but its ten words are in the order that is quickest to pack: depth, x, y,
angle, the anchor's x and y, and then ready-made bytes for the tint, and for the size and the word. That word has
ANCHORED set, and lies where a finished call has its state, which never has that bit.
"""

import struct
from collections.abc import Callable

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import WHITE_WORD
from renderer.base.errors import ArgumentError
from renderer.base.tile_flags import FLIP_DIAGONAL
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.rows import STYLED

ANCHORED = FLIP_DIAGONAL  # which no single call can ask for

pack_anchored = struct.Struct("6f4s12s").pack
pack_size_and_word = struct.Struct("2fI").pack


def finish_anchored(calls: Array, call_number: Callable[[int], int]) -> None:
    """Turn those among the staged `calls`, in shape (N, 10), into finished ones. `call_number` is for errors."""
    chosen = (calls[:, -1] & ANCHORED).nonzero()[0]
    if not len(chosen):
        return
    are_all = len(chosen) == len(calls)
    staged = np.ascontiguousarray((calls if are_all else calls.take(chosen, axis=0)).T)
    depth, x, y, angle, across, down, _, width, height, _ = staged.view(np.float32)
    tint, word = staged[6::3]
    with np.errstate(over="ignore", invalid="ignore"):
        offset_x = across * width
        offset_y = down * height
        if not np.isfinite(offset_x + offset_y + angle + x + y).all():
            checked = {"position": [x, y], "angle": [angle], "anchor": [across, down]}
            checked["the size, times any scale,"] = [width, height]
            for name, columns in checked.items():
                refuse_unless_finite(name, np.column_stack(columns), lambda place: call_number(int(chosen[place])))
        if angle.any():
            radians = np.radians(angle)
            cosine = np.cos(radians)
            sine = np.sin(radians)
            offset_x, offset_y = offset_x * cosine - offset_y * sine, offset_x * sine + offset_y * cosine
        finished = np.empty_like(staged)
        finished.view(np.float32)[:6] = depth, x - offset_x, y - offset_y, width, height, angle
    finished[6] = 0  # extra
    finished[7] = tint
    finished[8] = word ^ ANCHORED | ((angle != 0) | (tint != WHITE_WORD)) * np.uint32(STYLED)
    finished[9] = IMAGE_STATE
    calls[slice(None) if are_all else chosen] = finished.T


def refuse_unless_finite(name: str, values: Array, call_number: Callable[[int], int]) -> None:
    """`values` has a row for each call, and `call_number` gives its number in the frame."""
    is_finite = np.isfinite(values).all(axis=1)
    if not is_finite.all():
        bad = int(is_finite.argmin())
        value = values[bad].item() if values.shape[1] == 1 else tuple(values[bad].tolist())
        place = f"call {call_number(bad)} of the frame, counting from 0"
        raise ArgumentError(f"{name} must be finite, not {value} (NaN or too large), in {place}")
