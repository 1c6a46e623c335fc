"""Textures to draw into. Their first row is the top of the picture, as in numpy and Pillow."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

import moderngl
import numpy as np

from renderer.base.area import Area
from renderer.base.checks import Array
from renderer.formats.images import unpremultiply
from renderer.gpu.device import Device, Releasable

StoreAnew: TypeAlias = Callable[[moderngl.Texture, bytes], None]  # is given a texture, and the pixels to put back


@dataclass(frozen=True, slots=True, eq=False)
class Scratch:
    """Describes a target that a pass needs beside the picture, as large as that. Keep one in a module's constant.

    Passes share a target only by using the very same `Scratch`.
    """

    dtypes: tuple[str, ...] = ("f1",)
    depth: bool = False
    samples: int = 0
    least_side: int = 1

    def size_for(self, picture: tuple[int, int], shrink: int = 1) -> tuple[int, int]:
        width, height = (max(math.ceil(side / shrink), self.least_side) for side in picture)
        return width, height


class Target:
    """It has one RGBA texture for each of `dtypes`. With `samples`, it can only be drawn to and copied from."""

    def __init__(
        self,
        device: Device,
        size: tuple[int, int],
        *,
        dtypes: tuple[str, ...] = ("f1",),
        depth: bool = False,
        samples: int = 0,
    ) -> None:
        self._device = device
        self.size = size
        with device.undoing_on_error():
            self.textures = [device.texture(size, dtype=each, smooth=each == "f1") for each in dtypes if not samples]
            colors: list[Any] = [*self.textures] or [device.renderbuffer(size, samples=samples)]
            depths = [device.renderbuffer(size, depth=True, samples=samples)] if depth else []
            self.framebuffer = device.own(device.ctx.framebuffer(colors, *depths))
        self._parts: list[Releasable] = [*colors, *depths, self.framebuffer]
        self._scratch_targets: dict[tuple[Scratch, int], Target] = {}
        self._with_depth: Target | None = None
        self.store_anew: StoreAnew | None = None
        with device.drawing_to(self.framebuffer):
            self.framebuffer.clear()

    @property
    def texture(self) -> moderngl.Texture:
        """Its first, and usually its only one."""
        return self.textures[0]

    def scratch(self, wanted: Scratch, shrink: int = 1) -> "Target":
        """Another target, `shrink` times smaller. It is made at its first use, and released with this one."""
        key = wanted, shrink
        if key not in self._scratch_targets:
            size = wanted.size_for(self.size, shrink)
            self._scratch_targets[key] = Target(
                self._device, size, dtypes=wanted.dtypes, depth=wanted.depth, samples=wanted.samples
            )
            if self.store_anew:
                self._scratch_targets[key].change_storage(self.store_anew)
        return self._scratch_targets[key]

    def change_storage(self, store_anew: StoreAnew) -> None:
        """Of its 8-bit textures, and of those of its scratch targets from now on, so that copies need no conversion."""
        self.store_anew = store_anew
        self._device.finish_before_reading()
        for texture in self.textures:
            if texture.dtype == "f1":
                store_anew(texture, texture.read())
        for target in self._scratch_targets.values():
            target.change_storage(store_anew)

    def scratch_with_margin(self, wanted: Scratch, margin: int = 0) -> "Target":
        """As `scratch`, but at least `margin` pixels larger on every side. More replaces it with a clear one."""
        old = self._scratch_targets.get((wanted, 1))
        if old and old.size[0] >= self.size[0] + 2 * margin:
            return old
        width, height = (side + 2 * margin for side in self.size)
        new = self._scratch_targets[wanted, 1] = Target(self._device, (width, height), dtypes=wanted.dtypes)
        if old:
            old.release()
        return new

    def with_depth(self) -> "Target":
        """The same textures, and a depth buffer. It is released with this one."""
        if self._with_depth is None:
            device = self._device
            depth = device.renderbuffer(self.size, depth=True)
            self._with_depth = copy.copy(self)
            self._with_depth.framebuffer = device.own(device.ctx.framebuffer(self.textures, depth))
            self._parts += depth, self._with_depth.framebuffer
        return self._with_depth

    @property
    def scissor(self) -> Area:
        """The part of it that a draw, a clear or a copy can change."""
        return self.framebuffer.scissor

    @contextmanager
    def confined(self, scissor: Area, *, viewport: Area | None = None) -> Iterator[None]:
        """Inside the block only `scissor` changes, and with a `viewport`, clip space is mapped onto that."""
        framebuffer = self.framebuffer
        outer_scissor = framebuffer.scissor
        framebuffer.scissor = scissor
        if viewport:
            framebuffer.viewport = viewport
        try:
            yield
        finally:
            framebuffer.scissor = outer_scissor
            if viewport:
                framebuffer.viewport = (0, 0, *self.size)

    def read_into(self, out: Array) -> None:
        """Its pixels, with straight alpha. `out` may have only three channels, and any strides."""
        is_direct = out.shape[2] == 4 and out.flags.c_contiguous
        pixels = unpremultiply(self.read_premultiplied(out if is_direct else None))
        if pixels is not out:
            for channel in range(out.shape[2]):  # five times as fast as one copy, whose inner loop would be a pixel
                out[..., channel] = pixels[..., channel]

    def read_premultiplied(self, out: Array | None = None) -> Array:
        """Its pixels as they are. `out` must be contiguous."""
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8) if out is None else out
        with self._device.drawing_to(self.framebuffer):
            self._device.finish_before_reading()
            self.framebuffer.read_into(pixels, components=4)
        return pixels

    def read_floats(self, attachment: int = 0, area: Area | None = None) -> Array:
        """The values of a float texture, as they are."""
        area = area or (0, 0, *self.size)
        values = np.empty((area[3], area[2], 4), np.float32)
        with self._device.drawing_to(self.framebuffer):
            self._device.finish_before_reading()
            self.framebuffer.read_into(values, area, components=4, attachment=attachment, dtype="f4")
        return values

    def write_floats(self, values: Array) -> None:
        self._device.finish_before_reading()
        self.texture.write(values)

    def release(self) -> None:
        for target in self._scratch_targets.values():
            target.release()
        self._device.release(*reversed(self._parts))
