"""The bunches that wait in a portal walk, kept so that the next is found without looking at them all."""

from bisect import bisect_left, insort
from operator import attrgetter

from renderer.sectors.bunches import Bunch

_RANK = attrgetter("rank")
_NEAREST = attrgetter("nearest")


class Waiting:
    """A queue of bunches. The walk starts from the one of highest rank, and takes whichever is in front of that."""

    def __init__(self) -> None:
        self.ranked: list[Bunch] = []  # roughly from far to near
        self._by_nearest_point: list[Bunch] = []

    def add(self, bunch: Bunch) -> None:
        """Queue a bunch, which must have its `rank`."""
        bunch.waiting = True
        insort(self.ranked, bunch, key=_RANK)
        insort(self._by_nearest_point, bunch, key=_NEAREST)

    def add_passed(self, passed: list[Bunch]) -> None:
        """Queue bunches that are on the near side of the portal through which their sector was just entered again.

        They can take no columns, but a bunch that covers one of them has its turn sooner. Where there is none, those
        that would be next are left out. In an open square, that is nearly all of them.
        """
        if not self.ranked:
            return
        highest = self.ranked[-1].rank
        for bunch in passed:
            if bunch.rank < highest:
                self.add(bunch)
        nearest = self._by_nearest_point[-1].nearest
        if any(map(self._covering, [bunch for bunch in passed if bunch.farthest <= nearest and not bunch.waiting])):
            for bunch in passed:
                if not bunch.waiting:
                    self.add(bunch)

    def remove(self, bunch: Bunch) -> None:
        """Take a bunch out of the queue."""
        bunch.waiting = False
        ranked = self.ranked
        del ranked[-1 if ranked[-1] is bunch else bisect_left(ranked, bunch.rank, key=_RANK)]
        others = self._by_nearest_point
        del others[-1 if others[-1] is bunch else others.index(bunch, bisect_left(others, bunch.nearest, key=_NEAREST))]

    def foremost(self, guess: Bunch, sector: int | None = None) -> Bunch:
        """A bunch that no other covers, or no other of this `sector`: the guess, or one that is in front of it."""
        tried = set()
        while covering := self._covering(guess, sector):
            tried.add(guess)
            in_front = min(covering, key=_RANK)
            if in_front in tried:
                # Where sectors overlap, bunches can cover each other in a ring. Only those of one sector compete.
                if sector is None and any(other.sector != guess.sector for other in self.ranked):
                    return self.foremost(guess, guess.sector)
                break
            guess = in_front
        return guess

    def _covering(self, bunch: Bunch, sector: int | None = None) -> list[Bunch]:
        """The waiting bunches that cover this one. Only those that come nearer than its farthest point are tried."""
        left = bunch.left
        right = bunch.right
        farthest = bunch.farthest
        covering = []
        for other in reversed(self._by_nearest_point):
            if other.nearest < farthest:
                break
            if other.left < right and left < other.right and other is not bunch and other.covers(bunch):
                covering.append(other)
        return covering if sector is None else [other for other in covering if other.sector == sector]
