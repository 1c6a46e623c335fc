"""Fonts: glyphs that enter the atlas as they are needed, and text laid out in lines."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, compress, zip_longest
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import PathLike, as_path
from renderer.drawlist.draw_list import pack_placed
from renderer.formats.fonts import MAX_FONT_SIZE, OutlineFace, Typeface, cut_face, read_bmfont
from renderer.formats.images import ImageSource, read_pixels, source_name
from renderer.gpu.atlas import Atlas
from renderer.resources.image import MAX_CUTS, cut_checked, store_image
from renderer.resources.resource import Resource

ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
MAX_CHARACTERS = 1 << 20

Key = TypeVar("Key")
Value = TypeVar("Value")


class _Memo(dict[Key, Value], Generic[Key, Value]):
    """Fills itself, so that `map` can look a whole string up with no Python code for each character."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        self[key] = value = self._compute(key)
        return value


class Block(NamedTuple):
    """Laid-out text. Each line has its glyphs' staged calls, their pens, and its place in the block."""

    lines: list[tuple[list[bytes], list[float], complex]]
    size: tuple[float, float]


class Font(Resource):
    """Made by `Renderer.load_font` or `Renderer.load_grid_font`."""

    def __init__(self, atlas: Atlas, face: Typeface, name: str, smooth: bool) -> None:
        super().__init__(atlas.device, name)
        self.line_height = face.line_height
        self._atlas, self._face, self._smooth = atlas, face, smooth
        self._steps = _Memo[tuple[str, str], float](lambda pair: face.step(*pair))
        self._calls = _Memo[str, bytes](self._glyph_call)
        self._laid_out = lru_cache(maxsize=512)(self._lay_out)

    def measure(self, text: str, *, wrap: float | None = None, line_spacing: float = 1) -> tuple[float, float]:
        """The width of the longest line, and the height of them all."""
        lines = self.lines(text, wrap=wrap)
        width = max(round(self._pens(line)[-1]) for line in lines)
        return width, self._height(len(lines), checks.number("line_spacing", line_spacing, 0))

    def lines(self, text: str, *, wrap: float | None = None) -> list[str]:
        """The lines in which the text is drawn. They break at spaces and after hyphens, or else inside a word."""
        if len(_checked(text)) > MAX_CHARACTERS:
            raise ArgumentError(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
        paragraphs = unicodedata.normalize("NFC", text).expandtabs(4).splitlines() or [""]
        if wrap is None:
            return paragraphs
        width = checks.positive("wrap", wrap)
        return [line for paragraph in paragraphs for line in self._wrapped(paragraph, width)]

    def _block(self, text: str, wrap: Any, align: str, line_spacing: Any) -> Block:
        width = None if wrap is None else checks.positive("wrap", wrap)
        share = ALIGNS[checks.choice("align", align, ALIGNS)]
        return self._laid_out(_checked(text), width, share, checks.number("line_spacing", line_spacing, 0))

    def _lay_out(self, text: str, wrap: float | None, share: float, spacing: float) -> Block:
        if wrap is None and text.isascii() and text.isprintable() and len(text) < 256:  # a label that keeps changing
            along, calls = self._pens(text), list(map(self._calls.__getitem__, text))
            return Block(
                [(list(filter(None, calls)), list(compress(along, calls)), 0j)], (round(along[-1]), self.line_height)
            )
        lines = self.lines(text, wrap=wrap)
        pens = [self._pens(line) for line in lines]
        width = max(round(line[-1]) for line in pens) if wrap is None else wrap
        inked = []
        for number, (line, along) in enumerate(zip(lines, pens, strict=True)):
            calls = list(map(self._calls.__getitem__, line))
            if staged := list(filter(None, calls)):
                offset = complex(round((width - along[-1]) * share), round(number * self.line_height * spacing))
                inked.append((staged, list(compress(along, calls)), offset))
        return Block(inked, (width, self._height(len(lines), spacing)))

    def _pens(self, line: str) -> list[float]:
        """Where the pen is before each character, and after the last."""
        return list(accumulate(map(self._steps.__getitem__, zip_longest(line, line[1:], fillvalue="")), initial=0.0))

    def _wrapped(self, paragraph: str, width: float) -> Iterator[str]:
        pens, start, fits = self._pens(paragraph), 0, 0
        for word in re.finditer(r"-*[^ -]+-*|-+", paragraph):
            if pens[word.end()] - pens[start] > width + 0.5 and fits > start:
                yield paragraph[start:fits]
                start = word.start()
            for at in range(max(word.start(), start + 1), word.end()) if pens[word.end()] - pens[start] > width else ():
                if pens[at + 1] - pens[start] > width + 0.5:
                    yield paragraph[start:at]
                    start = at
            fits = word.end()
        yield paragraph[start:fits]

    def _height(self, lines: int, spacing: float) -> float:
        return round((lines - 1) * self.line_height * spacing) + self.line_height

    def _glyph_call(self, character: str) -> bytes:
        invisible = unicodedata.category(character) in ("Cc", "Cf", "Cs")
        pixels, offset = (None, (0, 0)) if invisible else self._face.glyph(character)
        if pixels is None:
            return b""
        self._activate()
        image = store_image(self._atlas, pixels, f"glyph {character!r} of {self.name}", smooth=self._smooth)
        self._on_release(image.release)
        return pack_placed(0, *offset, image._tail)


def load_font(atlas: Atlas, source: PathLike | None, *, size: float, antialias: bool, smooth: bool) -> Font:
    if source is None:
        import font_source_sans_pro

        source = Path(font_source_sans_pro.__file__).parent / "files" / "SourceSansPro-Regular.ttf"
    path = as_path("the font", source)
    if path.suffix.lower() in (".fnt", ".xml"):
        return Font(atlas, read_bmfont(path), path.name, smooth)
    return Font(atlas, OutlineFace(path, checks.number("size", size, 1, MAX_FONT_SIZE), antialias), path.name, smooth)


def grid_font(atlas: Atlas, source: ImageSource, cell_size: int | Point, characters: str, spacing: int | None) -> Font:
    pixels, name = read_pixels(source), source_name(source)
    rects = cut_checked(name, (pixels.shape[1], pixels.shape[0]), cell_size, 0, 0, MAX_CUTS)
    listed = "".join(unicodedata.normalize("NFC", _checked(characters)).splitlines())
    if len(listed) > len(rects):
        raise ArgumentError(f"{name} has {len(rects)} cells, too few for {len(listed)} characters")
    gap = None if spacing is None else checks.integer("spacing", spacing)
    return Font(atlas, cut_face(pixels, rects, listed, gap), name, smooth=False)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise ArgumentError(f"text must be a string, not {brief(text)}")
    return text
