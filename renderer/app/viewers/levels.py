"""Look at a level: in a window, or whole as its editor exports it."""

from pathlib import Path

import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.steering import ZOOM_LIMITS, steer
from renderer.base.camera import Camera
from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import resolved
from renderer.base.input import Input
from renderer.base.rect import Rect
from renderer.features.tiles.level import Level

MAX_EXPORT_PIXELS = 1 << 29
_EXPORT_PIECE_SIZE = 2048  # pixels a side
_MOST_CELLS_ACROSS = 400


class LevelViewer:
    """A game that shows a level, and reloads it when it is saved.

    Arrows, WASD or a drag pan. The wheel, + and - zoom. Home shows it as at the start.
    """

    def __init__(self, renderer: Renderer, path: Path, name: str | None) -> None:
        self._renderer = renderer
        self._path = path
        self._name = name
        self._files: list[Path] = []
        self.levels: list[Level] = []
        self._load()
        renderer.watch(self._files, self._load)
        self.camera = self._overview()

    def _load(self) -> None:
        old_levels = self.levels
        self.levels = load_levels(self._renderer, self._path, self._name)
        for level in old_levels:
            level.release()
        self.clear = self.levels[0].background if len(self.levels) == 1 else None
        self._files[:] = map(resolved, {path for level in self.levels for path in level.files})

    def update(self, dt: float, input: Input) -> None:
        """Pan and zoom as the keys and the mouse ask."""
        steer(self.camera, self._renderer.size, dt, input, drag=("mouse_left", "mouse_middle"))
        if input.pressed("home"):
            self.camera = self._overview()

    def render(self, frame: Frame) -> None:
        """Draw each level at its place in the world."""
        for level in self.levels:
            frame.level(level, level.world_position)

    def _overview(self) -> Camera:
        """A camera that shows all of the level, unless it is vast. It enlarges only by whole numbers."""
        bounds = _picture_bounds(self.levels)
        width, height = self._renderer.size
        fitting_zoom = min(width / max(bounds.width, 1), height / max(bounds.height, 1))
        cell_width = self.levels[0].grid.cell_size[0]
        least_zoom = width / (_MOST_CELLS_ACROSS * cell_width)
        zoom = max(fitting_zoom, least_zoom)
        if zoom >= 1:
            zoom = int(zoom)
        return Camera(bounds.center, zoom=float(np.clip(zoom, *ZOOM_LIMITS)), snap=True)


def load_levels(renderer: Renderer, path: Path, name: str | None) -> list[Level]:
    """The level of that name or, with no name, every level in the file."""
    return renderer.load_levels(path) if name is None else [renderer.load_level(path, name=name)]


def _picture_bounds(levels: list[Level]) -> Rect:
    """The rectangle around the pictures of all the levels, each at its place in the world."""
    corners = np.array([np.add(level.picture_bounds.position, level.world_position) for level in levels])
    sizes = np.array([level.picture_bounds.size for level in levels])
    low = corners.min(axis=0)
    high = (corners + sizes).max(axis=0)
    return Rect(*low.tolist(), *(high - low).tolist())


def export_levels(renderer: Renderer, levels: list[Level], time: float) -> Array:
    """One picture of all the levels, as at `time` seconds. It is drawn in pieces, so it may exceed any texture."""
    left, top, width, height = map(int, _picture_bounds(levels))
    if not 0 < width * height <= MAX_EXPORT_PIXELS:
        raise AssetError(
            f"{levels[0].path}: its whole picture would be {width}x{height}, and must have from 1 to "
            f"{MAX_EXPORT_PIXELS:,} pixels; give --size for a view of it"
        )
    piece_width = min(width, _EXPORT_PIECE_SIZE)
    piece_height = min(height, _EXPORT_PIECE_SIZE)
    renderer.resize((piece_width, piece_height))
    picture = np.empty((height, width, 4), np.uint8)
    for y in range(0, height, piece_height):
        for x in range(0, width, piece_width):
            camera = Camera((left + x + piece_width / 2, top + y + piece_height / 2))
            with renderer.frame(camera=camera, time=time) as frame:
                for level in levels:
                    exported = [layer for layer in level.layers if layer.visible and layer.exported]
                    frame.level(level, level.world_position, layers=exported, parallax=False)
            picture[y : y + piece_height, x : x + piece_width] = renderer.read()[: height - y, : width - x]
    return picture
