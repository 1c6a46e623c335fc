"""Fonts: glyphs that enter the atlas as they are needed, and text laid out in lines."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, compress, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import PathLike, as_path
from renderer.drawlist.draw_list import pack_placed
from renderer.formats.images import ImageSource, read_pixels, source_name
from renderer.gpu.atlas import Atlas
from renderer.resources.image import MAX_CUTS, cut_checked, store_image
from renderer.resources.resource import Resource

if TYPE_CHECKING:
    from renderer.formats.fonts import Typeface

ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
MAX_CHARACTERS = 1 << 20
_MAX_LABEL_LENGTH = 255
_SHORT_TEXT = 512  # characters, each of which takes about 60 bytes when laid out
_KEPT_SHORT_TEXTS = 512
_WORD = re.compile(r"-*[^ -]+-*|-+")  # with its hyphens, after which a line may break
_INVISIBLE_CATEGORIES = "Cc", "Cf", "Cs"  # control characters, formatting characters and surrogates

Key = TypeVar("Key")
Value = TypeVar("Value")


class _Memo(dict[Key, Value], Generic[Key, Value]):
    """Fills itself, so that `map` can look a whole string up with no Python code for each character."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        self[key] = value
        return value


class TextBlock(NamedTuple):
    """Text that has been laid out.

    Each line has its glyphs' sprite calls, how far along it each glyph is, and its own offset in the block.
    """

    lines: list[tuple[list[bytes], list[float], complex]]
    size: tuple[float, float]


class Font(Resource):
    """A typeface at one size, to pass to `Frame.text`. Load it with `Renderer.load_font` or `Renderer.load_grid_font`.

    `line_height` is the distance in pixels from one line to the next. Use `measure` to find how much room a text takes.
    """

    def __init__(self, atlas: Atlas, face: Typeface, name: str, smooth: bool) -> None:
        super().__init__(atlas.device, name)
        self.line_height = face.line_height
        self._atlas = atlas
        self._face = face
        self._smooth = smooth
        self._steps = _Memo[tuple[str, str], float](lambda pair: face.step(*pair))  # from a character to the next
        self._calls = _Memo[str, bytes](self._glyph_call)  # empty for a character that has no ink
        # Each cache is for texts twice as long as the last, and keeps half as many, so that all take like memory.
        lengths = range((MAX_CHARACTERS // _SHORT_TEXT).bit_length() + 1)
        self._caches = [lru_cache(max(_KEPT_SHORT_TEXTS >> doublings, 2))(self._lay_out) for doublings in lengths]

    def measure(self, text: str, *, wrap: float | None = None, line_spacing: float = 1) -> tuple[float, float]:
        """The size of a text in pixels: the width of its longest line, and the height of all its lines.

        `wrap` and `line_spacing` are those that you would give `Frame.text`.
        """
        lines = self.lines(text, wrap=wrap)
        width = max(round(self._pens(line)[-1]) for line in lines)
        return width, self._height(len(lines), checks.number("line_spacing", line_spacing, 0))

    def lines(self, text: str, *, wrap: float | None = None) -> list[str]:
        """Split a text into the lines that `Frame.text` would draw.

        To fit a width of `wrap` pixels, lines break at spaces and after hyphens, or else inside a word.
        """
        if len(_checked(text)) > MAX_CHARACTERS:
            raise ArgumentError(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
        paragraphs = unicodedata.normalize("NFC", text).expandtabs(4).splitlines() or [""]
        if wrap is None:
            return paragraphs
        width = checks.positive("wrap", wrap)
        return [line for paragraph in paragraphs for line in self._wrapped(paragraph, width)]

    def _block(self, text: str, wrap: float | None, align: str, line_spacing: float) -> TextBlock:
        width = None if wrap is None else checks.positive("wrap", wrap)
        share = ALIGNS[align if type(align) is str and align == "left" else checks.choice("align", align, ALIGNS)]
        is_single_spaced = type(line_spacing) is int and line_spacing == 1  # the default, which needs no check
        spacing = 1.0 if is_single_spaced else checks.number("line_spacing", line_spacing, 0)
        if type(text) is str and len(text) < _SHORT_TEXT:
            return self._caches[0](text, width, share, spacing)
        text = _checked(text)
        return self._caches[(len(text) // _SHORT_TEXT).bit_length()](text, width, share, spacing)

    def _lay_out(self, text: str, wrap: float | None, share: float, spacing: float) -> TextBlock:
        """`share` is how much of each line's spare width goes to its left."""
        if wrap is None and text.isascii() and text.isprintable() and len(text) <= _MAX_LABEL_LENGTH:
            # A short cut for labels that keep changing, such as a score, and so are never in the cache.
            pens = self._pens(text)
            calls = list(map(self._calls.__getitem__, text))
            only_line = list(filter(None, calls)), list(compress(pens, calls)), 0j
            return TextBlock([only_line], (round(pens[-1]), self.line_height))

        lines = self.lines(text, wrap=wrap)
        pens_by_line = [self._pens(line) for line in lines]
        width = max(round(pens[-1]) for pens in pens_by_line) if wrap is None else wrap
        inked_lines = []
        for number, (line, pens) in enumerate(zip(lines, pens_by_line, strict=True)):
            calls = list(map(self._calls.__getitem__, line))
            inked_calls = list(filter(None, calls))
            if inked_calls:
                offset = complex(round((width - pens[-1]) * share), round(number * self.line_height * spacing))
                inked_lines.append((inked_calls, list(compress(pens, calls)), offset))
        return TextBlock(inked_lines, (width, self._height(len(lines), spacing)))

    def _pens(self, line: str) -> list[float]:
        """Where the pen is before each character, and after the last."""
        neighbours = zip_longest(line, line[1:], fillvalue="")
        return list(accumulate(map(self._steps.__getitem__, neighbours), initial=0.0))

    def _wrapped(self, paragraph: str, width: float) -> Iterator[str]:
        pens = self._pens(paragraph)
        limit = width + 0.5  # widths are rounded
        start = 0  # of the line that is being filled
        end = 0  # of the last word that fitted
        for word in _WORD.finditer(paragraph):
            if pens[word.end()] - pens[start] > limit and end > start:
                yield paragraph[start:end]
                start = word.start()
            if pens[word.end()] - pens[start] > width:  # it is too long even for a line of its own
                for at in range(max(word.start(), start + 1), word.end()):
                    if pens[at + 1] - pens[start] > limit:
                        yield paragraph[start:at]
                        start = at
            end = word.end()
        yield paragraph[start:end]

    def _height(self, lines: int, spacing: float) -> float:
        return round((lines - 1) * self.line_height * spacing) + self.line_height

    def _glyph_call(self, character: str) -> bytes:
        """Put a character's glyph in the atlas, and return the sprite call that draws it with the pen at (0, 0)."""
        if unicodedata.category(character) in _INVISIBLE_CATEGORIES:
            return b""
        pixels, offset = self._face.glyph(character)
        if pixels is None:
            return b""
        self._activate()
        image = store_image(self._atlas, pixels, f"glyph {character!r} of {self.name}", smooth=self._smooth)
        self._on_release(image.release)
        return pack_placed(0, *offset, image._tail)


def load_font(atlas: Atlas, source: PathLike | None, *, size: float, antialias: bool, smooth: bool) -> Font:
    """Load a TrueType, OpenType or BMFont file, or the default font if `source` is None."""
    from renderer.formats.fonts import MAX_FONT_SIZE, OutlineFace, read_bmfont

    if source is None:
        import font_source_sans_pro

        source = Path(font_source_sans_pro.__file__).parent / "files" / "SourceSansPro-Regular.ttf"
    path = as_path("the font", source)
    if path.suffix.lower() in (".fnt", ".xml"):
        return Font(atlas, read_bmfont(path), path.name, smooth)
    face = OutlineFace(path, checks.number("size", size, 1, MAX_FONT_SIZE), antialias)
    return Font(atlas, face, path.name, smooth)


def grid_font(atlas: Atlas, source: ImageSource, cell_size: int | Point, characters: str, spacing: int | None) -> Font:
    """Make a font from a picture that has `characters` in equal cells, row by row."""
    from renderer.formats.fonts import cut_face

    pixels = read_pixels(source)
    name = source_name(source)
    height, width = pixels.shape[:2]
    rects = cut_checked(name, (width, height), cell_size, margin=0, spacing=0, most=MAX_CUTS)
    listed = "".join(unicodedata.normalize("NFC", _checked(characters)).splitlines())
    if len(listed) > len(rects):
        raise ArgumentError(f"{name} has {len(rects)} cells, too few for {len(listed)} characters")
    gap = None if spacing is None else checks.integer("spacing", spacing)
    return Font(atlas, cut_face(pixels, rects, listed, gap), name, smooth=False)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise ArgumentError(f"text must be a string, not {brief(text)}")
    return text
