"""Walk a Build map, and the flags of `renderer run` for one."""

import argparse

from renderer.api.frame import Frame
from renderer.base.errors import ArgumentError, AssetError
from renderer.base.input import Input
from renderer.play import Walker, draw_overhead, first_person
from renderer.sectors import Pose, World


class WorldViewer:
    """A game that walks through a Build map. Tab shows the map from above.

    The eye stays exactly at its first pose, with no gravity, until something is pressed or moved.
    """

    capture_mouse = True
    clear = "black"

    def __init__(self, options: argparse.Namespace) -> None:
        self._world = World.load(options.file, art=options.art)
        self._world.sky_bits = options.sky_bits
        try:
            self._walker = Walker(self._world, options.pose)
        except ArgumentError as error:
            raise AssetError(f"{options.file}: the eye at {error}; give another with --pose") from None
        self._smooth = options.smooth
        self._shows_map = False
        self._has_moved = False

    def update(self, dt: float, input: Input) -> None:
        """Walk and look about as the keys and the mouse ask."""
        if input.pressed("tab"):
            self._shows_map = not self._shows_map
        steering = first_person(dt, input)
        if any(steering.values()):
            self._has_moved = True
        if self._has_moved:
            self._walker.update(dt, **steering)

    def render(self, frame: Frame) -> None:
        """Draw what the eye sees, with the map over it if that is switched on."""
        view = frame.world(self._world, self._walker.pose, smooth=self._smooth)
        if self._shows_map:
            draw_overhead(frame, view)


def add_world_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that matter only when the file is a Build map."""
    add = parser.add_argument_group("Build maps").add_argument
    add("--art", metavar="PATH", help="a GRP or a folder; without it, textures are placeholders")
    add("--pose", type=_parse_pose, metavar="x,y,z,ang,horiz,sector", help="the last two may be left out")
    add("--sky-bits", type=int, choices=range(9), default=0, metavar="N", help="a sky goes round 2^N times")
    add("--smooth", action="store_true", help="filtered true colour, in place of the palette")


def _parse_pose(text: str) -> Pose:
    try:
        x, y, z, ang, *rest = map(float, text.strip(" ()[]").split(","))
        defaults = [100, -1]  # a level gaze, and whichever sector holds the point
        horiz, sector = rest + defaults[len(rest) :]
        return Pose(x, y, z, ang, horiz, int(sector))._checked()
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(f"expected the numbers x,y,z,ang,horiz,sector, not {text!r}") from None
