"""The frame's methods for tilemaps and levels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.space import Space

if TYPE_CHECKING:
    from renderer.features.tiles.level import Layer, Level
    from renderer.features.tiles.tilemap import Tilemap


class TileCalls(FrameCalls):
    """The part of `Frame` that draws tilemaps and levels."""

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
        """Draw a tilemap, moved by `position`. Its cells are read when the frame ends, and only those in view.

        `parallax` is how fast it scrolls with the camera: 1 with the world, and 0 not at all. `repeat` tiles it without
        end. Each is one value, or a pair for x and y. `blend` is one of a sprite's modes, or one of a layer's, such as
        "screen" or "overlay", which cost a copy of the picture.

        Use `by_row` to let characters walk behind tiles: each row is then drawn at `depth` plus the y on which it
        stands, so give characters the y of their feet as their depth.
        """
        from renderer.features.tiles.placing import Placing, add_tilemap

        recorder = self._recorder
        corner = complex(*checks.point("position", position)) + _parallax_shift(recorder.space, parallax, origin=(0, 0))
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
        """Draw a level, moved by `position`. Each layer is drawn at `depth` plus its `index`.

        By default the visible layers are drawn. `layers` names those to draw instead, hidden or not; a group's name
        stands for its visible layers. With `parallax=False`, every layer lies where the editor exports it.

        Use `by_row` to let characters walk behind things: rows of tiles and tile objects are then drawn at `depth` plus
        the y on which they stand, in place of their layer's index. Leave floors out of such a call, or they will cover
        the characters' feet.
        """
        from renderer.features.tiles.level import Level
        from renderer.features.tiles.placing import Placing, add_layer

        recorder = self._recorder
        space = recorder.space
        Level._check(level, recorder.open_device())
        corner = checks.point("position", position)
        has_parallax = parallax and space.has_camera
        for layer in level._layers_named(layers):
            shift: complex = 0
            if has_parallax:
                shift = _parallax_shift(space, layer.parallax, origin=np.add(layer.parallax_origin, corner))
            own_depth = level._row_depth(layer, space.projection.view) if by_row else layer.index
            placing = Placing(
                corner=complex(*corner) + shift,
                depth=recorder.depth(depth) + own_depth,
                scale=layer.parallax_scale if has_parallax else 1,
                by_row=by_row and not layer.backdrop,
            )
            add_layer(recorder, layer, placing)


def _parallax_shift(space: Space, parallax: Pair, origin: Point) -> complex:
    """How far a layer that scrolls more slowly than the world has been carried along by the camera."""
    across, down = checks.pair("parallax", parallax)
    if not space.has_camera:
        return 0
    x, y = space.projection.center
    return complex((1 - across) * (x - origin[0]), (1 - down) * (y - origin[1]))
