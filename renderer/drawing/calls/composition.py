"""Effects, clipping and canvases."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from renderer import checks
from renderer.checks import Point
from renderer.color import Color
from renderer.drawing.calls.base import Calls
from renderer.drawing.image import Window
from renderer.drawing.shaders import Liquid
from renderer.passes.clipping import overlap
from renderer.rect import Rect


class CompositionCalls(Calls):
    __slots__ = ()

    def effect(self, effect: Liquid, *, depth: float | None = None, tint: Color | None = None) -> None:
        """Apply an effect to all that is drawn at or below its depth, over the whole view.

        To apply one inside a shape, give it to `mask`.
        """
        self._emit.effect(effect, depth, tint)

    @contextmanager
    def clip(self, rect: Rect | Point) -> Iterator[None]:
        """Calls made inside the block change only the pixels of `rect` (x, y, width, height), whatever their depths.

        Clips nest. Under a turned camera, it is the upright box of the screen around the rectangle.
        """
        emit, area = self._emit, checks.rect("rect", rect)
        emit.open_device()
        job = emit.job
        corners = [emit.space.to_screen(complex(x, y)) for x in (area.x, area.right) for y in (area.y, area.bottom)]
        xs, ys = (
            [math.floor(value + 0.5) for value in axis]
            for axis in zip(*((c.real, c.imag) for c in corners), strict=True)
        )
        box = (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if min(area.size) > 0 else (0, 0, 0, 0)
        outer, number, first = job.open_clip, len(job.clips), len(emit.calls)
        job.open_clip = box = overlap(box, job.open_area)
        job.clips.append((first, first, box))
        try:
            yield
        finally:
            job.clips[number], job.open_clip = (first, len(emit.calls), box), outer

    def canvas(
        self,
        canvas: Window,
        position: Point = (0, 0),
        *,
        scale: float = 1,
        depth: float | None = None,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a canvas upright. Unlike `sprite`, this moves one that glides by the fraction of a pixel that is due."""
        emit, (x, y), scale = self._emit, checks.point("position", position), checks.positive("scale", scale)
        Window._check(canvas, emit.open_device())
        corner = x - canvas._slid.real * scale, y - canvas._slid.imag * scale
        with self.clip((x, y, canvas.width * scale, canvas.height * scale)):
            emit.sprite(canvas._whole, corner, emit.depth(depth), scale=scale, tint=tint, blend=blend)
