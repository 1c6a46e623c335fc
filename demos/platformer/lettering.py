"""Text and panels on the screen, placed in the game's own pixels whatever the size of the picture."""

import renderer as rn

from .art import SIZE, Art

CREAM, GOLD, GREY = "#f6dcb4", "#f5ae45", "#84a7b5"
MIDDLE = SIZE[0] // 2


class Lettering:
    def __init__(self, art: Art, size: tuple[int, int]) -> None:
        self.art = art
        self._scale = scale = min(size[0] / SIZE[0], size[1] / SIZE[1])
        self._margin = (size[0] - SIZE[0] * scale) // 2, (size[1] - SIZE[1] * scale) // 2

    def text(
        self, f: rn.Frame, text: str, x: float, y: float, color: str = CREAM, *, align: float = 0.5, scale: int = 1
    ) -> None:
        x -= int(self.art.font.measure(text)[0] * scale * align)
        f.screen.text(text, self._place(x, y), font=self.art.font, color=color, scale=scale * self._scale)

    def picture(self, f: rn.Frame, image: rn.Image, x: float, y: float) -> None:
        f.screen.sprite(image, self._place(x, y), scale=self._scale)

    def plaque(self, f: rn.Frame, x: float, y: float, width: int, height: int) -> None:
        size = width * self._scale, height * self._scale
        f.screen.panel(self.art.frames["plaque"][0], self._place(x, y), size, border=7, scale=self._scale)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self._margin[0] + round(x) * self._scale, self._margin[1] + round(y) * self._scale
