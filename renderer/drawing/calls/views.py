"""3D views: into Build worlds, and of models."""

from renderer.camera3d import Camera3D
from renderer.checks import Point
from renderer.color import Color
from renderer.drawing.calls.base import Calls
from renderer.drawing.stage import Stage, open_stage
from renderer.drawing.world_view import draw_world
from renderer.sectors import Pose, View, World


class ViewCalls(Calls):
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
        return draw_world(self._emit, world, pose, depth, position, size, fov, smooth)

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
        """A view of 3D models, over the whole screen or in a box of it. Put them on the result before the frame ends.

        `light_from` is the direction towards a distant light, by default over the camera's left shoulder. Things fade
        to the colour `fog` as they near the camera's view distance. `smooth` antialiases.
        """
        return open_stage(self._emit, camera, depth, position, size, light, light_from, ambient, fog, smooth)
