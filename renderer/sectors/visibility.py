"""The portal walk: what an eye sees, found without a depth buffer.

Visiting a sector gathers its walls into bunches, once. The foremost of the waiting bunches is consumed: each of its
walls closes the open columns that it spans or, if it is a portal, narrows their upper and lower bounds and visits
the sector beyond. This goes on until all is closed.

The bounds are kept as straight lines over runs of columns, windows, so the work does not grow with the resolution.
A window knows which sector it looks into, and only that sector's bunches can close it. So sectors may overlap in
space, and a bunch waits again if its sector is later seen through another portal.

This runs in every frame, so its records are made straight from tuples, and its inner loops make few calls.
"""

from bisect import bisect_left, bisect_right, insort
from itertools import count
from typing import NamedTuple, TypeAlias

from renderer.sectors.bunches import Bunch, Strips, gather
from renderer.sectors.eye import NUDGE, Eye
from renderer.sectors.geometry import Filling, Geometry, Wall
from renderer.sectors.lines import SAME_DEPTH, Line, same_sign, value_at, where_positive
from renderer.sectors.plan import Z_PER_UNIT
from renderer.sectors.waiting import Waiting

MAX_STEPS = 1000
_MAX_STALLS = 16  # portals that lead round in a circle without moving on are cut off
_SAME_ROW = 1e-7  # of a pixel: an allowance for rounding
_ENDLESS: Line = 1e30
_SEEN_THROUGH = Filling.NOTHING, Filling.MASKED
_MIRROR = Filling.MIRROR
_record = tuple.__new__  # makes a named tuple in a third of the time that its own constructor takes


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


# A floor or a ceiling: (height, vanishing, is sky). It meets a wall on the line `height * nearness + vanishing`.
_Plane: TypeAlias = tuple[float, Line, bool]
# A wall's ceiling, lintel, sill and floor; then the upper and the lower ones among them that may bound its opening.
_Edges: TypeAlias = tuple[Line, Line, Line, Line, tuple[Line, ...], tuple[Line, ...]]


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
        self._strips: dict[int, Strips] = {}  # of the sectors that were entered more than once
        self._waiting = waiting = Waiting()
        self._arrivals = count()
        self._open_columns = 0
        self._visit(sector, sorted(windows), _ENDLESS.real)
        while self._open_columns and waiting.ranked:  # a sector that is folded or inside out may have no way out
            bunch = waiting.ranked[-1]
            reached = self._reached_by(bunch)
            if reached and (foremost := waiting.foremost(bunch)) is not bunch:
                bunch = foremost
                reached = self._reached_by(bunch)
            waiting.remove(bunch)
            if reached:
                self._consume(bunch, reached)

    def _visit(self, sector: int, opened: list[PortalWindow], entry: float) -> list[Bunch]:
        """Open windows into a sector, and queue those of its bunches that they may show.

        `entry` is the nearness of the nearest portal that they came in by. Bunches nearer than that are returned.
        """
        left = opened[0].left
        right = opened[-1].right
        if sector not in self.visited:
            bunches = self.visited[sector] = gather(sector, self._geometry.outline(sector).walls, self._eye)
            self._windows[sector] = []
        else:
            if sector not in self._strips:
                self._strips[sector] = Strips(self.visited[sector], self._eye.size[0])
            bunches = self._strips[sector].near(left, right)
        windows = self._windows[sector]
        for window in opened:
            insort(windows, window)
            self._open_columns += window.right - window.left
        passed = []
        for bunch in bunches:
            if not bunch.waiting and bunch.left < right and left < bunch.right:
                bunch.rank = bunch.rough_nearness, next(self._arrivals)
                if bunch.farthest > entry:
                    passed.append(bunch)
                else:
                    self._waiting.add(bunch)
        return passed

    def _reached_by(self, bunch: Bunch) -> range:
        """Which of its sector's windows share columns with it."""
        windows = self._windows[bunch.sector]
        first = bisect_left(windows, (bunch.left,))
        if first > 0 and windows[first - 1].right > bunch.left:
            first -= 1
        return range(first, bisect_left(windows, (bunch.right,), first))

    def _consume(self, bunch: Bunch, reached: range) -> None:
        """Let a bunch's walls take their columns from its sector's windows, and visit what is behind its portals."""
        sector = bunch.sector
        windows = self._windows[sector]
        slices = self.slices
        slices_before = len(slices)
        still_open: list[PortalWindow] = []
        beyond: dict[int, list[PortalWindow]] = {}  # the windows that portals open, by the sector behind them
        last_wall = None
        nearest = bunch.nearest
        for window in windows[reached.start : reached.stop]:
            open_from, window_right, top, bottom, entry, step, stalls = window
            limit = entry * (1 + SAME_DEPTH)
            # Usually the whole bunch is plainly beyond the portal that the window came in by.
            is_beyond = (
                entry.real + entry.imag * open_from > nearest and entry.real + entry.imag * (window_right - 1) > nearest
            )
            for left, right, nearness, wall in bunch.walls[bisect_right(bunch.stops, open_from) :]:
                if left >= window_right:
                    break
                # A wall on this side of the portal that the window came in by is not in its way.
                if left < open_from:
                    left = open_from
                if right > window_right:
                    right = window_right
                if not is_beyond:
                    left, right = where_positive(limit - nearness, left, right)
                if left >= right:
                    continue
                if open_from < left:
                    still_open.append(_record(PortalWindow, (open_from, left, top, bottom, entry, step, stalls)))
                open_from = right
                self._open_columns -= right - left

                if wall is not last_wall:
                    last_wall = wall
                    filling = wall.filling
                    ceiling, lintel, sill, floor, uppers, lowers = self._edges(wall, sector, nearness)
                lines = top, ceiling, lintel, sill, floor, bottom, nearness
                slices.append(_record(Slice, (step, left, right, sector, wall.number, filling, lines)))
                if filling in _SEEN_THROUGH:
                    is_farther = is_beyond or value_at(entry * (1 - SAME_DEPTH) - nearness, left) > 0
                    stalled = 0 if is_farther else stalls + 1
                    if stalled < _MAX_STALLS and step + 1 < MAX_STEPS:
                        opened = beyond.setdefault(wall.beyond, [])
                        _narrow(opened, (left, right, top, bottom, nearness, step + 1, stalled), uppers, lowers)
                elif filling is _MIRROR:
                    opened = self.mirrors.setdefault(wall, [])
                    _narrow(opened, (left, right, top, bottom, nearness, 0, 0), uppers, lowers)
            if open_from < window_right:
                still_open.append(_record(PortalWindow, (open_from, window_right, top, bottom, entry, step, stalls)))
        windows[reached.start : reached.stop] = still_open
        if len(slices) > slices_before:
            self.consumed.append(bunch)
        passed = []
        for sector, opened in beyond.items():
            if opened:
                passed += self._visit(sector, opened, nearest)
        if passed:
            self._waiting.add_passed(passed)

    def _edges(self, wall: Wall, sector: int, nearness: Line) -> _Edges:
        """Where a wall meets the ceilings and floors on both of its sides."""
        planes = self._planes
        above, below = planes.get(sector) or self._add_planes(sector)
        ceiling = above[0] * nearness + above[1]
        floor = below[0] * nearness + below[1]
        if wall.beyond < 0:  # a solid wall is all lintel
            return ceiling, ceiling if wall.filling is _MIRROR else _ENDLESS, floor, floor, (ceiling,), (floor,)
        far_above, far_below = planes.get(wall.beyond) or self._add_planes(wall.beyond)
        lintel = far_above[0] * nearness + far_above[1]
        sill = far_below[0] * nearness + far_below[1]

        # Between two skies nothing is drawn or clipped: the farther sector supplies the sky.
        # Of two planes that are parallel, only the inner one can bound the opening.
        uppers: tuple[Line, ...] = lintel, ceiling
        if above[2] and far_above[2]:
            lintel = -_ENDLESS
            if wall.filling in _SEEN_THROUGH:
                ceiling = -_ENDLESS
            uppers = (ceiling,)
        elif above[1] == far_above[1]:
            uppers = (ceiling if above[0] > far_above[0] else lintel,)
        lowers: tuple[Line, ...] = sill, floor
        if below[2] and far_below[2]:
            sill = _ENDLESS
            if wall.filling in _SEEN_THROUGH:
                floor = _ENDLESS
            lowers = (floor,)
        elif below[1] == far_below[1]:
            lowers = (floor if below[0] < far_below[0] else sill,)
        return ceiling, lintel, sill, floor, uppers, lowers

    def _add_planes(self, sector: int) -> list[_Plane]:
        """Work out a sector's ceiling and floor as this eye sees them, and keep them."""
        eye = self._eye
        scale = eye.focal / Z_PER_UNIT
        planes = self._planes[sector] = []
        for z, gradient, sky in self._geometry.outline(sector)[1:]:
            vanishing: Line = eye.horizon - 1 + NUDGE
            if gradient:  # a slope vanishes on a tilted line
                along = gradient.conjugate()
                vanishing += ((along * eye.forward).real + (along * eye.right).real * eye.lean) * scale
                z += (along * eye.position).real
            planes.append(((z - eye.z) * scale, vanishing, sky))
        return planes


def _narrow(
    opened: list[PortalWindow],
    window: tuple[int, int, Line, Line, Line, int, int],
    uppers: tuple[Line, ...],
    lowers: tuple[Line, ...],
) -> None:
    """Add to `opened` what some edges leave of a window: one for each run in which the same two are innermost."""
    left, right, outer_top, outer_bottom, entry, step, stalls = window
    while left < right:
        top = outer_top
        bottom = outer_bottom
        stop = right
        # Each line is tried at both ends. Only if it changes sign is the column between worked out.
        for edge in uppers:
            gap = edge - top - _SAME_ROW
            at_zero = gap.real
            slope = gap.imag
            if at_zero + slope * left > 0:
                top = edge
                if at_zero + slope * (stop - 1) <= 0:
                    _, stop = same_sign(gap, left, stop)
            elif at_zero + slope * (stop - 1) > 0:
                _, stop = same_sign(gap, left, stop)
        for edge in lowers:
            gap = bottom - edge - _SAME_ROW
            at_zero = gap.real
            slope = gap.imag
            if at_zero + slope * left > 0:
                bottom = edge
                if at_zero + slope * (stop - 1) <= 0:
                    _, stop = same_sign(gap, left, stop)
            elif at_zero + slope * (stop - 1) > 0:
                _, stop = same_sign(gap, left, stop)
        start, end = where_positive(bottom - top - _SAME_ROW, left, stop)
        left = stop
        if start == end:
            continue
        last = opened[-1] if opened else None
        if last and last.top == top and last.bottom == bottom and last.right == start and last.entry == entry:
            # Joining it to the last keeps a grid of sectors from splitting the view into slivers.
            joined = last.left, end, top, bottom, entry, max(last.step, step), max(last.stalls, stalls)
            opened[-1] = _record(PortalWindow, joined)
        else:
            opened.append(_record(PortalWindow, (start, end, top, bottom, entry, step, stalls)))
