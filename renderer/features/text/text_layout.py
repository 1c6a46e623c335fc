"""Where each character of a text lies."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError
from renderer.base.keywords import CheckedKeywords
from renderer.base.rect import Rect

if TYPE_CHECKING:
    from renderer.features.text.shaped_block import Line, ShapedBlock


class _Edges(NamedTuple):
    """The two sides of a character, in the order in which it is read."""

    leading: float
    trailing: float


class TextLayout(CheckedKeywords):
    """Where each character of a text lies, in pixels from the top left of its block. Made by `Font.layout`.

    `size` is that of the block. `boxes` is an array with a row (x, y, width, height) for each character, as tall as its
    line. A letter and its marks share one box. Characters are numbered as in the string, and an image counts as one.
    """

    __slots__ = ("_edges", "_heights", "_takes_caret", "_tops", "boxes", "size")

    def __init__(self, block: ShapedBlock) -> None:
        count = len(block.text)
        self.size: tuple[float, float] = block.size
        # For each character, and then for the end of the text.
        self._edges = np.zeros((count + 1, 2))
        self._tops = np.zeros(count + 1)
        self._heights = np.zeros(count + 1)
        self._takes_caret = np.zeros(count + 1, bool)
        firsts = [line.paragraph.origins[line.start] for line in block.lines]
        for number, (first, following) in enumerate(pairwise([*firsts, count + 1])):
            self._add_line(block, number, first, following)
        if block.text[-1:].splitlines() == [""]:
            self._add_empty_last_line(block)

        edges = self._edges[:-1]
        widths = np.abs(edges[:, 1] - edges[:, 0])
        self.boxes: Array = np.column_stack([edges.min(axis=1), self._tops[:-1], widths, self._heights[:-1]])
        self.boxes.flags.writeable = False

    def caret(self, index: int) -> Rect:
        """Where a caret stands before a character, as a rectangle of no width. `len(text)` gives the end."""
        count = len(self.boxes)
        if checks.integer("index", index, 0) > count:
            raise ArgumentError(f"index must be from 0 to {count}, the length of the text, not {index}")
        return Rect(self._edges.item(index, 0), self._tops.item(index), 0.0, self._heights.item(index))

    def index_at(self, point: Point) -> int:
        """The index whose caret is nearest to a point, on the line that is nearest: where a click puts the caret."""
        x, y = checks.point("point", point)
        indexes = np.flatnonzero(self._takes_caret)
        from_line = np.abs(self._tops[indexes] + self._heights[indexes] / 2 - y) - self._heights[indexes] / 2
        on_line = indexes[from_line == from_line.min()]
        return int(on_line[np.abs(self._edges[on_line, 0] - x).argmin()])

    def _add_line(self, block: ShapedBlock, number: int, first: int, following: int) -> None:
        """Place the characters from `first` up to the `following` line's, with the spaces and newline at its end."""
        line = block.lines[number]
        corner = block.corners[number]
        paragraph = line.paragraph
        self._tops[first:following] = corner.imag
        self._heights[first:following] = line.height
        is_last = number + 1 == len(block.lines) or block.lines[number + 1].paragraph is not paragraph
        stop = len(paragraph.text) if is_last else block.lines[number + 1].start
        edges = _edges_in(line, stop, corner.real)

        # A tab became several characters, and a letter with an accent may have become one.
        starts = [
            at
            for at in range(line.start, stop)
            if at == line.start
            or (at in paragraph.grapheme_starts and paragraph.origins[at] != paragraph.origins[at - 1])
        ]
        for start, end in pairwise([*starts, stop]):
            self._edges[paragraph.origins[start] : paragraph.origins[end]] = edges[start][0], edges[end - 1][1]
            self._takes_caret[paragraph.origins[start]] = True
        if is_last:
            line_end = paragraph.origins[stop]
            self._edges[line_end:following] = edges[stop - 1].trailing if starts else corner.real
            self._takes_caret[line_end] = True

    def _add_empty_last_line(self, block: ShapedBlock) -> None:
        """A newline at the end adds nothing to the block, but the caret moves down."""
        last = block.lines[-1]
        self._edges[-1] = round(block.size[0] * block.share)
        self._tops[-1] += round((last.height + last.gap) * block.spacing)
        self._heights[-1] = block.font.face.ascent + block.font.face.descent
        self._takes_caret[-1] = True


def _edges_in(line: Line, stop: int, left: float) -> dict[int, _Edges]:
    """By index in the paragraph, up to `stop`. The spaces at which the line broke hang past its end."""
    edges = {}
    pen = left
    for run in line.runs:
        widths = list(enumerate(run.widths, run.start))
        for at, width in reversed(widths) if run.is_right_to_left else widths:
            edges[at] = _Edges(pen + width, pen) if run.is_right_to_left else _Edges(pen, pen + width)
            pen += width
    direction = 1
    if line.paragraph.base_level % 2:
        direction = -1
        pen = left
    for at, width in enumerate(line.paragraph.widths(line.stop, stop), line.stop):
        edges[at] = _Edges(pen, pen + width * direction)
        pen += width * direction
    return edges
