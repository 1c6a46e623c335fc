"""Undo a packer's work: take a frame out of its page, turn it upright, and put back the margins that were trimmed."""

from typing import NamedTuple

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array
from renderer.formats.images import check_size
from renderer.formats.record import Record
from renderer.formats.sheets.data import SheetData, SheetFrame
from renderer.formats.sheets.pages import Page


class Packing(NamedTuple):
    """How one frame lies in its page."""

    position: tuple[int, int]  # in the page
    size: tuple[int, int]  # when it is upright, but still trimmed
    clockwise_turns: int  # quarters, by which it was turned to be packed
    offset: tuple[int, int]  # of its top left, within the untrimmed frame
    whole_size: tuple[int, int]  # untrimmed
    triangles: Array | None = None  # (N, 3, 2), in the page: only what they cover belongs to this frame


def cut_frame(sheet: SheetData, name: str, entry: Record, page: Page, packing: Packing) -> SheetFrame:
    """The frame is counted towards the sheet's limits, but not added to it. `entry` is for errors."""
    x, y = packing.position
    width, height = packing.size
    across, down = (height, width) if packing.clockwise_turns % 2 else (width, height)
    for picture in page.pixels, page.normals:
        if picture is not None and (x + across > picture.shape[1] or y + down > picture.shape[0]):
            size = picture.shape[1::-1]
            raise entry.error(f"{across}x{down} at ({x}, {y}) is not inside the picture, which is {size}")

    # Some packers round the untrimmed size down, and some give a blank frame no size at all.
    left, top = packing.offset
    whole_width = max(packing.whole_size[0], left + width, 1)
    whole_height = max(packing.whole_size[1], top + height, 1)
    with entry.locating_errors():
        check_size("it", whole_width, whole_height)
    sheet.count_frame(entry.path, whole_width, whole_height)
    covered = None if packing.triangles is None else _covered(packing.triangles - (x, y), across, down)

    def cut(picture: Array) -> Array:
        packed = picture[y : y + down, x : x + across]
        if covered is not None:
            packed = packed * covered[..., None]
        upright = np.rot90(packed, packing.clockwise_turns)[max(-top, 0) :, max(-left, 0) :]
        untrimmed = np.zeros((whole_height, whole_width, 4), np.uint8)
        untrimmed[max(top, 0) :, max(left, 0) :][: len(upright), : upright.shape[1]] = upright
        return untrimmed

    return SheetFrame(name, cut(page.pixels), None if page.normals is None else cut(page.normals), page.premultiplied)


def _covered(triangles: Array, width: int, height: int) -> Array:
    """Which pixels have their centres in a triangle. As on a GPU, two that share an edge leave no gap."""
    by_height = np.take_along_axis(triangles, triangles[..., 1:].argsort(axis=1), axis=1)
    first_rows = np.ceil(by_height[:, 0, 1] - 0.5).clip(0, height).astype(int)
    row_counts = np.ceil(by_height[:, 2, 1] - 0.5).clip(0, height).astype(int) - first_rows

    # From here on there is one span of pixels for each row of each triangle.
    top, middle, bottom = np.repeat(by_height, row_counts, axis=0).transpose(1, 2, 0)
    _, rows = ranges(first_rows, row_counts)
    y = rows + 0.5
    is_upper = y < middle[1]
    edges = (top, bottom), (np.where(is_upper, top, middle), np.where(is_upper, middle, bottom))
    ends = [start[0] + (y - start[1]) * (end[0] - start[0]) / (end[1] - start[1]) for start, end in edges]
    starts, stops = np.ceil(np.sort(ends, axis=0) - 0.5).clip(0, width).astype(int)

    changes = np.zeros((height, width + 1), np.int32)
    np.add.at(changes, (rows, starts), 1)
    np.add.at(changes, (rows, stops), -1)
    return changes.cumsum(axis=1, dtype=np.int32)[:, :width] > 0
