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
_EXPORT_PIECE = 2048
_MOST_CELLS_ACROSS = 400


class LevelViewer:
    """Arrows, WASD or a drag pan; the wheel, + and - zoom; Home shows it as at the start."""

    def __init__(self, renderer: Renderer, path: Path, name: str | None) -> None:
        self._renderer, self._path, self._name = renderer, path, name
        self._files: list[Path] = []
        self.levels: list[Level] = []
        self._load()
        renderer.watch(self._files, self._load)
        self.camera = self._overview()

    def _load(self) -> None:
        old, self.levels = self.levels, load_levels(self._renderer, self._path, self._name)
        for level in old:
            level.release()
        self.clear = self.levels[0].background if len(self.levels) == 1 else None
        self._files[:] = [resolved(path) for path in self.levels[0].files]

    def update(self, dt: float, input: Input) -> None:
        steer(self.camera, self._renderer.size, dt, input, drag=("mouse_left", "mouse_middle"))
        if input.pressed("home"):
            self.camera = self._overview()

    def render(self, frame: Frame) -> None:
        for level in self.levels:
            frame.level(level, level.world_position)

    def _overview(self) -> Camera:
        """All of the level, unless it is vast; enlarged only by whole numbers."""
        canvas, (width, height) = _canvas(self.levels), self._renderer.size
        zoom = min(width / max(canvas.width, 1), height / max(canvas.height, 1))
        zoom = max(zoom, width / (_MOST_CELLS_ACROSS * self.levels[0].grid.cell_size[0]))
        return Camera(canvas.center, float(np.clip(int(zoom) or zoom, *ZOOM_LIMITS)), snap=True)


def load_levels(renderer: Renderer, path: Path, name: str | None) -> list[Level]:
    return renderer.load_levels(path) if name is None else [renderer.load_level(path, name=name)]


def _canvas(levels: list[Level]) -> Rect:
    corners = np.array([np.add(level.picture_bounds.position, level.world_position) for level in levels])
    low, high = corners.min(axis=0), (corners + [level.picture_bounds.size for level in levels]).max(axis=0)
    return Rect(*low.tolist(), *(high - low).tolist())


def export_levels(renderer: Renderer, levels: list[Level], time: float) -> Array:
    """Their whole canvas. It is drawn in pieces, so it may be larger than any texture."""
    left, top, width, height = map(int, _canvas(levels))
    if not 0 < width * height <= MAX_EXPORT_PIXELS:
        raise AssetError(
            f"{levels[0].path}: its whole picture would be {width}x{height}, and must have from 1 to "
            f"{MAX_EXPORT_PIXELS:,} pixels; give --size for a view of it"
        )
    across, down = min(width, _EXPORT_PIECE), min(height, _EXPORT_PIECE)
    renderer.resize((across, down))
    picture = np.empty((height, width, 4), np.uint8)
    for y in range(0, height, down):
        for x in range(0, width, across):
            with renderer.frame(camera=Camera((left + x + across / 2, top + y + down / 2)), time=time) as frame:
                for level in levels:
                    exported = [layer for layer in level.layers if layer.visible and layer.exported]
                    frame.level(level, level.world_position, layers=exported, parallax=False)
            picture[y : y + down, x : x + across] = renderer.read()[: height - y, : width - x]
    return picture
