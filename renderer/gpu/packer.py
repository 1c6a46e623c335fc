"""Find room for rectangles on the atlas's pages, and take it back."""

import bisect
from dataclasses import dataclass, field

from renderer.base.errors import ArgumentError

PAGE = 2048
MAX_PAGES = 64


class _Gaps:
    """The free stretches of a page's side, in order."""

    def __init__(self) -> None:
        self._gaps = [(0, PAGE)]
        self.widest = PAGE

    def take(self, length: int) -> int:
        at, (start, stop) = next((at, gap) for at, gap in enumerate(self._gaps) if gap[1] - gap[0] >= length)
        self._replace(at, at + 1, start + length, stop)
        return start

    def give_back(self, start: int, length: int) -> None:
        stop = start + length
        first = last = bisect.bisect(self._gaps, (start, stop))
        if first and self._gaps[first - 1][1] == start:
            first -= 1
            start = self._gaps[first][0]
        if last < len(self._gaps) and self._gaps[last][0] == stop:
            stop = self._gaps[last][1]
            last += 1
        self._replace(first, last, start, stop)

    def _replace(self, first: int, last: int, start: int, stop: int) -> None:
        self._gaps[first:last] = [(start, stop)] if start < stop else []
        self.widest = max((stop - start for start, stop in self._gaps), default=0)


@dataclass(slots=True)
class _Shelf:
    page: int
    y: int
    height: int
    room: _Gaps = field(default_factory=_Gaps)


class ShelfPacker:
    """Packs rectangles side by side on shelves of similar height. An emptied shelf goes back to its page."""

    def __init__(self) -> None:
        self._shelves: dict[tuple[int, int], _Shelf] = {}  # by y and page
        self._pages: list[_Gaps] = []

    def place(self, width: int, height: int) -> tuple[int, int, int]:
        """x, y and page. Raises an `ArgumentError` if every page is full."""
        shelf = self._best_shelf(width, height) or self._open_shelf(height)
        return shelf.room.take(width), shelf.y, shelf.page

    def page_for(self, width: int, height: int) -> int:
        """The page that `place` would choose."""
        shelf = self._best_shelf(width, height)
        return shelf.page if shelf else self._page_with_room(height)

    def free(self, x: int, y: int, page: int, width: int) -> None:
        shelf = self._shelves[y, page]
        shelf.room.give_back(x, width)
        if shelf.room.widest == PAGE:
            self._pages[page].give_back(y, self._shelves.pop((y, page)).height)

    def _best_shelf(self, width: int, height: int) -> _Shelf | None:
        tallest = height * 3 // 2 + 4
        fits = (s for s in self._shelves.values() if height <= s.height <= tallest and width <= s.room.widest)
        return min(fits, key=lambda s: s.height, default=None)

    def _page_with_room(self, height: int) -> int:
        return next((page for page, room in enumerate(self._pages) if height <= room.widest), len(self._pages))

    def _open_shelf(self, height: int) -> _Shelf:
        page = self._page_with_room(height)
        if page == MAX_PAGES:
            raise ArgumentError(
                f"the atlas is full: its limit is {MAX_PAGES} pages of {PAGE}x{PAGE}. Release some images"
            )
        if page == len(self._pages):
            self._pages.append(_Gaps())
        y = self._pages[page].take(height)
        return self._shelves.setdefault((y, page), _Shelf(page, y, height))
