"""Turn the arguments of a frame's calls into rows. `Frame` documents them."""

import dataclasses
import struct
from collections.abc import Sequence
from math import cos, isfinite, radians, sin
from typing import Any

import numpy as np

from renderer import checks
from renderer.camera import ZOOM_RANGE
from renderer.color import WHITE_WORD, to_word
from renderer.drawing.font import Font
from renderer.drawing.image import Image
from renderer.drawing.shaders import Liquid, Material, Shader
from renderer.drawing.stock import Stock
from renderer.drawing.tilemap import Tilemap, Tileset
from renderer.drawlist import rows
from renderer.drawlist.calls import DrawList, pack_call
from renderer.drawlist.columns import Columns, Numbers, Pairs, Words, join, rounded, times
from renderer.drawlist.key import LAYER_MODES, SCREEN_SPACE, Kind, layer_mode_material, state_word
from renderer.drawlist.regions import mostly_unseen
from renderer.drawlist.tile_call import TileCall, slot_rows
from renderer.drawlist.tile_mesh import MAX_SLOTS, find_window
from renderer.errors import ArgumentError, brief
from renderer.gpu.device import Device
from renderer.passes.job import Job, Space
from renderer.rect import Rect

MAX_TILT = 80
MAX_SPARK_WIDTH = 1000

SPRITE_STATE = state_word(Kind.SPRITE)
_NUMBERS = {int, float, *(np.dtype(code).type for code in np.typecodes["AllInteger"] + np.typecodes["Float"])}


class CallWriter:
    """Adds calls in one space, world or screen, to an open frame."""

    def __init__(self, calls: DrawList, job: Job, space: Space, stock: Stock, default_depth: float) -> None:
        self.calls = calls
        self.job = job
        self.space = space
        self.stock = stock
        self.default_depth = default_depth
        self.device: Device | None = stock.white._device  # None once the frame has ended
        self._x, self._y, self._flag = space.origin.real, space.origin.imag, space.flag

    def open_device(self) -> Device:
        if self.device is None:
            raise ArgumentError("this frame has ended; draw inside its `with r.frame()` block")
        return self.device

    def blend_flags(self, blend: str) -> int:
        if blend == "alpha":
            return self._flag
        return rows.BLEND_FLAGS[checks.choice("blend", blend, rows.BLEND_FLAGS)] | self.space.flag

    def sprite_state(self, material: Material | None) -> int:
        return SPRITE_STATE if material is None else self._state(Kind.SPRITE, Material, material)

    def mask_state(self, liquid: Liquid) -> int:
        return self._state(Kind.MASK, Liquid, liquid) | (SCREEN_SPACE if self.space.flag else 0)

    def mask_image(self, image: Any, size: Any, soft: bool) -> Any:
        self.open_device()
        if image is None and size is None:
            raise ArgumentError("a mask needs a size, an image, or both")
        if soft and image is not None:
            raise ArgumentError("a soft mask is round, and takes no image")
        return self.stock.blob if soft else self.stock.white if image is None else image

    def font(self, font: Font | None) -> Font:
        device = self.open_device()
        if font is None:
            return self.stock.font
        Font._check(font, device)
        return font

    def sprite(
        self, image: Image, position: Any, depth: Any, size: Any = None, scale: Any = None, angle: Any = 0,
        anchor: Any = None, flip_x: Any = False, flip_y: Any = False, tint: Any = None, blend: str = "alpha",
        material: Material | None = None, _as: tuple[int, Words] = (SPRITE_STATE, 0), _tint_name: str = "tint",
    ) -> None:  # fmt: skip
        """One sprite, or with the state and extra words of a mask `_as` that.

        This is a hot path: arguments are trusted until something goes wrong, and only then examined.
        """
        if type(image) is not Image or image._usable_on is not self.device:
            Image._check(image, self.open_device())
        state, extra = _as if material is None else (self.sprite_state(material), 0)
        word = image._word | (self._flag if blend == "alpha" else self.blend_flags(blend))
        color = WHITE_WORD if tint is None else to_word(tint, _tint_name)
        try:
            x, y = position
            x, y = x - self._x, y - self._y
            width, height = image._size if size is None else (size, size) if type(size) in _NUMBERS else size
            if scale is not None:
                across, down = (scale, scale) if type(scale) in _NUMBERS else scale
                width, height = width * across, height * down
            if anchor is not None:
                across, down = (anchor, anchor) if type(anchor) in _NUMBERS else anchor
                across, down = across * width, down * height
                if angle:
                    cosine, sine = cos(radians(angle)), sin(radians(angle))
                    across, down = across * cosine - down * sine, across * sine + down * cosine
                x, y = x - across, y - down
            if flip_x:
                word |= rows.FLIP_X
            if flip_y:
                word |= rows.FLIP_Y
            if isfinite(x + y + width + height + angle + depth):
                self.calls.stage(pack_call(depth, x, y, width, height, angle % 360, extra, color, word, state))
                return
        except (TypeError, ValueError, OverflowError, struct.error):
            pass
        checks.point("position", position)
        checks.number("depth", depth)
        checks.number("angle", angle)
        for name, value in ("size", size), ("scale", scale), ("anchor", anchor):
            checks.pair(name, 0 if value is None else value)
        raise ArgumentError(f"the size {brief(size)} times the scale {brief(scale)} is too large, or a flip is no bool")

    def quads(
        self,
        columns: Columns,
        images: Image | Sequence[Image],
        positions: Any,
        index: Any,
        depth: Any,
        size: Any,
        scale: Any,
        angle: Any,
        anchor: Any,
        flip_x: Any,
        flip_y: Any,
        tint: Any,
        flags: int,
        state: int,
        extra: Words = 0,
        tint_name: str = "tint",
    ) -> None:
        """Many sprites or masks: the same arithmetic as `sprite`, on columns."""
        corner = self._placed(columns.points("positions", positions))
        word, natural_size = self._images(columns, images, index, flags)
        sizes = natural_size if size is None else columns.pairs("size", size)
        angles = columns.numbers("angle", angle)
        angles = np.fmod(angles, 360) if isinstance(angles, np.ndarray) else angles % 360
        with np.errstate(over="ignore", invalid="ignore"):
            if scale is not None:
                sizes = times(sizes, columns.pairs("scale", scale))
            if anchor is not None:
                inset = times(sizes, columns.pairs("anchor", anchor))
                if isinstance(angles, np.ndarray) or angles:
                    turn = np.radians(angles)
                    inset = inset * join(np.cos(turn), np.sin(turn))
                corner = corner - inset
            if scale is not None and not np.isfinite(np.complex64(sizes)).all():
                raise ArgumentError("a size times its scale is too large")
        for name, value, bit in ("flip_x", flip_x, rows.FLIP_X), ("flip_y", flip_y, rows.FLIP_Y):
            if value is not False:
                word = word | columns.flag(name, value, bit)
        color = WHITE_WORD if tint is None else columns.colors(tint_name, tint)
        depths = self._depths(columns, depth)
        fields = {"position": corner, "size": sizes, "angle": angles, "extra": extra, "tint": color, "word": word}
        # A material may reach beyond its sprite, and a liquid beyond its mask, by an amount that is not yet known.
        kept = mostly_unseen(corner, sizes, self.space.origin, self.space.projection) if state == SPRITE_STATE else None
        self.calls.extend(columns.count, depths, state, fields, kept)

    def sparks(
        self,
        columns: Columns,
        starts: Any,
        ends: Any,
        depth: Any,
        color: Any,
        width: Any,
        glow: Any,
        jag: Any,
        seed: Any,
    ) -> None:
        self.open_device()
        start, end = columns.points("start", starts), columns.points("end", ends)
        widths, glows = (
            rounded(columns.numbers(name, value, 0, MAX_SPARK_WIDTH) * rows.SPARK_STEPS_PER_UNIT)
            for name, value in (("width", width), ("glow", glow))
        )
        seeds = columns.integers("seed", seed)
        seeds = seeds.astype(np.uint32) if isinstance(seeds, np.ndarray) else seeds
        fields = {
            "position": self._placed(start),
            "size": end - start,
            "angle": columns.numbers("jag", jag, 0),
            "extra": widths | glows << 16,
            "tint": columns.colors("color", color),
            "word": seeds & rows.ID_MASK | self.space.flag,
        }
        depths = self._depths(columns, depth)
        self.calls.extend(columns.count, depths, state_word(Kind.SPARK), fields)

    def layer_blend(self, kind: Kind, blend: str) -> tuple[int, int]:
        """Flags and state, for tilemaps and layers, which also have the editors' other modes."""
        if checks.choice("blend", blend, [*rows.BLEND_FLAGS, *LAYER_MODES]) in LAYER_MODES:
            return self.space.flag, state_word(kind, layer_mode_material(blend))
        return self.blend_flags(blend), state_word(kind)

    def tilemap(
        self,
        tilemap: Tilemap,
        position: complex,
        depth: Any,
        tint: Any,
        blend: str,
        repeat: Any,
        scale: Any,
        by_row: bool,
    ) -> None:
        if not isinstance(tilemap, Tilemap):
            raise ArgumentError(f"expected a Tilemap, not {brief(tilemap)}")
        Tileset._check(tilemap.tileset, self.open_device())
        flags, state = self.layer_blend(Kind.TILEMAP, blend)
        word, color = len(self.job.subjects) | flags, WHITE_WORD if tint is None else to_word(tint, "tint")
        depth, scale, table, grid = (
            self.depth(depth),
            checks.number("scale", scale, *ZOOM_RANGE),
            tilemap.tileset._table,
            tilemap.grid,
        )
        if by_row and grid.render_order.endswith("up"):
            grid = dataclasses.replace(grid, render_order=grid.render_order.replace("up", "down"))
        repeat_x, repeat_y = map(bool, checks.pair("repeat", repeat))
        view = self.space.projection.view
        view = Rect(*(side / scale for side in (view.x - position.real, view.y - position.imag, *view.size)))
        window = find_window(grid, tilemap.extent, table.drawn_area(grid), view, (repeat_x, repeat_y))
        corner = position + complex(*grid.corner(*window.cell)) * scale if window else 0
        self.job.subjects.append(
            TileCall(tilemap.tileset.name, tilemap, table, grid, window, corner, scale, (repeat_x, repeat_y))
        )
        if by_row and window:
            starts, counts, ys = slot_rows(grid, window.columns, window.bands)
            fields = {"size": join(starts, counts), "tint": color, "word": word}
            self.calls.extend(len(starts), depth + corner.imag + ys * scale, state, fields)
        else:
            self.calls.stage(pack_call(depth, 0, 0, 0, MAX_SLOTS, 0, 0, color, word, state))

    def subject(self, kind: Kind, depth: float, subject: object) -> None:
        """A call whose row only names what to draw."""
        self.calls.stage(pack_call(depth, 0, 0, 0, 0, 0, 0, 0, len(self.job.subjects), state_word(kind)))
        self.job.subjects.append(subject)

    def effect(self, effect: Liquid, depth: Any, tint: Any) -> None:
        if not isinstance(effect, Liquid):
            raise ArgumentError(f"expected the effect that r.load_effect() returns, not {brief(effect)}")
        state, color = self._state(Kind.EFFECT, Liquid, effect), WHITE_WORD if tint is None else to_word(tint, "tint")
        self.calls.stage(pack_call(self.depth(depth), 0, 0, 0, 0, 0, 0, color, self._flag, state))

    def depth(self, depth: Any) -> float:
        return self.default_depth if depth is None else checks.number("depth", depth)

    def _depths(self, columns: Columns, depth: Any) -> Numbers:
        return self.default_depth if depth is None else columns.numbers("depth", depth)

    def _placed(self, positions: Pairs) -> Pairs:
        return positions - self.space.origin if self.space.origin else positions

    def _state(self, kind: Kind, expected: type[Shader], shader: Shader) -> int:
        expected._check(shader, self.open_device())
        self.job.looks[shader._number] = shader._look
        return state_word(kind, shader._number)

    def _images(self, columns: Columns, images: Any, index: Any, flags: int) -> tuple[Words, Pairs]:
        """Each row's word and its image's size."""
        device, many = self.open_device(), isinstance(images, list | tuple)
        choices: Sequence[Image] = images if many else [images]
        for image in choices:
            Image._check(image, device)
        if index is None and len(choices) != 1:
            raise ArgumentError(f"a list of {len(choices)} images needs index=, to say which one each row shows")
        picks = 0 if index is None else columns.integers("index", index)
        if np.size(picks) and not 0 <= np.min(picks) <= np.max(picks) < len(choices):
            wrong = np.min(picks) if np.min(picks) < 0 else np.max(picks)
            raise ArgumentError(f"index {wrong} is out of range for {len(choices)} image(s)")
        if not isinstance(picks, np.ndarray):
            return choices[picks]._word | flags, complex(*choices[picks].size)
        picks = picks.astype(np.intp, copy=False)
        words = np.array([image._word | flags for image in choices], np.uint32).take(picks, mode="wrap")
        sizes = [complex(*image.size) for image in choices]
        return words, sizes[0] if len(set(sizes)) == 1 else np.array(sizes, np.complex64).take(picks, mode="wrap")


def surface_word(fill: Numbers, tilt: Numbers, foam: Numbers) -> Words:
    """A mask's `extra`."""
    tilted = (rounded(tilt * rows.TILT_STEPS_PER_DEGREE) & 0x7FF) << rows.TILT_SHIFT
    return rounded((1 - fill) * rows.EMPTY_STEPS) | rounded(foam * rows.FOAM_STEPS) << rows.FOAM_SHIFT | tilted
