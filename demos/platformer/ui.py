"""Text, pictures and panels on the screen."""

import renderer as rn

from .art import SIZE, Art

CREAM = "#f6dcb4"
GOLD = "#f5ae45"
GREY = "#84a7b5"
MIDDLE = SIZE[0] // 2

Point = tuple[float, float]


class Ui:
    """It draws in the game's own pixels, scaled and centred to fit any size of picture."""

    def __init__(self, art: Art, size: tuple[int, int]) -> None:
        self.art = art
        width, height = size
        self._scale = min(width / SIZE[0], height / SIZE[1])
        self._left = (width - SIZE[0] * self._scale) // 2
        self._top = (height - SIZE[1] * self._scale) // 2

    def text(
        self, f: rn.Frame, text: str, position: Point, *, color: str = CREAM, align: float = 0.5, scale: int = 1
    ) -> None:
        """`align` says which part of the text is at `position`: 0 is its left end, and 1 its right."""
        x, y = position
        width = self.art.font.measure(text)[0] * scale
        corner = self._to_screen((x - int(width * align), y))
        f.screen.text(text, corner, font=self.art.font, color=color, scale=scale * self._scale)

    def typed_text(self, f: rn.Frame, spans: list[str | rn.Span], position: Point, *, letters: float) -> None:
        """Text of which only the first `letters` show."""
        corner = self._to_screen(position)
        f.screen.text(spans, corner, font=self.art.font, color=CREAM, scale=self._scale, reveal=letters)

    def prompt(self, f: rn.Frame, text: str, position: Point) -> None:
        """Text that blinks."""
        self.text(f, text, position, color=GOLD if f.time % 1 > 0.6 else "white")

    def picture(self, f: rn.Frame, image: rn.Image, position: Point) -> None:
        f.screen.sprite(image, self._to_screen(position), scale=self._scale)

    def panel(self, f: rn.Frame, position: Point, *, width: int, height: int) -> None:
        size = width * self._scale, height * self._scale
        f.screen.panel(self.art.frames["plaque"][0], self._to_screen(position), size, border=7, scale=self._scale)

    def _to_screen(self, position: Point) -> Point:
        x, y = position
        return self._left + round(x) * self._scale, self._top + round(y) * self._scale
