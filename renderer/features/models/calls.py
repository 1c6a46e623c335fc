"""The frame's method for 3D models."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.color import Color, premultiplied
from renderer.base.errors import ArgumentError
from renderer.engine.frame_calls import FrameCalls

if TYPE_CHECKING:
    from renderer.base.camera3d import Camera3D, Lens
    from renderer.features.models.stage import Stage

_OVER_THE_SHOULDER = -0.45, 0.7, -0.55  # right, up and forward


class ModelCalls(FrameCalls):
    """The part of `Frame` that draws 3D models."""

    __slots__ = ()

    def stage(
        self,
        camera: Camera3D,
        *,
        depth: float | None = None,
        position: Point = (0, 0),
        size: Point | None = None,
        light: Color = "#a0a0a0",
        light_from: Point | None = None,
        ambient: Color = "#606060",
        fog: Color | None = None,
        smooth: bool = False,
    ) -> Stage:
        """Open a 3D view through `camera`. Put models on the `Stage` that this returns, before the frame ends.

        The view fills the screen, or the box of it at `position` with `size`, in pixels. It is drawn as one layer at
        `depth`, so it can stand between sprites or under water.

        `light` is the colour of a distant light, and `light_from` the direction towards it, by default over the
        camera's left shoulder. `ambient` lights every face alike. Things fade to the colour `fog` as they near the
        camera's view distance. `smooth` antialiases.
        """
        from renderer.base.camera3d import Lens
        from renderer.features.models.render import Shading, StageCommand
        from renderer.features.models.stage import Stage

        recorder = self._recorder
        device = recorder.open_device()
        pixels = checks.pixel_size("size", recorder.frame.screen.projection.size if size is None else size)
        device.check_size("the stage", pixels)
        limit = device.max_size
        x, y = (round(checks.number("position", each, -limit, limit)) for each in checks.point("position", position))
        lens = Lens.of(camera, pixels)
        fog_density = 1 / max(lens.view_distance, 1e-30)
        shading = Shading(
            to_light=_direction_to_light(light_from, lens),
            light=premultiplied(light, "light")[:3],
            ambient=premultiplied(ambient, "ambient")[:3],
            fog=(0, 0, 0, 0) if fog is None else (*premultiplied(fog, "fog")[:3], fog_density),
        )
        command = StageCommand(lens=lens, viewport=(x, y, *pixels), smooth=smooth, shading=shading)
        recorder.add_command(command, recorder.depth(depth))
        return Stage(recorder, command)


def _direction_to_light(light_from: Point | None, lens: Lens) -> tuple[float, ...]:
    if light_from is None:
        direction = _OVER_THE_SHOULDER @ lens.axes
    else:
        direction = np.array(checks.point3("light_from", light_from))
    length = np.linalg.norm(direction)
    if not length:
        raise ArgumentError("light_from is a direction, and cannot be (0, 0, 0)")
    return tuple(direction / length)
