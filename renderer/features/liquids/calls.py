"""The frame's methods for masks of liquid."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color
from renderer.base.errors import ArgumentError
from renderer.drawlist.columns import Colors, Columns, Flags, Integers, Numbers, Points
from renderer.drawlist.key import SCREEN_SPACE, state_word
from renderer.drawlist.rows import SMOOTH
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.quads import Quads, add_quad, add_quads
from renderer.engine.recorder import Recorder
from renderer.features.liquids.mask_rows import MAX_TILT, SOFT, pack_surface
from renderer.features.liquids.render import MaskRows
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

Images = TypeVar("Images", bound=Image | Sequence[Image])


class LiquidCalls(FrameCalls):
    """The part of `Frame` that draws liquids."""

    __slots__ = ()

    def mask(
        self,
        liquid: Liquid,
        position: Point,
        *,
        image: Image | None = None,
        depth: float | None = None,
        size: Pair | None = None,
        scale: Pair | None = None,
        angle: float = 0,
        anchor: Pair | None = None,
        flip_x: bool = False,
        flip_y: bool = False,
        tint: Color | None = None,
        fill: float = 1,
        tilt: float = 0,
        foam: float = 0,
        soft: bool = False,
    ) -> None:
        """Put liquid over all that is drawn at or below `depth`, in a rectangle or in the shape of an image.

        Give a `size` for a rectangle, or an `image` whose alpha is the shape. It is placed as a sprite is, by `size`,
        `scale`, `angle`, `anchor` and the flips. The masks of one liquid at one depth merge into one body.

        `fill` keeps that share of the mask's height, from the bottom, under a surface that stays level however the mask
        is turned. `tilt` turns the surface about its middle, by up to 80 degrees either way. A `soft` mask is a round
        blob with no surface: a droplet. `tint`, and `foam` from 0 to 1, are passed on to the shader.
        """
        recorder = self._recorder
        surface = pack_surface(
            fill=checks.number("fill", fill, 0, 1),
            tilt=checks.number("tilt", tilt, -MAX_TILT, MAX_TILT),
            foam=checks.number("foam", foam, 0, 1),
        )
        shape = _shape(recorder, image, has_size=size is not None, soft=soft)
        add_quad(
            recorder, shape, position, recorder.depth(depth), _state(recorder, liquid), surface,
            size=size, scale=scale, angle=angle, anchor=anchor, flip_x=flip_x, flip_y=flip_y, tint=tint,
        )  # fmt: skip

    def masks(
        self,
        liquid: Liquid,
        positions: Points,
        *,
        image: Image | Sequence[Image] | None = None,
        index: Integers | None = None,
        depth: Numbers | None = None,
        size: Numbers | Points | None = None,
        scale: Numbers | Points | None = None,
        angle: Numbers = 0,
        anchor: Numbers | Points | None = None,
        flip_x: Flags = False,
        flip_y: Flags = False,
        tint: Colors | None = None,
        fill: Numbers = 1,
        tilt: Numbers = 0,
        foam: Numbers = 0,
        soft: bool = False,
    ) -> None:
        """Add many masks of one liquid at once, one for each row of the (N, 2) array `positions`.

        The other arguments are those of `mask`. Each but `soft` is one value for all masks, or an array with one for
        each. If `image` is a list, `index` says which of them each mask has.
        """
        recorder = self._recorder
        columns = Columns()
        surfaces = pack_surface(
            fill=columns.numbers("fill", fill, 0, 1),
            tilt=columns.numbers("tilt", tilt, -MAX_TILT, MAX_TILT),
            foam=columns.numbers("foam", foam, 0, 1),
        )
        quads = Quads(
            images=_shape(recorder, image, has_size=size is not None, soft=soft),
            positions=positions,
            index=index,
            depth=depth,
            size=size,
            scale=scale,
            angle=angle,
            anchor=anchor,
            flip_x=flip_x,
            flip_y=flip_y,
            tint=tint,
        )
        add_quads(recorder, quads, columns, flags=recorder.space.flag, state=_state(recorder, liquid), extra=surfaces)


def _state(recorder: Recorder, liquid: Liquid) -> int:
    """A mask's state word. A liquid runs in one space at a time, so its masks on the screen are a batch apart."""
    state = state_word(MaskRows.kind.rank, recorder.use_shader(liquid, Liquid))
    return state | SCREEN_SPACE if recorder.space.flag else state


def _shape(recorder: Recorder, image: Images | None, *, has_size: bool, soft: bool) -> Images | Image:
    """The image or images whose alpha is the mask: those given, or else a plain rectangle or a blob."""
    recorder.open_device()
    if image is None and not has_size:
        raise ArgumentError("a mask needs a size, an image, or both")
    if image is None:
        return recorder.context.shared(_soft_blob) if soft else recorder.context.white
    if soft:
        raise ArgumentError("a soft mask is round, and takes no image")
    return image


def _soft_blob(context: DrawContext) -> Image:
    """The image of a soft mask. It falls to a half at half its radius, and smoothly to nothing at its rim."""
    context.device.activate()
    y, x = (np.indices((64, 64)) - 31.5) / 31.5
    near = np.clip(1 - np.hypot(x, y), 0, 1)
    amount = np.rint(near * near * (3 - 2 * near) * 255).astype(np.uint8)
    allocation = context.atlas.store(np.dstack([amount] * 4), "soft mask")
    return Image(context.atlas, allocation, allocation.place, "soft mask", SMOOTH | SOFT)
