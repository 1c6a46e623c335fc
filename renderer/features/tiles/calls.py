"""The frame's methods for tilemaps and levels."""

from collections.abc import Iterable

import numpy as np

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.space import Space
from renderer.features.tiles.level import Layer, Level
from renderer.features.tiles.placing import Placing, add_layer, add_tilemap
from renderer.features.tiles.tilemap import Tilemap


class TileCalls(FrameCalls):
    __slots__ = ()

    def tilemap(
        self,
        tilemap: Tilemap,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        parallax: Pair = 1,
        repeat: bool | tuple[bool, bool] = False,
        scale: float = 1,
        by_row: bool = False,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a tilemap, with its cells as they are when the frame ends.

        `parallax` is how fast it scrolls: 1 with the world, 0 not at all. `repeat` tiles it without end.
        With `by_row`, each row is drawn at `depth` plus the y on which it stands.
        """
        recorder = self._recorder
        corner = complex(*checks.point("position", position)) + _lag(recorder.space, parallax, origin=(0, 0))
        placing = Placing(corner=corner, depth=recorder.depth(depth), scale=scale, by_row=by_row)
        add_tilemap(recorder, tilemap, placing, tint=tint, blend=blend, repeat=repeat)

    def level(
        self,
        level: Level,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        layers: str | Iterable[str | Layer] | None = None,
        parallax: bool = True,
        by_row: bool = False,
    ) -> None:
        """Draw a level's visible layers, or those named, each at `depth` plus its index.

        With `parallax=False` every layer lies where the editor exports it. With `by_row`, rows and objects are
        drawn at `depth` plus the y on which they stand, in place of their layer's index.
        """
        recorder = self._recorder
        space = recorder.space
        Level._check(level, recorder.open_device())
        corner = checks.point("position", position)
        moves = parallax and space.has_camera
        for layer in level._selected(layers):
            lag = _lag(space, layer.parallax, origin=np.add(layer.parallax_origin, corner)) if moves else 0
            own_depth = level._row_depth(layer, space.projection.view) if by_row else layer.index
            placing = Placing(
                corner=complex(*corner) + lag,
                depth=recorder.depth(depth) + own_depth,
                scale=layer.parallax_scale if moves else 1,
                by_row=by_row and not layer.backdrop,
            )
            add_layer(recorder, layer, placing)


def _lag(space: Space, parallax: Pair, origin: Point) -> complex:
    """How far a layer that scrolls more slowly than the world has been carried along by the camera."""
    across, down = checks.pair("parallax", parallax)
    if not space.has_camera:
        return 0
    x, y = space.projection.center
    return complex((1 - across) * (x - origin[0]), (1 - down) * (y - origin[1]))
