"""Make a sound map of one whose links are damaged. The classic engine checks none, so real maps have such faults.

Sectors, walls and sprites keep their numbers. A sector that cannot be mended is left out: it gets one wall of no
length, so that it holds nothing, and the portals that led to it become solid.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.formats.build.maps import WALL, MapData

_MOST_LISTED = 12  # numbers in one note


class Repaired(NamedTuple):
    """A map whose links are sound, and what was done to make it so."""

    data: MapData
    left_out: list[int]  # sectors
    notes: list[str]


def repair(damaged: MapData, is_usable: Callable[[Array, range], bool]) -> Repaired:
    """Mend what can be, and leave out the rest. `is_usable` is given all walls, and those of one mended sector."""
    sectors = damaged.sectors.copy()
    walls = damaged.walls.copy()
    owners = np.full(len(walls), -1)
    ranges = _share_out_walls(sectors, walls, owners)
    for sector, own in list(ranges.items()):
        if not is_usable(walls, own):
            owners[own.start : own.stop] = -1
            del ranges[sector]
    left_out = [sector for sector in range(len(sectors)) if sector not in ranges]
    for sector, own in ranges.items():
        sectors[["wallptr", "wallnum"]][sector] = own.start, len(own)
    rejoined = (walls["point2"] != damaged.walls["point2"]) & (owners >= 0)
    mended = sorted({*np.flatnonzero(sectors != damaged.sectors).tolist(), *owners[rejoined].tolist()})
    _mend_portals(walls, owners, ranges, rejoined)

    relinked = (walls[["nextsector", "nextwall"]] != damaged.walls[["nextsector", "nextwall"]]) & (owners >= 0)
    closed = relinked & (walls["nextsector"] < 0) & (damaged.walls["nextsector"] >= 0)
    notes = [
        f"{done} {_listed(noun, numbers)}"
        for done, noun, numbers in (
            ("left out", "sector", left_out),
            ("left out", "sprite", np.flatnonzero(np.isin(damaged.sprites["sectnum"], left_out))),
            ("mended the outline of", "sector", mended),
            ("closed the portal of", "wall", np.flatnonzero(closed)),
            ("mended the links of", "wall", np.flatnonzero(relinked & ~closed)),
        )
        if len(numbers)
    ]
    walls = _give_stubs(sectors, walls, owners, left_out)
    notes = notes or ["left out walls that belong to no sector"]
    return Repaired(damaged._replace(sectors=sectors, walls=walls), left_out, notes)


def _share_out_walls(sectors: Array, walls: Array, owners: Array) -> dict[int, range]:
    """The walls of each sector that has any, joined into loops. It fills in `owners`, and may write to `point2`."""
    stated = [range(first, first + count) for first, count in sectors[["wallptr", "wallnum"]].tolist()]
    ranges: dict[int, range] = {}
    following = walls["point2"]

    def is_free(own: range) -> bool:
        return 0 <= own.start < own.stop <= len(walls) and bool((owners[own.start : own.stop] < 0).all())

    def closes(own: range) -> bool:
        return np.array_equal(np.sort(following[own.start : own.stop]), np.arange(own.start, own.stop))

    def claim(sector: int, own: range) -> None:
        ranges[sector] = own
        owners[own.start : own.stop] = sector

    for sector in _most_credible_first(stated, walls):
        if is_free(stated[sector]) and closes(stated[sector]):
            claim(sector, stated[sector])
    for sector in range(len(sectors)):
        if sector in ranges or len(stated[sector]) in (1, 2):  # so few are what an editor leaves of a deleted sector
            continue
        for own in _likely_ranges(sector, stated, len(walls)):
            if len(own) >= 3 and is_free(own) and closes(own):
                claim(sector, own)
                break
    for sector, own in enumerate(stated):
        if sector not in ranges and len(own) >= 3 and is_free(own):
            following[own.start : own.stop] = _rejoined(own, following[own.start : own.stop].tolist())
            claim(sector, own)
    return ranges


def _most_credible_first(stated: list[range], walls: Array) -> list[int]:
    """The order in which sectors get their walls, in case two claim the same.

    Editors lay each sector's walls right after the last one's, so a claim that fits between its neighbours is best.
    """
    starts = [own.start for own in stated[1:]] + [len(walls)]
    stops = [0] + [own.stop for own in stated]
    misfits = [(own.start != stops[sector]) + (own.stop != starts[sector]) for sector, own in enumerate(stated)]
    return sorted(range(len(stated)), key=lambda sector: (misfits[sector], len(stated[sector])))


def _likely_ranges(sector: int, stated: list[range], wall_count: int) -> Iterator[range]:
    """Where a sector's walls are if its count of them is wrong, or else its first one."""
    yield range(stated[sector].start, stated[sector + 1].start if sector + 1 < len(stated) else wall_count)
    start = stated[sector - 1].stop if sector else 0
    yield range(start, start + len(stated[sector]))


def _rejoined(own: range, following: list[int]) -> list[int]:
    """A `point2` for each of these walls, laid as editors do: each leads to the next, and a loop's last to its first.

    A loop ends where a wall leads back to its first, or where the next wall is one that a later wall leads back to.
    """
    led_back_to = {target for wall, target in zip(own, following, strict=True) if target <= wall - 2}
    joined = []
    first = own.start
    for wall, target in zip(own, following, strict=True):
        may_end = wall - first >= 2 and own.stop - wall > 3  # a loop has three walls at least
        if wall == own[-1] or (may_end and (target == first or (target != wall + 1 and wall + 1 in led_back_to))):
            joined.append(first)
            first = wall + 1
        else:
            joined.append(wall + 1)
    return joined


def _mend_portals(walls: Array, owners: Array, ranges: dict[int, range], rejoined: Array) -> None:
    """Join each portal that has a bad link to the wall that runs the other way, or else make it solid."""
    owned = np.flatnonzero(owners >= 0)
    starts = walls[["x", "y"]][owned].tolist()
    stops = walls[["x", "y"]][walls["point2"][owned]].tolist()
    ends = dict(zip(owned.tolist(), zip(starts, stops, strict=True), strict=True))
    links = walls[["nextsector", "nextwall"]].tolist()
    by_ends = {(owners[wall], *both): wall for wall, both in ends.items()}
    for wall, (start, stop) in ends.items():
        beyond, twin = links[wall]
        if beyond < 0:
            if twin >= len(walls):
                walls["nextwall"][wall] = -1
            continue
        if beyond in ranges and (twin < 0 or twin in ends) and not rejoined[wall]:
            continue
        if ends.get(twin) != (stop, start):
            twin = by_ends.get((beyond, stop, start), -1)
        walls[["nextsector", "nextwall"]][wall] = (owners[twin], twin) if twin >= 0 else (-1, -1)


def _give_stubs(sectors: Array, walls: Array, owners: Array, left_out: list[int]) -> Array:
    """Make each wall that has no sector a loop of its own, and give one to each sector that is left out."""
    missing = max(len(left_out) - int((owners < 0).sum()), 0)
    spare = np.concatenate([np.flatnonzero(owners < 0), len(walls) + np.arange(missing)])
    walls = np.concatenate([walls, np.zeros(missing, WALL)])
    walls["point2"][spare] = spare
    walls["nextsector"][spare] = -1
    walls["nextwall"][spare] = -1
    sectors["wallptr"][left_out] = spare[: len(left_out)]
    sectors["wallnum"][left_out] = 1
    return walls


def _listed(noun: str, numbers: Collection[int]) -> str:
    """Such as "sector 3", or "walls 4, 5, 9"."""
    shown = ", ".join(map(str, list(numbers)[:_MOST_LISTED]))
    more = f" and {len(numbers) - _MOST_LISTED:,} more" if len(numbers) > _MOST_LISTED else ""
    return f"{noun}{'s' * (len(numbers) > 1)} {shown}{more}"
