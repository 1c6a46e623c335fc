"""A typeface's glyphs, which enter the atlas as they are needed."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import partial
from itertools import accumulate, zip_longest
from typing import TYPE_CHECKING, Generic, TypeVar

from renderer.base.color import WHITE_WORD
from renderer.drawlist.draw_list import pack_placed, pack_tail
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.rows import DISTANCE_FIELD
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image, store_image

if TYPE_CHECKING:
    from renderer.formats.fonts.typeface import Glyph, GlyphKey, Typeface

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


class GlyphStore:
    """Keeps, for each glyph, the sprite call that draws it with the pen at (0, 0). That is empty where there is no ink.

    `activate` is called before the atlas is touched, and raises if the font has been released.
    """

    def __init__(self, atlas: Atlas, face: Typeface, name: str, smooth: bool, activate: Callable[[], None]) -> None:
        self.face = face
        self.fallbacks: list[GlyphStore] = []
        self.calls: dict[GlyphKey, bytes] = _Memo(self._glyph_call)
        # The same for silhouettes, by how many pixels they have grown.
        self.silhouettes: dict[float, dict[GlyphKey, bytes]] = _Memo(
            lambda growth: _Memo(partial(self._silhouette_call, growth))
        )
        self.colored: set[GlyphKey] = set()  # those among `calls` that keep their colours
        self.has: dict[str, bool] = _Memo(lambda character: self.face.has(character))
        self._steps: dict[tuple[str, str], float] = _Memo(lambda pair: self.face.step(*pair))
        self._atlas = atlas
        self._name = name
        self._smooth = smooth
        self._activate = activate
        self._images: list[Image] = []

    def steps(self, text: str) -> list[float]:
        """How far the pen moves after each character of a text that needs no shaping."""
        return list(map(self._steps.__getitem__, zip_longest(text, text[1:], fillvalue="")))

    def pens(self, text: str) -> list[float]:
        """Where the pen is before each character of such a text, and after the last."""
        neighbours = zip_longest(text, text[1:], fillvalue="")
        return list(accumulate(map(self._steps.__getitem__, neighbours), initial=0.0))

    def clear(self) -> None:
        """Free the glyphs' texels, and forget all that came from the typeface."""
        for image in self._images:
            image.release()
        for kept in self._images, self.calls, self.silhouettes, self.colored, self.has, self._steps:
            kept.clear()

    def _glyph_call(self, key: GlyphKey) -> bytes:
        glyph = self.face.glyph(key)
        if glyph.keeps_color:
            self.colored.add(key)
        return self._store(glyph, key, self.face.distance_range)

    def _silhouette_call(self, growth: float, key: GlyphKey) -> bytes:
        from renderer.features.text.silhouettes import GROWN_RANGE, grown_field, silhouette

        glyph = self.face.glyph(key)
        if glyph.pixels is None:
            return b""
        distance_range = self.face.distance_range
        if not growth and (distance_range or glyph.pixels[..., :3].min() == 255):  # it is white already
            return self.calls[key]
        if distance_range:
            return self._store(grown_field(glyph, growth, distance_range), key, GROWN_RANGE)
        return self._store(silhouette(glyph, growth), key, 0)

    def _store(self, glyph: Glyph, key: GlyphKey, distance_range: float) -> bytes:
        if glyph.pixels is None:
            return b""
        self._activate()
        name = f"glyph {key!r} of {self._name}"
        image = store_image(self._atlas, glyph.pixels, name, smooth=self._smooth or bool(distance_range))
        self._images.append(image)
        tail = image._tail
        if distance_range:
            extra = int.from_bytes(struct.pack("<f", distance_range), "little")
            tail = pack_tail(*image._size, 0.0, extra, WHITE_WORD, image._word | DISTANCE_FIELD, IMAGE_STATE)
        return pack_placed(0, *glyph.offset, tail)
