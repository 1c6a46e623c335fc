"""The portal walk: what an eye sees, found without a depth buffer.

Visiting a sector gathers its walls into bunches, once. The foremost of the waiting bunches is consumed: each of its
walls closes the open columns that it spans or, if it is a portal, narrows their upper and lower bounds and visits
the sector beyond. This goes on until all is closed.

The bounds are kept as straight lines over runs of columns, windows, so the work does not grow with the resolution.
A window knows which sector it looks into, and only that sector's bunches can close it. So sectors may overlap in
space, and a bunch waits again if its sector is later seen through another portal.

This runs in every frame, so its records are made by position, which is quicker than by keyword.
"""

from bisect import bisect_left, bisect_right, insort
from operator import attrgetter
from typing import NamedTuple

from renderer.sectors.bunches import Bunch, foremost, gather
from renderer.sectors.eye import NUDGE, Eye
from renderer.sectors.geometry import Filling, Geometry, Wall
from renderer.sectors.lines import SAME_DEPTH, Line, same_sign, value_at, where_positive
from renderer.sectors.plan import Z_PER_UNIT

MAX_STEPS = 1000
_MAX_STALLS = 16  # portals that lead round in a circle without moving on are cut off
_SAME_ROW = 1e-7  # of a pixel: an allowance for rounding
_ENDLESS: Line = 1e30
_BY_NEARNESS = attrgetter("rough_nearness")
_SEEN_THROUGH = Filling.NOTHING, Filling.MASKED


class PortalWindow(NamedTuple):
    """Columns that are still open between two bounds. No two windows share a column."""

    left: int
    right: int
    top: Line
    bottom: Line
    entry: Line  # the nearness of the portal that it came in by
    step: int = 0  # greater than that of anything nearer in these columns
    stalls: int = 0  # how many portals in a row it has passed without getting any farther away


class Slice(NamedTuple):
    """What one wall takes of one window."""

    step: int
    left: int
    right: int
    sector: int
    wall: int
    filling: int
    # From the top down: the window's top, the edges of the ceiling, the lintel, the sill and the floor, and the
    # window's bottom. Last comes the wall's nearness.
    lines: tuple[Line, Line, Line, Line, Line, Line, Line]


class _Plane(NamedTuple):
    """A floor or a ceiling. It meets a wall on the line `height * nearness + vanishing`."""

    height: float
    vanishing: Line
    sky: bool


def whole_view(eye: Eye) -> list[PortalWindow]:
    """The windows that a walk starts with: one, which covers the screen."""
    return [PortalWindow(left=0, right=eye.size[0], top=0, bottom=eye.size[1], entry=_ENDLESS)]


class Walk:
    """One portal walk, from a sector and through some windows. Making it runs it.

    The results are `visited`, `consumed`, `slices` and `mirrors`.
    """

    def __init__(self, geometry: Geometry, eye: Eye, sector: int, windows: list[PortalWindow]) -> None:
        self._geometry = geometry
        self._eye = eye
        self.visited: dict[int, list[Bunch]] = {}  # by sector
        self.consumed: list[Bunch] = []  # those that were seen, near to far
        self.slices: list[Slice] = []
        self.mirrors: dict[Wall, list[PortalWindow]] = {}  # where each mirror is seen
        self._windows: dict[int, list[PortalWindow]] = {}  # by sector, from left to right
        self._planes: dict[int, list[_Plane]] = {}
        self._waiting: list[Bunch] = []  # roughly from far to near
        self._open_columns = 0
        self._visit(sector, sorted(windows))
        while self._open_columns and self._waiting:  # a sector that is folded or inside out may have no way out
            bunch = self._waiting[-1]
            if self._reached_by(bunch):
                bunch = foremost(self._waiting, bunch)
            self._waiting.remove(bunch)
            bunch.waiting = False
            self._consume(bunch)

    def _visit(self, sector: int, opened: list[PortalWindow]) -> None:
        """Open windows into a sector, and queue those of its bunches that they may show."""
        if sector not in self.visited:
            self.visited[sector] = gather(sector, self._geometry.outline(sector).walls, self._eye)
            self._windows[sector] = []
        for window in opened:
            insort(self._windows[sector], window)
            self._open_columns += window.right - window.left
        left = opened[0].left
        right = opened[-1].right
        for bunch in self.visited[sector]:
            if bunch.left < right and left < bunch.right and not bunch.waiting:
                bunch.waiting = True
                insort(self._waiting, bunch, key=_BY_NEARNESS)

    def _reached_by(self, bunch: Bunch) -> range:
        """Which of its sector's windows share columns with it."""
        windows = self._windows[bunch.sector]
        first = bisect_left(windows, (bunch.left,))
        if first > 0 and windows[first - 1].right > bunch.left:
            first -= 1
        return range(first, bisect_left(windows, (bunch.right,), first))

    def _consume(self, bunch: Bunch) -> None:
        """Let a bunch's walls take their columns from its sector's windows, and visit what is behind its portals."""
        reached = self._reached_by(bunch)
        if not reached:
            return
        windows = self._windows[bunch.sector]
        slices_before = len(self.slices)
        still_open: list[PortalWindow] = []
        beyond: dict[int, list[PortalWindow]] = {}  # the windows that portals open, by the sector behind them
        for window in windows[reached.start : reached.stop]:
            open_from = window.left
            limit = window.entry * (1 + SAME_DEPTH)
            for left, right, nearness, wall in bunch.walls[bisect_right(bunch.stops, window.left) :]:
                if left >= window.right:
                    break
                # A wall on this side of the portal that the window came in by is not in its way.
                left, right = where_positive(limit - nearness, max(left, window.left), min(right, window.right))
                if left < right:
                    if open_from < left:
                        still_open.append(PortalWindow(open_from, left, *window[2:]))
                    open_from = right
                    self._open_columns -= right - left
                    self._take_columns(wall, bunch.sector, nearness, window, left, right, beyond)
            if open_from < window.right:
                still_open.append(PortalWindow(open_from, *window[1:]))
        windows[reached.start : reached.stop] = still_open
        if len(self.slices) > slices_before:
            self.consumed.append(bunch)
        for sector, opened in beyond.items():
            if opened:
                self._visit(sector, opened)

    def _take_columns(
        self,
        wall: Wall,
        sector: int,
        nearness: Line,
        window: PortalWindow,
        left: int,
        right: int,
        beyond: dict[int, list[PortalWindow]],
    ) -> None:
        """Share these columns of a window among a wall, its ceiling and its floor, and pass on what is left."""
        _, _, top, bottom, entry, step, stalls = window
        filling = wall.filling
        above, below = self._planes_of(sector)
        ceiling = above.height * nearness + above.vanishing
        floor = below.height * nearness + below.vanishing
        passes = filling in _SEEN_THROUGH
        if wall.beyond >= 0:
            far_above, far_below = self._planes_of(wall.beyond)
            lintel = far_above.height * nearness + far_above.vanishing
            sill = far_below.height * nearness + far_below.vanishing
            # Between two skies nothing is drawn or clipped: the farther sector supplies the sky.
            if above.sky and far_above.sky:
                lintel = -_ENDLESS
                if passes:
                    ceiling = -_ENDLESS
            if below.sky and far_below.sky:
                sill = _ENDLESS
                if passes:
                    floor = _ENDLESS
        else:  # a solid wall is all lintel
            lintel = ceiling if filling is Filling.MIRROR else _ENDLESS
            sill = floor
        lines = top, ceiling, lintel, sill, floor, bottom, nearness
        self.slices.append(Slice(step, left, right, sector, wall.number, filling, lines))

        if filling is Filling.MIRROR:
            _narrow(self.mirrors.setdefault(wall, []), left, right, lines, step=0, stalls=0)
        elif passes:
            is_farther = value_at(entry * (1 - SAME_DEPTH) - nearness, left) > 0
            stalls = 0 if is_farther else stalls + 1
            if stalls < _MAX_STALLS and step + 1 < MAX_STEPS:
                _narrow(beyond.setdefault(wall.beyond, []), left, right, lines, step + 1, stalls)

    def _planes_of(self, sector: int) -> list[_Plane]:
        """A sector's ceiling and floor, as this eye sees them."""
        if sector not in self._planes:
            eye = self._eye
            outline = self._geometry.outline(sector)
            scale = eye.focal / Z_PER_UNIT
            planes = []
            for flat in outline.ceiling, outline.floor:
                vanishing: Line = eye.horizon - 1 + NUDGE
                along = flat.gradient.conjugate()
                if along:  # a slope vanishes on a tilted line
                    vanishing += ((along * eye.forward).real + (along * eye.right).real * eye.lean) * scale
                height = (flat.z_at(eye.position) - eye.z) * scale
                planes.append(_Plane(height, vanishing, flat.sky))
            self._planes[sector] = planes
        return self._planes[sector]


def _narrow(opened: list[PortalWindow], left: int, right: int, lines: tuple[Line, ...], step: int, stalls: int) -> None:
    """Add to `opened` what a slice leaves open: a window for each run in which the same two edges are innermost."""
    while left < right:
        top, ceiling, lintel, sill, floor, bottom, nearness = lines
        stop = right
        for edge in lintel, ceiling:
            inner, stop = same_sign(edge - top - _SAME_ROW, left, stop)
            if inner:
                top = edge
        for edge in sill, floor:
            inner, stop = same_sign(bottom - edge - _SAME_ROW, left, stop)
            if inner:
                bottom = edge
        start, end = where_positive(bottom - top - _SAME_ROW, left, stop)
        left = stop
        if start == end:
            continue
        last = opened[-1] if opened else None
        if last and last.right == start and last.top == top and last.bottom == bottom and last.entry == nearness:
            # Joining it to the last keeps a grid of sectors from splitting the view into slivers.
            opened[-1] = PortalWindow(
                last.left, end, top, bottom, nearness, max(last.step, step), max(last.stalls, stalls)
            )
        else:
            opened.append(PortalWindow(start, end, top, bottom, nearness, step, stalls))
