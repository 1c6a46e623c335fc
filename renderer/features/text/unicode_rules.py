"""Unicode's algorithms for text, through libraries that are imported only for a text that needs them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from renderer.base.errors import RendererError

# Each of these is one glyph, whatever its neighbours, and runs from left to right.
_SIMPLE = (
    " -~\xa0-\xac\xae-\u02ff\u1d00-\u1dbf\u1e00-\u1fff\u2c60-\u2c7f"  # Latin
    "\u0370-\u0482\u048a-\u058f\u10a0-\u10ff"  # Greek, Cyrillic, Armenian and Georgian
    "\u2000-\u200a\u2010-\u2027\u202f-\u205f\u2070-\u20cf\u2100-\u2bff\ufffc\ufffd"  # punctuation and symbols
    "\u2e00-\u3029\u3030-\u3098\u309b-\u3163\u3165-\u9fff\uac00-\ud7a3\uff00-\uff9d"  # Chinese, Japanese and Korean
    "\ue000-\uf8ff"  # private use, as in fonts of icons
)
_NOT_PLAIN_ASCII = re.compile("[^ -~\t\n\r]")
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_SURROGATE = "[\ud800-\udfff]"


def is_simple(text: str) -> bool:
    """Whether it needs neither shaping nor reordering, and has nothing invisible."""
    return text.isprintable() if text.isascii() else not _not_simple("").search(text)


def are_simple_lines(text: str) -> bool:
    """Likewise, but for tabs and newlines."""
    return not (_NOT_PLAIN_ASCII if text.isascii() else _not_simple("\t\n\r")).search(text)


def grapheme_bounds(text: str) -> Sequence[int]:
    """Where each thing that a reader sees as one character starts (UAX 29), and then the length of the text."""
    if is_simple(text):
        return range(len(text) + 1)
    from icu4py.breakers import CharacterBreaker

    return list(accumulate(map(len, CharacterBreaker(_encodable(text), "root")), initial=0))


def line_break_places(text: str) -> list[int]:
    """Where a new line may start (UAX 14), and then the length of the text. Thai and its like go by dictionaries."""
    from icu4py.breakers import LineBreaker

    return list(accumulate(map(len, LineBreaker(_encodable(text), "root"))))


def bidi_levels(paragraph: str) -> tuple[int, list[int]]:
    """The embedding level of a paragraph, and of each of its characters (UAX 9). Odd levels run from right to left."""
    if is_simple(paragraph) or _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, paragraph)):
        return 0, [0] * len(paragraph)
    import bidi

    text = _encodable(paragraph)
    # The library gives levels only in its report, which ends in one for each byte of UTF-8 and one for the paragraph.
    # Its `algorithm` module does have them, but knows neither isolates nor pairs of brackets.
    _, _, ending = str(bidi.get_display(text, debug=True)).rpartition("levels: [")
    levels = list(map(int, re.findall(r"Level\(\s*(\d+)", ending)))
    encoded = text.encode()
    if len(levels) != len(encoded) + 1:
        raise RendererError(
            f"python-bidi {bidi.VERSION} reports the directions of text in an unknown form; install version 0.6.6"
        )
    *by_byte, base = levels
    return base, [level for level, byte in zip(by_byte, encoded, strict=True) if byte & 0xC0 != 0x80]


def visual_order(levels: list[int]) -> list[int]:
    """The numbers of a line's runs from left to right, given their levels: rule L2 of UAX 9."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        for stretch in re.finditer(b"\1+", bytes(levels[number] >= level for number in order)):
            start, stop = stretch.span()
            order[start:stop] = reversed(order[start:stop])
    return order


@cache
def _not_simple(allowed_too: str) -> re.Pattern[str]:
    """It takes some milliseconds to compile, which a program that has only ASCII is spared."""
    return re.compile(f"[^{_SIMPLE}{allowed_too}]")


def _encodable(text: str) -> str:
    """With an invisible character in place of each half of a surrogate pair, which the libraries refuse."""
    return re.sub(_SURROGATE, "\u2060", text)
