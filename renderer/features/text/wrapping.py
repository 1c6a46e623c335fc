"""Break a paragraph into lines that fit a width.

Lines break where Unicode allows, with one tailoring. In scripts that put spaces between words, such as Latin and
Korean, they break at spaces and after hyphens. The other places there, such as after a slash, serve only a word that is
too long for a whole line.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from renderer.features.text.unicode_rules import grapheme_bounds, line_break_places

SOFT_HYPHEN = "\xad"

_WORD = re.compile(r"-*[^ -]+-*|-+")  # with its hyphens, after which a line may break
_BREAKS_AT_SPACES = (
    " -~\xa0-\xac\xae-\u02ff\u1d00-\u1dbf\u1e00-\u1fff\u2c60-\u2c7f\ufb00-\ufb06"  # Latin
    "\u0370-\u058f\u10a0-\u10ff\u3131-\u3163\uac00-\ud7a3"  # Greek, Cyrillic, Armenian, Georgian and Korean
    "\u2010-\u2027\u2030-\u205e\u2070-\u2bff\ue000-\uf8ff\ufffd"  # punctuation, symbols and icons
)
# Punctuation that is set off by spaces, as French has it. Such things as "!=" and ";-)" are words.
_LONE_CLOSING = re.compile(r"[!?:;,»)\]}](?<= .)[!?.,]*+(?![^ ])")
_LONE_OPENING = re.compile(r"[«(\[{](?<![^ ].)(?= )")
_BREAKING_SPACES = " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u205f\u3000"


def wrap_paragraph(text: str, pens: list[float], width: float, hyphen_width: float = 0) -> Iterator[tuple[int, int]]:
    """Where each line starts and stops, less the spaces at its end. `pens` has the pen before each character."""
    limit = width + 0.5  # widths are rounded
    start = 0  # of the line that is being filled
    end = 0  # of the last word that fitted
    for word_start, word_end in _with_lone_punctuation(_words(text), text, pens, limit):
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
    others = [] if text.isascii() else [each.start() for each in re.finditer(f"[^{_BREAKS_AT_SPACES}]", text)]
    if not others:
        return words

    # Unicode decides beside another script, and beside a special space or joiner.
    starts = {start for start, _ in words}
    beside_others = {*others, *(at + 1 for at in others)}
    places = (starts - beside_others) | beside_others.intersection(line_break_places(text))
    places |= {start for start, _ in words[:1]} | {len(text)}
    stretches = ((start, len(text[start:stop].rstrip(_BREAKING_SPACES))) for start, stop in pairwise(sorted(places)))
    return [(start, start + length) for start, length in stretches if length]


def _with_lone_punctuation(
    words: list[tuple[int, int]], text: str, pens: list[float], limit: float
) -> list[tuple[int, int]]:
    """Join punctuation that stands alone to the word that it belongs to, if the two fit on a line."""
    closing_starts = {each.start() for each in _LONE_CLOSING.finditer(text)}
    opening_ends = {each.end() for each in _LONE_OPENING.finditer(text)}
    if not closing_starts and not opening_ends:
        return words
    joined = words[:1]
    for start, end in words[1:]:
        previous_start, previous_end = joined[-1]
        if (start in closing_starts or previous_end in opening_ends) and pens[end] - pens[previous_start] <= limit:
            joined[-1] = previous_start, end
        else:
            joined.append((start, end))
    return joined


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
