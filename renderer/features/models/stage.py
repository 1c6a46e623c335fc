"""A view of 3D models within a frame."""

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import WHITE_WORD, Color, to_word
from renderer.base.keywords import CheckedKeywords
from renderer.drawlist.columns import Colors, Columns
from renderer.engine.recorder import Recorder
from renderer.features.models.copies import PLACEMENT
from renderer.features.models.model import Model
from renderer.features.models.planning import InstanceList, ModelStyle
from renderer.features.models.render import StageCommand
from renderer.features.models.store import CULLINGS, MODES


class Stage(CheckedKeywords):
    """A 3D view in one frame, as `Frame.stage` returns it. Put models on it with `model` and `models`.

    The order of those calls does not matter: the stage has a depth buffer, and draws the copies of a model together.
    """

    def __init__(self, recorder: Recorder, command: StageCommand) -> None:
        self._recorder = recorder
        self._command = command

    def model(
        self,
        model: Model,
        position: Point = (0, 0, 0),
        *,
        angle: float | Point = 0,
        scale: float | Point = 1,
        tint: Color | None = None,
        mode: str | None = None,
        culling: str | None = None,
    ) -> None:
        """Put one copy of a model on the stage. It is scaled, then turned, then moved to `position` (x, y, z).

        `scale` is one number, or one for each axis. `angle` is degrees about Z, which is up, or three angles about X, Y
        and Z in that order. Each turn is clockwise as seen from the positive end of its axis. `tint` multiplies its
        colours, and may be translucent.

        `mode` is "quads", "triangles", "wireframe" or "points", and `culling` is "static", "dynamic" or "gentle". Both
        default to the model's own: see `Model.mode` and `Model.culling`.
        """
        placement = (
            checks.point3("position", position),
            checks.triple("angle", angle, about_z=True),
            checks.triple("scale", scale),
            WHITE_WORD if tint is None else to_word(tint, "tint"),
        )
        self._instances(model, mode, culling).singles.append(placement)

    def models(
        self,
        model: Model,
        positions: Array,
        *,
        angle: float | Point = 0,
        scale: float | Point = 1,
        tint: Colors | None = None,
        mode: str | None = None,
        culling: str | None = None,
    ) -> None:
        """Put many copies of a model on the stage, one for each row of the (N, 3) array `positions`.

        The other arguments are those of `model`. To give each copy its own, pass `angle` or `scale` as an array in
        shape (N,) or (N, 3), or `tint` as an array of colours.
        """
        columns = Columns()
        fields = {
            "position": columns.triples("positions", positions, single=False),
            "angle": columns.triples("angle", angle, about_z=True),
            "scale": columns.triples("scale", scale),
            "tint": WHITE_WORD if tint is None else columns.colors("tint", tint),
        }
        placements = np.empty(columns.count, PLACEMENT)
        for name, column in fields.items():
            placements[name] = column
        self._instances(model, mode, culling).bulks.append(placements)

    def _instances(self, model: Model, mode: str | None, culling: str | None) -> InstanceList:
        Model._check(model, self._recorder.open_device())
        style = ModelStyle(
            number=model._number,
            mode=model.mode if mode is None else checks.choice("mode", mode, MODES),
            culling=model.culling if culling is None else checks.choice("culling", culling, CULLINGS),
        )
        return self._command.instances[style]
