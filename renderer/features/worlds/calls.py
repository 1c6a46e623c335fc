"""The frame's method for Build worlds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.color import Color, to_rgba
from renderer.base.errors import ArgumentError, brief
from renderer.engine.frame_calls import FrameCalls
from renderer.resources.shaders import Liquid

if TYPE_CHECKING:
    from renderer.features.worlds.model_view import WorldView
    from renderer.sectors import Pose, World


class WorldCalls(FrameCalls):
    """The part of `Frame` that draws Build worlds."""

    __slots__ = ()

    def world(
        self,
        world: World,
        pose: Pose,
        *,
        depth: float | None = None,
        position: Point = (0, 0),
        size: Point | None = None,
        fov: float = 90,
        smooth: bool = False,
        fog: Color | None = None,
    ) -> WorldView:
        """Draw a Build world as it looks from `pose`, whatever the frame's 2D camera does.

        The view fills the screen, or the box of it at `position` with `size`, in pixels. It is drawn as one layer at
        `depth`. `fov` is its width in degrees. A game's art is drawn through its palette, or with `smooth` in filtered
        true colour. With `fog`, distant things fade to that colour and not to black, as fast as their sectors say.

        The `View` that this returns says which sectors and sprites are in sight. Before the frame ends, change its
        `sprites` to draw them differently in this frame, and stand models in it with `model` and `models`.
        """
        from renderer.features.worlds.model_view import WorldView
        from renderer.features.worlds.render import WorldCommand
        from renderer.sectors import Pose, World

        recorder = self._recorder
        recorder.open_device()
        if not isinstance(world, World) or not isinstance(pose, Pose):
            raise ArgumentError(f"expected a World and a Pose, not {brief(world)} and {brief(pose)}")
        screen = recorder.frame.screen.projection.size
        width, height = checks.pixel_size("size", screen if size is None else size)
        if width > screen[0] or height > screen[1]:
            raise ArgumentError(f"a view of {width}x{height} is larger than the screen")
        checks.number("sky_bits", checks.integer("sky_bits", world.sky_bits), 0, 8)
        for liquid in world.liquids.values():
            recorder.use_shader(liquid, Liquid)
        x, y = (round(checks.number("position", each, -1e6, 1e6)) for each in checks.point("position", position))
        fog_color = None if fog is None else tuple(channel / 255 for channel in to_rgba(fog, "fog"))
        fov = checks.number("fov", fov, 1, 179)
        view = WorldView(recorder, world, pose._checked(), position=(x, y), size=(width, height), fov=fov)
        liquids = {sector: each._instance for sector, each in world.liquids.items()}
        command = WorldCommand(view=view, position=(x, y), smooth=smooth, fog=fog_color, liquids=liquids)
        recorder.add_command(command, recorder.depth(depth))
        return view
