"""Textures to draw into. Their first row is the top of the picture, as in numpy and Pillow."""

from time import perf_counter
from typing import Any

import moderngl
import numpy as np
from PIL import Image, ImageChops

from renderer.checks import Array
from renderer.gpu.device import Device, Releasable


class Target:
    def __init__(
        self,
        device: Device,
        size: tuple[int, int],
        dtypes: tuple[str, ...] = ("f1",),
        depth: bool = False,
        samples: int = 0,
    ) -> None:
        """It has one RGBA texture for each of `dtypes`. With `samples`, it can only be drawn to and copied from."""
        self._device, ctx = device, device.ctx
        self.size = size
        self.textures = [] if samples else [device.texture(size, dtype=dtype, smooth=dtype == "f1") for dtype in dtypes]
        colors: list[Any] = [*self.textures] or [device.own(ctx.renderbuffer(size, samples=samples))]
        depths = [device.own(ctx.depth_renderbuffer(size, samples=samples))] if depth else []
        self.framebuffer = device.own(ctx.framebuffer(colors, *depths))
        self._parts: list[Releasable] = [*colors, *depths, self.framebuffer]
        self._spares: dict[str, Target] = {}
        self._with_depth: moderngl.Framebuffer | None = None
        with device.drawing_to(self.framebuffer):
            self.framebuffer.clear()

    def spare(
        self, name: str, dtypes: tuple[str, ...] = ("f1",), *, depth: bool = False, samples: int = 0,
        size: tuple[int, int] | None = None,
    ) -> "Target":  # fmt: skip
        """Another target, by default as large, that is made at its first use and released with this one."""
        if name not in self._spares:
            self._spares[name] = Target(self._device, size or self.size, dtypes, depth, samples)
        return self._spares[name]

    def with_depth(self) -> moderngl.Framebuffer:
        """The same textures, and a depth buffer."""
        if self._with_depth is None:
            device = self._device
            depth = device.own(device.ctx.depth_renderbuffer(self.size))
            self._with_depth = device.own(device.ctx.framebuffer(self.textures, depth))
            self._parts += depth, self._with_depth
        return self._with_depth

    def copy_to(self, other: "Target") -> None:
        """Leaves the other bound."""
        other.framebuffer.use()  # the bound framebuffer's scissor would clip the copy
        began = perf_counter()
        self._device.ctx.copy_framebuffer(other.framebuffer, self.framebuffer)
        self._device.draw_seconds += perf_counter() - began

    def read(self) -> Array:
        """Straight-alpha pixels. Alpha first rises to the largest channel, or added light would be lost."""
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        with self._device.drawing_to(self.framebuffer):
            self.framebuffer.read_into(pixels, components=4)
        if pixels.view("<u4").min() >= 0xFF000000:
            return pixels
        red, green, blue, alpha = Image.fromarray(pixels).split()
        alpha = ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))
        return np.array(Image.merge("RGBa", (red, green, blue, alpha)).convert("RGBA"))

    def release(self) -> None:
        for spare in self._spares.values():
            spare.release()
        self._device.release(*reversed(self._parts))
