"""One look into a world: what is seen, directly and in mirrors."""

import math

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.drawlist.columns import Columns
from renderer.sectors.eye import Eye
from renderer.sectors.eye_view import EyeView
from renderer.sectors.plan import Z_PER_UNIT
from renderer.sectors.standing import floors_at, sectors_at
from renderer.sectors.visibility import whole_view
from renderer.sectors.world import Pose, World, sprite_array

MAX_EYES = 8  # the player's, and mirrors
_CLEARANCE = 16  # the least z between an eye and a floor or a ceiling


class View:
    """What `Frame.world` returns. The portals have been walked, and nothing is drawn until the frame ends.

    `sprites` are copies of the visible ones, to change, or to replace with an array that has more or fewer.
    `sprite_numbers` says which of the world's they were. `sector` is the eye's, or -1 outside the world, in which
    case nothing is drawn.
    """

    def __init__(
        self, world: World, pose: Pose, size: tuple[int, int], fov: float = 90, position: Point = (0, 0)
    ) -> None:
        for sector in world.liquids:
            world._sector(sector)  # raises if there is no such sector
        world.art.follow_sizes()
        self.world = world
        self._pose = pose
        self._size = size
        self._fov = fov
        self._position = position
        self._walk()
        self.sprite_numbers = self._visible_sprites()
        self._sprites = world.sprites.take(self.sprite_numbers)
        self._original_bytes = self._sprites.tobytes()  # to tell whether the game has changed them

    @property
    def sprites(self) -> Array:
        """Copies of the visible sprites. Change or replace them to alter this frame alone."""
        return self._sprites

    @sprites.setter
    def sprites(self, sprites: Array) -> None:
        self._sprites = sprite_array(sprites).copy()

    @property
    def sectors(self) -> list[int]:
        """The numbers of the sectors that the walk visited, in order."""
        return sorted({sector for eye_view in self._eye_views for sector in eye_view.walk.visited})

    @property
    def bunches(self) -> list[list[int]]:
        """The walls of each bunch that was seen directly, from left to right. The bunches are near to far."""
        consumed = dict.fromkeys(self._eye_views[0].walk.consumed) if self._eye_views else {}
        return [[wall.number for *_, wall in bunch.walls] for bunch in consumed]

    def to_screen(self, points: Point, *, height: float | Array = 0, sector: int | Array | None = None) -> Array:
        """Where on the screen one point of the world is, or an array of them, to place a label or a light there.

        A point is (x, y) on the floor, or (x, y, z) as a sprite or a pose has it; `height` raises either. `sector`
        says whose floor, where sectors overlap. The result is NaN for what is behind the eye or over no floor. Walls
        are not heeded.
        """
        geometry = self.world._geometry
        if isinstance(points, list | tuple) and not points:
            return np.empty((0, 2))
        coordinates = checks.point_array("points", points, 3 if _has_z(points) else 2)
        rows = coordinates.reshape(-1, coordinates.shape[-1])
        places = rows[:, 0] + 1j * rows[:, 1]
        columns = Columns()
        columns.numbers("points", places.real)
        heights = columns.numbers("height", height)
        sectors = np.full(
            len(rows), self._checked_sectors(-1 if sector is None else columns.integers("sector", sector))
        )
        if rows.shape[1] == 3:
            z = rows[:, 2]
        else:
            unplaced = np.flatnonzero(sectors < 0)
            sectors[unplaced] = sectors_at(geometry, places[unplaced])
            z = np.where(sectors < 0, np.nan, floors_at(geometry, places, sectors))

        eye = self._eye
        right, ahead = eye.seen(places)
        zoom = eye.focal / np.where((ahead > 0) & ~np.isnan(z), ahead, np.nan)
        down = (z - eye.z) / Z_PER_UNIT - heights
        # The engine samples a pixel at its lower-left corner, which moves its whole picture by half a pixel.
        pixels = np.column_stack([eye.size[0] / 2 + 0.5 + right * zoom, eye.horizon - 0.5 + down * zoom])
        return np.asarray(pixels + self._position).reshape(*coordinates.shape[:-1], 2)

    def _checked_sectors(self, sectors: int | Array) -> Array:
        """A user's sector numbers, among which -1 stands for whichever holds the point."""
        for extreme in np.min(sectors, initial=0), np.max(sectors, initial=0):
            if extreme != -1:
                self.world._sector(extreme)
        return np.array(sectors, np.int64)

    def _walk(self) -> None:
        """Walk the portals from the pose, and then from behind each mirror that is seen."""
        world = self.world
        pose = self._pose
        size = self._size
        self._edits = world._geometry.edits
        self._eye_views: list[EyeView] = []
        position, self.sector = world._locate(pose)
        z = pose.z if self.sector < 0 else _within_height(world, position, pose.z, self.sector)
        forward = pose.forward
        focal = round(size[0] / 2 / math.tan(math.radians(self._fov) / 2), 6)
        horizon = size[1] / 2 + math.floor((pose.horiz - 100) * focal / 128)
        eye = Eye(position=position, z=z, forward=forward, right=1j * forward, size=size, focal=focal, horizon=horizon)
        self._eye = eye
        if self.sector >= 0:
            self._eye_views.append(EyeView(world, eye, self.sector, whole_view(eye), mirror=None))
        for eye_view in self._eye_views:  # which grows, as mirrors are found
            for wall, windows in eye_view.walk.mirrors.items():
                if windows and len(self._eye_views) < MAX_EYES:
                    sector = int(world._geometry.owners[wall.number])
                    reflected = eye_view.eye.reflected(wall.start, wall.stop)
                    self._eye_views.append(EyeView(world, reflected, sector, windows, mirror=wall))

    def _visible_sprites(self) -> Array:
        """The numbers of the world's sprites that any of the eyes sees."""
        found = [eye_view.visible(self.world.sprites) for eye_view in self._eye_views]
        return found[0] if len(found) == 1 else np.unique(np.concatenate([np.arange(0), *found]))

    def _catch_up(self) -> None:
        """If a door or a wall has moved since the portals were walked, walk them again."""
        if self._edits != self.world._geometry.edits:
            self._walk()
            revealed = np.setdiff1d(self._visible_sprites(), self.sprite_numbers)
            self.sprite_numbers = np.concatenate([self.sprite_numbers, revealed])
            self._sprites = np.concatenate([self._sprites, self.world.sprites[revealed]])
            self._original_bytes = b""

    def _sprites_in(self, eye_view: EyeView) -> Array:
        """Those of `sprites`, as the game has left them, that one eye sees."""
        if len(self._eye_views) == 1 and self._sprites.tobytes() == self._original_bytes:
            return eye_view.turned(self._sprites)
        return eye_view.turned(self._sprites.take(eye_view.visible(self._sprites)))


def _has_z(points: Point) -> bool:
    try:
        return np.shape(points)[-1:] == (3,)
    except ValueError:  # its rows differ in length, which `point_array` reports
        return False


def _within_height(world: World, position: complex, z: float, sector: int) -> float:
    """Keep an eye above the floor, and below a ceiling that is not sky. From beyond them nothing could be seen."""
    ceiling, floor = world.heights(position.real, position.imag, sector)
    if not world._geometry.outline(sector).ceiling.sky:
        z = max(z, ceiling + _CLEARANCE)
    return min(z, floor - _CLEARANCE)
