"""Walk a Build map, and the flags of `renderer run` for one."""

import argparse

import numpy as np

from renderer.api.frame import Frame
from renderer.base.color import Rgba, to_rgba
from renderer.base.errors import ArgumentError, AssetError
from renderer.base.input import Input
from renderer.formats.build.art import MAX_TILES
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
        if options.lookups:
            if not options.art:
                raise ArgumentError("--lookups reads the LOOKUP.DAT among a game's art, so give --art too")
            self._world.art.load_lookups(options.art)
        for tile, tiles in options.sky_tiles:
            self._world.art.set_sky(tile, tiles)
        self._world.sprites = self._world.sprites[~np.isin(self._world.sprites["picnum"], options.hide_sprites)]
        try:
            self._walker = Walker(self._world, options.pose)
        except ArgumentError as error:
            raise AssetError(f"{options.file}: the eye at {error}; give another with --pose") from None
        self._smooth = options.smooth
        self._fog = options.fog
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
        view = frame.world(self._world, self._walker.pose, smooth=self._smooth, fog=self._fog)
        if self._shows_map:
            draw_overhead(frame, view)


def add_world_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that matter only when the file is a Build map."""
    add = parser.add_argument_group("Build maps").add_argument
    add("--art", metavar="PATH", help="a GRP or a folder; without it, textures are placeholders")
    add("--pose", type=_parse_pose, metavar="x,y,z,ang,horiz,sector", help="the last two may be left out")
    add("--sky-bits", type=int, choices=range(9), default=0, metavar="N", help="a sky goes round 2^N times")
    add(
        "--sky-tiles",
        type=_parse_sky,
        action="append",
        default=[],
        metavar="TILE=TILES",
        help="the tiles that go round a sky, such as 80=80,82-84; once for each sky",
    )
    add("--lookups", action="store_true", help="draw pal numbers as the art's LOOKUP.DAT says")
    add("--fog", type=_parse_color, metavar="COLOR", help="what is distant fades to this colour")
    add(
        "--hide-sprites",
        type=_parse_tiles,
        default=[],
        metavar="TILES",
        help="leave out the sprites that have these tiles, such as Duke Nukem 3D's markers, 1-10",
    )
    add("--smooth", action="store_true", help="filtered true colour, in place of the palette")


def _parse_tiles(text: str) -> list[int]:
    tiles: list[int] = []
    for part in text.replace(",", " ").replace(" - ", "-").split() or [""]:
        first, dash, last = part.partition("-")
        try:
            low = int(first)
            high = int(last) if dash else low
        except ValueError:
            raise argparse.ArgumentTypeError(f"expected tile numbers such as 1-10,1405, not {text!r}") from None
        if not low <= high < MAX_TILES:
            raise argparse.ArgumentTypeError(f"tiles run upward, from 0 to {MAX_TILES - 1}, and {part!r} does not")
        tiles += range(low, high + 1)
    return tiles


def _parse_sky(text: str) -> tuple[int, list[int]]:
    tile, equals, tiles = text.partition("=")
    if not equals or not tile.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"expected a sky's tile, = and the tiles that go round it, not {text!r}")
    return _parse_tiles(tile)[0], _parse_tiles(tiles)


def _parse_color(text: str) -> Rgba:
    try:
        return to_rgba(text, "the fog")
    except ArgumentError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _parse_pose(text: str) -> Pose:
    try:
        x, y, z, ang, *rest = map(float, text.strip(" ()[]").split(","))
        defaults = [100, -1]  # a level gaze, and whichever sector holds the point
        horiz, sector = rest + defaults[len(rest) :]
        return Pose(x, y, z, ang, horiz, int(sector))._checked()
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(f"expected the numbers x,y,z,ang,horiz,sector, not {text!r}") from None
