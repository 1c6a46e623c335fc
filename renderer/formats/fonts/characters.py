"""Facts about single characters that Python's `unicodedata` does not give."""

import re
import unicodedata

# Controls, surrogates, and Unicode's property Default_Ignorable_Code_Point, with the annotation marks U+FFF9 to U+FFFB.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)


def is_invisible(character: str) -> bool:
    """Whether it has neither ink nor width. It may still change its neighbours, or where a line breaks."""
    return _INVISIBLE.match(character) is not None


def mirrored(character: str) -> str:
    """What stands for it in right-to-left text: ")" for "("."""
    if not unicodedata.mirrored(character):
        return character
    from bidi.mirror import MIRRORED

    return str(MIRRORED.get(character, character))
