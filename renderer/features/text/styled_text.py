"""Text in layers: its shadow, its outline, and then the text itself in its spans' colours."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Pair
from renderer.base.color import WHITE_WORD, Color, to_word
from renderer.base.errors import ArgumentError
from renderer.drawlist.columns import Points
from renderer.features.text.glyph_runs import StagedLine
from renderer.features.text.span import Span

if TYPE_CHECKING:
    from renderer.features.text.shaped_block import GlyphGroup, ShapedBlock

MAX_OUTLINE = 32
_OUTLINE_STEPS = 4  # to a pixel. Each width has its own glyphs in the atlas, and one that pulses must not fill that
_FARTHEST = 1e6  # pixels by which a character or a shadow may be moved


class Backing(NamedTuple):
    """What lies behind a text: copies of its silhouette, which has grown by the width of its outline."""

    growth: float
    copies: list[tuple[complex, int]]  # how far each is moved, and its tint, from back to front


def checked_backing(
    tint: int, *, outline: float, outline_color: Color, shadow: Pair | None, shadow_color: Color
) -> Backing:
    """From the arguments of `Frame.text`. `tint` is that of the text, whose alpha fades the copies too."""
    growth = round(checks.number("outline", outline, 0, MAX_OUTLINE) * _OUTLINE_STEPS) / _OUTLINE_STEPS
    copies = []
    if shadow is not None:
        across, down = (checks.number("shadow", each, -_FARTHEST, _FARTHEST) for each in checks.pair("shadow", shadow))
        copies.append((complex(across, down), _faded(to_word(shadow_color, "shadow_color"), tint)))
    if growth:
        copies.append((0j, _faded(to_word(outline_color, "outline_color"), tint)))
    return Backing(growth, copies)


def styled_lines(
    block: "ShapedBlock",
    spans: list[Span],
    tint: int,
    backing: Backing | None,
    *,
    reveal: float | None,
    offsets: Points | None,
) -> Iterator[tuple[StagedLine, int]]:
    """What to stage, from back to front, each with its tint. Nothing can fail once the first has been given."""
    count = len(block.text)
    shown = count if reveal is None else int(checks.number("reveal", reveal))
    moves = None if offsets is None else _checked_moves(offsets, count)
    glyphs = block.layer(None)
    if backing:
        for shift, copy_tint in backing.copies:
            for group in block.layer(backing.growth):
                if line := _staged(group, shown, moves, shift):
                    yield line, _faded(copy_tint, spans[group.piece]._tint)
    for group in glyphs:
        if line := _staged(group, shown, moves, 0j):
            yield line, _tint_of(group, spans[group.piece], tint)


def _staged(group: "GlyphGroup", shown: int, moves: Array | None, shift: complex) -> StagedLine | None:
    count = bisect_left(group.indexes, shown)
    if not count:
        return None
    places = group.places[:count]
    if moves is not None:
        places = (moves[group.indexes[:count]] + places).tolist()
    return group.calls[:count], places, group.corner + shift


def _tint_of(group: "GlyphGroup", span: Span, text_tint: int) -> int:
    """An emoji takes only the alpha of the colours around it. So does an image, unless its own span has a colour."""
    if span._image is not None and span._tint is not None:
        return _faded(span._tint, text_tint)
    tint = text_tint if span._tint is None else _faded(span._tint, text_tint)
    return _faded(WHITE_WORD, tint) if group.keeps_color else tint


def _faded(color: int, by: int | None) -> int:
    """A colour with its alpha multiplied by that of another."""
    if by is None:
        return color
    return color & 0xFFFFFF | round((color >> 24) * (by >> 24) / 255) << 24


def _checked_moves(offsets: Points, count: int) -> Array:
    is_empty_list = isinstance(offsets, list | tuple) and not offsets
    moves = np.empty((0, 2)) if is_empty_list else checks.point_array("offsets", offsets)
    if moves.shape != (count, 2):
        raise ArgumentError(f"offsets must have an (x, y) for each of the text's {count} characters, not {moves.shape}")
    if np.abs(moves).max(initial=0) > _FARTHEST:
        raise ArgumentError(f"offsets must be from {-_FARTHEST:g} to {_FARTHEST:g}")
    return np.asarray(moves[:, 0] + 1j * moves[:, 1])
