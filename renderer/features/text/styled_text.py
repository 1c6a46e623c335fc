"""Draw a shaped block in layers: its shadow, its outline, and then the text itself in its spans' colours."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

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


@dataclass(slots=True, kw_only=True)
class TextEffects:
    """Arguments as the user gave them. `Frame.text` documents them."""

    reveal: float | None
    offsets: Points | None
    outline: float
    outline_color: Color
    shadow: Pair | None
    shadow_color: Color


def styled_lines(
    block: "ShapedBlock", spans: list[Span], tint: int, effects: TextEffects
) -> Iterator[tuple[StagedLine, int]]:
    """What to stage, from back to front, each with its tint. All is checked before the first is given."""
    count = len(block.text)
    shown = count if effects.reveal is None else int(checks.number("reveal", effects.reveal))
    moves = None if effects.offsets is None else _checked_moves(effects.offsets, count)
    growth = round(checks.number("outline", effects.outline, 0, MAX_OUTLINE) * _OUTLINE_STEPS) / _OUTLINE_STEPS
    outline_tint = to_word(effects.outline_color, "outline_color")
    shadow_tint = to_word(effects.shadow_color, "shadow_color")

    behind = []  # how far each silhouette is moved, and its colour
    if effects.shadow is not None:
        across, down = checks.pair("shadow", effects.shadow)
        shift = complex(*(checks.number("shadow", each, -_FARTHEST, _FARTHEST) for each in (across, down)))
        behind.append((shift, shadow_tint))
    if growth:
        behind.append((0j, outline_tint))
    silhouettes = block.layer(growth) if behind else []
    glyphs = block.layer(None)

    # Each group's colour, which the opacity of the whole text fades.
    own_tints = [span._tint for span in spans]
    for shift, color in behind:
        for group in silhouettes:
            if line := _staged(group, shown, moves, shift):
                yield line, _faded(_faded(color, tint), own_tints[group.piece])
    for group in glyphs:
        if line := _staged(group, shown, moves, 0j):
            own = own_tints[group.piece]
            if group.keeps_color and (own is None or spans[group.piece]._image is None):
                own = _faded(WHITE_WORD, own)
            yield line, tint if own is None else _faded(own, tint)


def _staged(group: "GlyphGroup", shown: int, moves: Array | None, shift: complex) -> StagedLine | None:
    count = bisect_left(group.indexes, shown)
    if not count:
        return None
    places = group.places[:count]
    if moves is not None:
        places = (moves[group.indexes[:count]] + places).tolist()
    return group.calls[:count], places, group.corner + shift


def _faded(color: int, by: int | None) -> int:
    """A colour with its alpha multiplied by that of another."""
    if by is None:
        return color
    return color & 0xFFFFFF | round((color >> 24) * (by >> 24) / 255) << 24


def _checked_moves(offsets: Points, count: int) -> Array:
    is_empty = not count and isinstance(offsets, list | tuple) and not offsets
    moves = checks.point_array("offsets", np.empty((0, 2)) if is_empty else offsets)
    if moves.shape != (count, 2):
        raise ArgumentError(f"offsets must have an (x, y) for each of the text's {count} characters, not {moves.shape}")
    if np.abs(moves).max(initial=0) > _FARTHEST:
        raise ArgumentError(f"offsets must be from {-_FARTHEST:g} to {_FARTHEST:g}")
    return np.asarray(moves[:, 0] + 1j * moves[:, 1])
