"""The frame's methods for masks of liquid."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.drawlist.columns import Colors, Columns, Flags, Integers, Numbers, PairColumn, Points
from renderer.drawlist.key import MATERIAL_SHIFT, SCREEN_SPACE, state_word
from renderer.drawlist.rows import SMOOTH
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.quads import Quads, add_quad, add_quads
from renderer.engine.recorder import Recorder
from renderer.features.liquids.extras import MAX_SPEED, MaskExtras
from renderer.features.liquids.field import FieldArrays, field_in
from renderer.features.liquids.mask_rows import MAX_TILT, SOFT, pack_one_surface, pack_surface
from renderer.features.liquids.render import MaskRows, sight_of
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

# Testing for a default with `is` skips its check.
_STILL = 0, 0
_ZERO = 0
_MASK_STATE = state_word(MaskRows.kind.rank)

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
        velocity: Point = _STILL,
        below: float = _ZERO,
    ) -> None:
        """Put liquid over all that is drawn at or below `depth`, in a rectangle or in the shape of an image.

        Give a `size` for a rectangle, or an `image` whose alpha is the shape. It is placed as a sprite is, by `size`,
        `scale`, `angle`, `anchor` and the flips. The masks of one liquid at one depth merge into one body.

        `fill` keeps that share of the mask's height, from the bottom, under a surface that stays level however the mask
        is turned. `tilt` turns the surface about its middle, by up to 80 degrees either way. A `soft` mask is a round
        blob with no surface: a droplet. `tint`, `foam` from 0 to 1, and `velocity` in units a second are passed on to
        the shader. `below` says how far under the surface the mask's top lies, as under an overhang.
        """
        recorder = self._recorder
        surface = pack_one_surface(fill, tilt, foam)
        shape = _shape(recorder, image, has_size=size is not None, soft=soft)
        if below is not _ZERO:
            below = checks.number("below", below, 0)
        speed = 0j if velocity is _STILL else _checked_speed(complex(*checks.point("velocity", velocity)))
        add_quad(
            recorder, shape, position, self._depth if depth is None else depth, _state(recorder, liquid), surface,
            size=size, scale=scale, angle=angle, anchor=anchor, flip_x=flip_x, flip_y=flip_y, tint=tint,
        )  # fmt: skip
        if speed or below:
            count = len(recorder.draw_list)
            recorder.frame.gathered(MaskExtras).add(range(count - 1, count), speed, below)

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
        velocity: Point | Points = _STILL,
        below: Numbers = 0,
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
        speeds = 0j if velocity is _STILL else _checked_speed(columns.points("velocity", velocity))
        depths_under = columns.numbers("below", below, 0)
        first = len(recorder.draw_list)
        add_quads(recorder, quads, columns, flags=recorder.space.flag, state=_state(recorder, liquid), extra=surfaces)
        if velocity is not _STILL or isinstance(depths_under, np.ndarray) or depths_under:
            recorder.frame.gathered(MaskExtras).add(range(first, len(recorder.draw_list)), speeds, depths_under)

    def field(
        self,
        liquid: Liquid,
        amount: ArrayLike,
        position: Point = (0, 0),
        *,
        cell_size: Pair = 1,
        depth: float | None = None,
        solid: ArrayLike | None = None,
        below: ArrayLike | None = None,
        velocity: ArrayLike | None = None,
        foam: ArrayLike | None = None,
        sharpness: float = 1,
        tint: Color | None = None,
    ) -> None:
        """Put liquid in the shape of a grid of amounts from 0 to 1, in shape (rows, columns), mixed smoothly.

        It is one mask, with its top left at `position`, and merges with the others of its liquid and depth. Its edge is
        where the amount is a half, and `sharpness` makes that edge so many times narrower than the mixing does. The
        other arrays are optional, and have a value for each cell, or one for all:

        `solid` cells are walls, which the liquid meets with no gap. `below` is how far under the surface a cell's
        middle lies (negative above it), or 0 where there is none; by default it counts down from the nearest cell above
        that is neither wet nor solid. `velocity` has an (x, y) for each cell, and `foam` is from 0 to 1.
        """
        recorder = self._recorder
        state = _state(recorder, liquid)
        depth = recorder.depth(depth)
        cell = complex(*(checks.number("cell_size", side, 1e-6) for side in checks.pair("cell_size", cell_size)))
        sharpness = checks.number("sharpness", sharpness, 1, 1000)
        arrays = FieldArrays(amount=amount, solid=solid, below=below, velocity=velocity, foam=foam, sharpness=sharpness)
        area = area_in_sight(recorder.space.projection.view, liquid)
        field = field_in(area, complex(*checks.point("position", position)), cell, arrays, MAX_SPEED)
        if field:
            corner = field.corner.real, field.corner.imag
            add_quad(recorder, recorder.context.white, corner, depth, state, size=field.size, tint=tint)
            recorder.frame.gathered(MaskExtras).fields[len(recorder.draw_list) - 1] = field


def area_in_sight(view: Rect, liquid: Liquid) -> Rect:
    """Where masks of a liquid can change what is in view: by its glow, its shore, or the light that it gives off."""
    if not isinstance(liquid, Liquid):
        return view  # drawing it says what is wrong
    more = max(sight_of(liquid._instance), liquid._instance.length("emission_reach"))
    return Rect(view.x - more, view.y - more, view.width + 2 * more, view.height + 2 * more)


def _checked_speed(velocity: PairColumn) -> PairColumn:
    if np.abs(np.array(velocity, complex, ndmin=1).view(float)).max(initial=0) > MAX_SPEED:
        raise ArgumentError(f"velocity must be at most {MAX_SPEED:,} units a second along each axis")
    return velocity


def _state(recorder: Recorder, liquid: Liquid) -> int:
    """A mask's state word. A liquid runs in one space at a time, so its masks on the screen are a batch apart."""
    state = _MASK_STATE | recorder.use_shader(liquid, Liquid) << MATERIAL_SHIFT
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


def tiny_soft_blob(context: DrawContext) -> Image:
    """For soft masks of a few pixels. Averaging the full-sized image down takes llvmpipe three times as long."""
    return _soft_blob(context, side=7)


def _soft_blob(context: DrawContext, side: int = 64) -> Image:
    """The image of a soft mask. It falls to a half at half its radius, and smoothly to nothing at its rim."""
    context.device.activate()
    radius = (side - 1) / 2
    y, x = (np.indices((side, side)) - radius) / radius
    near = np.clip(1 - np.hypot(x, y), 0, 1)
    amount = np.rint(near * near * (3 - 2 * near) * 255).astype(np.uint8)
    allocation = context.atlas.store(np.dstack([amount] * 4), "soft mask")
    return Image(context.atlas, allocation, allocation.place, "soft mask", SMOOTH | SOFT)
