"""A view of 3D models within a frame."""

from typing import Any

import numpy as np

from renderer import checks
from renderer.camera3d import Camera3D, Lens
from renderer.checks import Array, Point
from renderer.color import WHITE_WORD, Color, premultiplied, to_word
from renderer.drawing.call_writer import CallWriter
from renderer.drawing.calls.base import Colors
from renderer.drawing.model import Model
from renderer.drawlist.columns import Columns
from renderer.drawlist.key import Kind
from renderer.errors import ArgumentError
from renderer.models.copies import PLACEMENT
from renderer.models.store import CULLINGS, MODES
from renderer.passes.models import Cast, StageCall

_OVER_THE_SHOULDER = -0.45, 0.7, -0.55  # right, up and forward


class Stage:
    """What `Frame.stage` returns. However they are called for, the copies of a model are drawn together.

    A copy is scaled, turned and then moved. `angle` is degrees about Z, or about X, Y and Z in that order; each turn is
    clockwise as seen from the positive end of its axis. `mode` and `culling` default to the model's own.
    """

    def __init__(self, emit: CallWriter, call: StageCall) -> None:
        self._emit, self._call = emit, call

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
        placement = (
            checks.point3("position", position),
            checks.triple("angle", angle, about_z=True),
            checks.triple("scale", scale),
            WHITE_WORD if tint is None else to_word(tint, "tint"),
        )
        self._cast(model, mode, culling).singles.append(placement)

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
        """`model` in bulk. `angle` and `scale` may be arrays in shape (N,) or (N, 3)."""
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
        self._cast(model, mode, culling).bulks.append(placements)

    def _cast(self, model: Model, mode: str | None, culling: str | None) -> Cast:
        Model._check(model, self._emit.open_device())
        key = (
            model._number,
            model.mode if mode is None else checks.choice("mode", mode, MODES),
            model.culling if culling is None else checks.choice("culling", culling, CULLINGS),
        )
        return self._call.casts.get(key) or self._call.casts.setdefault(key, Cast())


def open_stage(
    emit: CallWriter, camera: Camera3D, depth: Any, position: Any, size: Any, light: Any, light_from: Any, ambient: Any,
    fog: Any, smooth: bool,
) -> Stage:  # fmt: skip
    pixels = checks.pixel_size("size", emit.job.screen.projection.size if size is None else size)
    device = emit.open_device()
    device.check_size("the stage", pixels)
    x, y = (
        round(checks.number("position", each, -device.max_size, device.max_size))
        for each in checks.point("position", position)
    )
    lens = Lens.of(camera, pixels)
    to_light = (
        _OVER_THE_SHOULDER @ lens.axes if light_from is None else np.array(checks.point3("light_from", light_from))
    )
    if not np.linalg.norm(to_light):
        raise ArgumentError("light_from is a direction, and cannot be (0, 0, 0)")
    uniforms = {
        "to_light": tuple(to_light / np.linalg.norm(to_light)),
        "light": premultiplied(light, "light")[:3],
        "ambient": premultiplied(ambient, "ambient")[:3],
        "fog": (0, 0, 0, 0) if fog is None else (*premultiplied(fog, "fog")[:3], 1 / max(lens.view_distance, 1e-30)),
    }
    call = StageCall(lens, (x, y, *pixels), smooth, uniforms)
    emit.subject(Kind.VIEW, emit.depth(depth), call)
    return Stage(emit, call)
