"""Rectangles of whole screen pixels, as GL's viewport and scissor take them."""

from typing import TypeAlias

Area: TypeAlias = tuple[int, int, int, int]  # x, y, width and height


def overlap(a: Area, b: Area) -> Area:
    """The area that both cover. Its width or its height is 0 if they do not meet."""
    left = max(a[0], b[0])
    top = max(a[1], b[1])
    right = min(a[0] + a[2], b[0] + b[2])
    bottom = min(a[1] + a[3], b[1] + b[3])
    return left, top, max(right - left, 0), max(bottom - top, 0)


def is_empty(area: Area) -> bool:
    """Whether the area has no pixels."""
    _, _, width, height = area
    return not (width and height)
