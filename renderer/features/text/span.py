"""Parts of a text that have a look of their own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from renderer.base import checks
from renderer.base.checks import Pair
from renderer.base.color import Color, to_word
from renderer.base.errors import ArgumentError, brief
from renderer.resources.image import Image

if TYPE_CHECKING:
    from renderer.features.text.font import Font

MAX_IMAGE_SIZE = 1 << 16


class Span:
    """A part of a text with its own `color` or `font`; or an `image` that stands in the line, as a character does.

    Give `Frame.text` a list of spans and strings. An image has its own size unless you give a `size`, and keeps its own
    colours unless you give a `color`, which tints it. `len(span)` is how many characters it counts as.
    """

    __slots__ = ("_font", "_image", "_size", "_text", "_tint")

    def __init__(
        self,
        text: str = "",
        *,
        color: Color | None = None,
        font: Font | None = None,
        image: Image | None = None,
        size: Pair | None = None,
    ) -> None:
        if not isinstance(text, str):
            hint = "; write Span(image=...) for an image" if isinstance(text, Image) else ""
            raise ArgumentError(f"a span's text must be a string, not {brief(text)}{hint}")
        if image is not None and text:
            raise ArgumentError("a span holds either text or an image; make one for each")
        if image is None and size is not None:
            raise ArgumentError("a span's size is that of its image; for larger text, give it a larger font")
        self._text = text
        self._font = font
        self._image = image
        self._tint = None if color is None else to_word(color)
        self._size = None
        if size is not None:
            width, height = (checks.number("size", side, 0, MAX_IMAGE_SIZE) for side in checks.pair("size", size))
            self._size = width, height

    def __len__(self) -> int:
        return len(self._text) if self._image is None else 1

    def __repr__(self) -> str:
        return f"Span({self._text!r})" if self._image is None else f"Span(image={self._image!r})"


Text: TypeAlias = str | Span | Sequence[str | Span]


def as_spans(text: Text) -> list[Span]:
    """Check a user's text."""
    parts: Sequence[Any] = text if isinstance(text, list | tuple) else [text]
    for part in parts:
        if not isinstance(part, str | Span):
            raise ArgumentError(f"text must be a string, or a list of strings and spans, not {brief(part)}")
    return [part if isinstance(part, Span) else Span(part) for part in parts]
