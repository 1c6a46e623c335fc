"""Put a view into a Build world in a frame."""

from typing import Any

from renderer import checks
from renderer.drawing.call_writer import CallWriter
from renderer.drawing.shaders import Liquid
from renderer.drawlist.key import Kind
from renderer.errors import ArgumentError, brief
from renderer.passes.worlds import ViewCall
from renderer.sectors import Pose, View, World


def draw_world(
    emit: CallWriter, world: World, pose: Pose, depth: Any, position: Any, size: Any, fov: Any, smooth: bool
) -> View:
    device, screen = emit.open_device(), emit.job.screen.projection.size
    if not isinstance(world, World) or not isinstance(pose, Pose):
        raise ArgumentError(f"expected a World and a Pose, not {brief(world)} and {brief(pose)}")
    width, height = checks.pixel_size("size", screen if size is None else size)
    if width > screen[0] or height > screen[1]:
        raise ArgumentError(f"a view of {width}x{height} is larger than the screen")
    checks.number("sky_bits", checks.integer("sky_bits", world.sky_bits), 0, 8)
    for liquid in world.liquids.values():
        Liquid._check(liquid, device)
    x, y = (round(checks.number("position", each, -1e6, 1e6)) for each in checks.point("position", position))
    view = View(world, pose._checked(), (width, height), checks.number("fov", fov, 1, 179))
    looks = {sector: each._look for sector, each in world.liquids.items()}
    emit.subject(Kind.VIEW, emit.depth(depth), ViewCall(view, (x, y), smooth, looks))
    return view
