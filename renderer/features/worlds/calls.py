"""The frame's method for Build worlds."""

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.engine.frame_calls import FrameCalls
from renderer.features.worlds.render import WorldCommand
from renderer.resources.shaders import Liquid
from renderer.sectors import Pose, View, World


class WorldCalls(FrameCalls):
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
    ) -> View:
        """Look into a Build world, over the whole screen or in a box of it, whatever the camera does.

        Change the result's `sprites` before the frame ends to draw others. `smooth` draws in filtered true colour.
        """
        recorder = self._recorder
        device = recorder.open_device()
        if not isinstance(world, World) or not isinstance(pose, Pose):
            raise ArgumentError(f"expected a World and a Pose, not {brief(world)} and {brief(pose)}")
        screen = recorder.frame.screen.projection.size
        width, height = checks.pixel_size("size", screen if size is None else size)
        if width > screen[0] or height > screen[1]:
            raise ArgumentError(f"a view of {width}x{height} is larger than the screen")
        checks.number("sky_bits", checks.integer("sky_bits", world.sky_bits), 0, 8)
        for liquid in world.liquids.values():
            Liquid._check(liquid, device)
        x, y = (round(checks.number("position", each, -1e6, 1e6)) for each in checks.point("position", position))
        view = View(world, pose._checked(), (width, height), checks.number("fov", fov, 1, 179))
        liquids = {sector: each._instance for sector, each in world.liquids.items()}
        command = WorldCommand(view=view, position=(x, y), smooth=smooth, liquids=liquids)
        recorder.add_command(command, recorder.depth(depth))
        return view
