"""The view that `Frame.world` returns, with its methods for models."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import WHITE_WORD, Color, to_word
from renderer.base.keywords import CheckedKeywords
from renderer.drawlist.columns import Colors, Columns, Numbers
from renderer.engine.recorder import Recorder
from renderer.features.models.copies import PLACEMENT
from renderer.features.models.model import Model
from renderer.features.models.planning import InstanceList
from renderer.features.models.store import MODES
from renderer.sectors.view import View
from renderer.sectors.world import Pose, World

_USUAL_SCALE = 512  # so that a model that is one unit tall reaches the eye


class Style(NamedTuple):
    """A model's number, and the mode that it is drawn in."""

    number: int
    mode: str


@dataclass(slots=True)
class StandingList:
    """The copies of one style. The z of a placement is its height above the floor."""

    instances: InstanceList = field(default_factory=InstanceList)
    single_sectors: list[int] = field(default_factory=list)
    bulk_sectors: list[Array] = field(default_factory=list)

    def sectors(self) -> Array:
        """For each of `instances.placements()`, the sector that its call named, or -1."""
        return np.concatenate([np.array(self.single_sectors, np.int64), *self.bulk_sectors])


class WorldView(View, CheckedKeywords):
    """A `View` that is part of a frame. Stand models in it with `model` and `models`, before the frame ends."""

    def __init__(
        self, recorder: Recorder, world: World, pose: Pose, *, position: Point, size: tuple[int, int], fov: float
    ) -> None:
        super().__init__(world, pose, size, fov, position)
        self._recorder = recorder
        self._standing: dict[Style, StandingList] = defaultdict(StandingList)

    def model(
        self,
        model: Model,
        position: Point,
        *,
        height: float = 0,
        scale: float | Point = _USUAL_SCALE,
        angle: float | Point = 0,
        tint: Color | None = None,
        sector: int | None = None,
        mode: str | None = None,
    ) -> None:
        """Stand a model at `position` (x, y), with its origin `height` above the floor, for this frame.

        `scale` is how many of the world's units one of the model's is. `angle` is degrees clockwise, seen from above;
        at 0 the model's x is the world's. Either may be three numbers, and `tint` and `mode` are as on a stage.

        It has the shade and the fog of its sector. Where sectors overlap, say which it is in with `sector`, or it is
        in the one with the highest number. Outside the world it is not drawn.
        """
        placement = (
            (*checks.point("position", position), checks.number("height", height)),
            checks.triple("angle", angle, about_z=True),
            checks.triple("scale", scale),
            WHITE_WORD if tint is None else to_word(tint, "tint"),
        )
        named = -1 if sector is None or checks.integer("sector", sector) == -1 else self.world._sector(sector)
        listed = self._list_for(model, mode)
        listed.instances.singles.append(placement)
        listed.single_sectors.append(named)

    def models(
        self,
        model: Model,
        positions: Array,
        *,
        height: Numbers = 0,
        scale: float | Point = _USUAL_SCALE,
        angle: float | Point = 0,
        tint: Colors | None = None,
        sector: int | Array | None = None,
        mode: str | None = None,
    ) -> None:
        """Stand many copies of a model in the world, one for each row of the (N, 2) array `positions`.

        The other arguments are those of `model`. All but `mode` may be arrays that give each copy its own.
        """
        columns = Columns()
        places = np.asarray(columns.points("positions", positions))
        heights = columns.numbers("height", height)
        fields = {
            "angle": columns.triples("angle", angle, about_z=True),
            "scale": columns.triples("scale", scale),
            "tint": WHITE_WORD if tint is None else columns.colors("tint", tint),
        }
        sectors = self._checked_sectors(-1 if sector is None else columns.integers("sector", sector))
        placements = np.empty(columns.count, PLACEMENT)
        for axis, values in enumerate((places.real, places.imag, heights)):
            placements["position"][:, axis] = values
        for name, column in fields.items():
            placements[name] = column
        listed = self._list_for(model, mode)
        listed.instances.bulks.append(placements)
        listed.bulk_sectors.append(np.broadcast_to(sectors, columns.count))

    def _list_for(self, model: Model, mode: str | None) -> StandingList:
        Model._check(model, self._recorder.open_device())
        return self._standing[Style(model._number, model.mode if mode is None else checks.choice("mode", mode, MODES))]
