"""Break a paragraph into lines that fit a width.

Lines break where Unicode allows, with one tailoring. Between Latin, Greek or Cyrillic characters they break at spaces
and after hyphens. The other places there, such as after a slash, serve only a word that is too long for a whole line.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from renderer.features.text.unicode_rules import grapheme_bounds, line_break_places

SOFT_HYPHEN = "\xad"

_WORD = re.compile(r"-*[^ -]+-*|-+")  # with its hyphens, after which a line may break
_NOT_LATIN = "[^ -~\xa0-\xac\xae-\u02ff\u0370-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u22ff]"
# Set off by spaces, as French has it. It must stay with its word.
_LONE_PUNCTUATION = re.compile(r"[!?:;,«»()\[\]{}](?<![^ ].)[^\w ]*+(?![^ ])")
_BREAKING_SPACES = " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u205f\u3000"


def wrap_paragraph(text: str, pens: list[float], width: float, hyphen_width: float = 0) -> Iterator[tuple[int, int]]:
    """Where each line starts and stops, less the spaces at its end. `pens` has the pen before each character."""
    limit = width + 0.5  # widths are rounded
    start = 0  # of the line that is being filled
    end = 0  # of the last word that fitted
    for word_start, word_end in _words(text):
        right = pens[word_end] + hyphen_width if text[word_end - 1] == SOFT_HYPHEN else pens[word_end]
        if right - pens[start] > limit and end > start:
            yield start, end
            start = word_start
        if pens[word_end] - pens[start] > limit:  # it is too long even for a line of its own
            for cut in _cuts(text, pens, start, (word_start, word_end), limit):
                yield start, cut
                start = cut
        end = word_end
    yield start, end


def _words(text: str) -> list[tuple[int, int]]:
    """The stretches between the places at which a line may break, less the spaces at their ends."""
    words = [word.span() for word in _WORD.finditer(text)]
    others = [] if text.isascii() else [each.start() for each in re.finditer(_NOT_LATIN, text)]
    punctuation = [each.span() for each in _LONE_PUNCTUATION.finditer(text)]
    if not others and not punctuation:
        return words

    # Unicode decides beside another script, beside a special space or joiner, and beside punctuation that stands alone.
    starts = {start for start, _ in words}
    allowed = set(line_break_places(text))
    beside_others = {*others, *(at + 1 for at in others)}
    next_start = {end: start for (_, end), (start, _) in pairwise(words)}
    beside_punctuation = {at for start, end in punctuation for at in (start, next_start.get(end, start))}
    places = (starts - beside_others - beside_punctuation) | (allowed & (starts | beside_others))
    places |= {start for start, _ in words[:1]} | {len(text)}
    stretches = ((start, len(text[start:stop].rstrip(_BREAKING_SPACES))) for start, stop in pairwise(sorted(places)))
    return [(start, start + length) for start, length in stretches if length]


def _cuts(text: str, pens: list[float], start: int, word: tuple[int, int], limit: float) -> Iterator[int]:
    """Where to cut a word, on a line that begins at `start`: where Unicode allows, or else between its characters."""
    word_start, word_end = word
    letters = text[word_start:word_end]
    allowed = set() if letters.isascii() and letters.isalnum() else set(line_break_places(letters))
    best = start
    for at, after in pairwise(grapheme_bounds(letters)):
        if at in allowed:
            best = word_start + at
        while word_start + at > start and pens[word_start + after] - pens[start] > limit:
            start = best if best > start else word_start + at
            yield start
