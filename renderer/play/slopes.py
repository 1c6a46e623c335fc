"""Move a box over shaped terrain: along slopes, over small lips, and off what is too steep.

Every move is a sweep along one axis, so the box is never inside anything and can pass through nothing.
"""

import math
from collections.abc import Sequence

from renderer.play.outlines.grid import SLACK, Gait, X, Y
from renderer.play.terrain import Terrain

_MOST_TURNS = 12  # in one stride, or in one fall
_MOST_STRIDES = 256
_TRIES_AT_A_LEANING_LEDGE = 4
_SLIPPERY_CEILING = 0.99  # the slope from which a head slides along one, in place of stopping


class Mover:
    """One body, for one update. (`x`, `y`) is its box's top left.

    It stands on slopes up to `steepest`, which is a rise for each pixel across, and steps over anything `lip` high.
    """

    __slots__ = ("_gait", "_height", "_lip", "_steepest", "_terrains", "_through_one_way", "_width", "x", "y")

    def __init__(
        self, terrains: Sequence[Terrain], box: Sequence[float], steepest: float, lip: float, through_one_way: bool
    ) -> None:
        self._terrains = terrains
        self.x, self.y, self._width, self._height = box
        self._steepest = steepest
        self._lip = lip
        self._gait = Gait(steepest)
        self._through_one_way = through_one_way

    def walk(self, distance: float, ground: Terrain) -> tuple[Terrain | None, bool]:
        """Go sideways from the ground, and keep to it. Returns what it then stands on, and whether it was stopped."""
        # Over half its width, it cannot miss a crest or a gap that it should feel.
        strides = min(math.ceil(abs(distance) * 2 / self._width), _MOST_STRIDES) or 1
        stride = distance / strides
        for done in range(1, strides + 1):
            x, y = self.x, self.y
            is_stopped = self.glide(stride, steps_up=True)
            reach = max(y - self.y, 0) + min(abs(stride), self._width) * self._steepest + self._lip
            drop, slope, floor = self._sweep(Y, reach, Gait(self._steepest, self._lip, stride))
            if floor and abs(slope) <= self._steepest:
                if drop < 0:
                    self._move(Y, drop)  # up onto a one-way floor, if there is room
                else:
                    self.y += drop
                ground = floor
            elif slope * stride < 0:  # it has come to the foot of something too steep
                self.x, self.y = x, y
                return ground, True
            elif slope * stride > 0 and (below := self._step_down(reach)):
                ground = below
            else:
                return None, is_stopped or self.glide(stride * (strides - done), steps_up=False)
            if is_stopped:
                return ground, True
        return ground, False

    def glide(self, distance: float, *, steps_up: bool) -> bool:
        """Go sideways, up any gentle floor and down any gentle ceiling on the way. Returns whether it was stopped."""
        for _ in range(_MOST_TURNS):
            if not distance:
                return False
            moved, run, obstacle = self._sweep(X, distance)
            self.x += moved
            distance -= moved
            if obstacle is None:
                return False
            if abs(run) * self._steepest >= 1:  # `run` is how far across it goes for each pixel down
                # A little further than the slope, so that the next sweep clears it.
                rise = distance / run
                if abs(self._move(Y, rise + math.copysign(SLACK, rise))) > SLACK / 2:
                    continue
            stepped = self._step_up(distance) if steps_up else 0
            if not stepped:
                return True
            distance -= stepped
        return False

    def fall(self, distance: float) -> tuple[Terrain | None, bool]:
        """Go down or up, sliding along what is steep. Returns what it then stands on, and whether it was stopped."""
        least_slippery = self._steepest if distance > 0 else _SLIPPERY_CEILING
        last_shift = 0.0
        for _ in range(_MOST_TURNS if distance else 0):
            moved, slope, obstacle = self._sweep(Y, distance)
            self.y += moved
            if obstacle is None:
                break
            shift = (distance - moved) / slope if abs(slope) > least_slippery else 0
            # Between two steep sides it is wedged, which must count as standing, or it could never jump out.
            is_wedged = shift * last_shift < 0
            if not shift or is_wedged or abs(self._move(X, shift + math.copysign(SLACK, shift))) <= SLACK / 2:
                return obstacle if distance > 0 else None, True
            distance -= moved
            last_shift = shift
        return None, False

    def _step_up(self, distance: float) -> float:
        """Try to go on from `lip` higher, and come down on something to stand on. Returns how far it got."""
        x, y = self.x, self.y
        raised = -self._move(Y, -self._lip - SLACK)
        moved = self._move(X, distance)
        if raised > 0 and abs(moved) > SLACK:
            drop, slope, _ = self._sweep(Y, raised)
            # Over the face of a ledge that leans, the top is a little further on.
            further = math.copysign(drop / slope / _TRIES_AT_A_LEANING_LEDGE, distance) if slope * distance < 0 else 0
            for _ in range(_TRIES_AT_A_LEANING_LEDGE):
                if abs(slope) > self._steepest and further and self._move(X, further):
                    drop, slope, _ = self._sweep(Y, raised)
            if abs(slope) <= self._steepest:
                self.y += drop
                return moved
        self.x, self.y = x, y
        return 0

    def _step_down(self, reach: float) -> Terrain | None:
        """Go down the face of a ledge that leans, if there is ground within reach. Returns that ground."""
        x, y = self.x, self.y
        ground, _ = self.fall(reach)
        if ground is None:
            self.x, self.y = x, y
        return ground

    def _move(self, axis: int, distance: float) -> float:
        moved, _, _ = self._sweep(axis, distance)
        if axis == X:
            self.x += moved
        else:
            self.y += moved
        return moved

    def _sweep(self, axis: int, distance: float, gait: Gait | None = None) -> tuple[float, float, Terrain | None]:
        """How far it can go, the slope of what stops it, and whose that is. See `outlines.grid.sweep`."""
        box = self.x, self.y, self._width, self._height
        allowed, slope, obstacle = distance, 0.0, None
        for terrain in self._terrains:
            room, met = terrain._sweep_outlines(box, axis, distance, self._through_one_way, gait or self._gait)
            if met is not None:
                nearer = (allowed - room) * math.copysign(1, distance)
                if obstacle is None or nearer > 1e-6 or (nearer > -1e-6 and abs(met) < abs(slope)):
                    allowed, slope, obstacle = room, met, terrain
        return allowed, slope, obstacle
