"""llvmpipe's linear rasteriser, which copies upright images up to three times as fast as its general one.

It takes a quad only as two separate triangles, whose fragment shader is a plain `texture()` of a `sampler2D`, with no
flat varying. On Mesa 22 that texture and the target must also be stored as BGRA. So this keeps a BGRA copy of each
atlas page that it draws from, and changes the storage of pictures. A tint is left to the general path: on Mesa 22 a
uniform one is rounded differently, and a varying one draws the wrong picture.

The pixels are the same either way, but for rounding and for ties at the edge of a texel or a turned quad. So the path
is started only once enough has been drawn to repay its self-test. The environment variable RENDERER_LINEAR_PATH may be
"on", to start it at once, or "off". No other driver comes here.
"""

import ctypes
import os
import sys
from functools import cache

import moderngl
import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.gpu.atlas import Atlas, Place
from renderer.gpu.device import Device
from renderer.gpu.packer import PAGE
from renderer.gpu.program import SEPARATE_TRIANGLES, Program, Shaders, pipeline_source
from renderer.gpu.render_state import OVER
from renderer.gpu.target import Target

SETTING = "RENDERER_LINEAR_PATH"
LINEAR_DEFINES = "rn_linear_path", SEPARATE_TRIANGLES
LINEAR_FRAGMENT = "engine/linear_path.frag"
WHOLE_COPY = Shaders("engine/linear_whole.vert", LINEAR_FRAGMENT, LINEAR_DEFINES)
MOST_SCALE = 32  # beyond it, 16 bits of fraction might put a pixel in the wrong texel

_QUADS_BEFORE_STARTING = 5000
_MOST_TEXELS_COPIED = 8 * PAGE * PAGE
_GL_TEXTURE_2D = 0x0DE1
_GL_UNSIGNED_BYTE = 0x1401
_GL_RGBA = 0x1908
_GL_BGRA = 0x80E1


class LinearPath:
    """One renderer's."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._device = atlas.device
        setting = checks.choice(SETTING, os.environ.get(SETTING, "").lower() or "auto", ("auto", "on", "off"))
        self.why_off = ""
        if not self._device.ctx.info["GL_RENDERER"].startswith("llvmpipe") or sys.platform != "linux":
            self.why_off = "it is for llvmpipe on Linux"
        elif setting == "off":
            self.why_off = f"{SETTING} is off"
        self._quads_to_wait = 0 if setting == "on" else _QUADS_BEFORE_STARTING
        self.is_on = False
        self._copies: dict[tuple[int, int], moderngl.Texture] = {}  # by the atlas's texture and page
        self._old_copies: list[moderngl.Texture] = []

    def start(self) -> bool:
        """Wait no longer, and run the self-test if that has not been done. Returns whether the path is on."""
        if not self.is_on and not self.why_off:
            self.is_on = _draws_rightly(self._device)
            if self.is_on:
                self._atlas.copies = self
                self._device.flush = _opengl().glFlush  # which moderngl lacks
            else:
                self.why_off = "it failed its self-test"
        return self.is_on

    def count(self, quads: int, picture: Target) -> bool:
        """Note that so many quads are being prepared for a picture. Returns whether the path is on."""
        if not self.is_on:
            self._quads_to_wait -= quads
            if self._quads_to_wait > 0 or not self.start():
                return False
        if picture.store_anew is None:
            picture.change_storage(_store_as_bgra)
        return True

    def copy_of(self, texture: int, page: int) -> moderngl.Texture | None:
        """A page of the atlas to draw plain quads from, or None if too many have been copied. Ask while preparing."""
        if (texture, page) not in self._copies:
            width, height = self._atlas.page_size(texture)
            if width * height + sum(each.width * each.height for each in self._copies.values()) > _MOST_TEXELS_COPIED:
                return None
            pixels = self._atlas.read(Place(0, 0, width, height, page, texture))
            self._copies[texture, page] = self._device.texture((width, height))
            _store_as_bgra(self._copies[texture, page], pixels)
        return self._copies[texture, page]

    def write(self, place: Place, pixels: Array | moderngl.Buffer) -> None:
        """Follow a write to the atlas."""
        if copy := self._copies.get((place.texture, place.page)):
            copy.write(pixels, viewport=place[:4])

    def forget(self, texture: int) -> None:
        """The atlas has freed or replaced this texture. A step that has been prepared may still draw from a copy."""
        self._old_copies += [self._copies.pop(key) for key in list(self._copies) if key[0] == texture]

    def release_old_copies(self) -> None:
        """Call it before a frame is prepared."""
        while self._old_copies:
            self._device.release(self._old_copies.pop())


def is_whole_scale(scale: complex) -> bool:
    """Whether a turn and a zoom, as one complex factor, put each texel on a square of whole pixels."""
    return not scale.imag and 1 <= scale.real <= MOST_SCALE and scale.real % 1 == 0


@cache
def _opengl() -> ctypes.CDLL:
    return ctypes.CDLL("libGL.so.1")


def _store_as_bgra(texture: moderngl.Texture, pixels: Array | bytes) -> None:
    """Mesa stores a texture in the order that its first pixels are said to have, which moderngl cannot say."""
    texture.use(texture.ctx.default_texture_unit)
    _opengl().glTexImage2D(_GL_TEXTURE_2D, 0, _GL_RGBA, *texture.size, 0, _GL_BGRA, _GL_UNSIGNED_BYTE, None)
    texture.write(pixels)


def _draws_rightly(device: Device) -> bool:
    """Whether translucent texels, mirrored and doubled in size, blend as GL says that they should."""
    y, x, channel = np.indices((40, 40, 4))
    colors = (x * 37 + y * 101 + channel * 59 + x * y) % 256
    colors[..., :3] = colors[..., :3] * colors[..., 3:] // 255
    under = np.tile(colors, (2, 2, 1))
    over = colors[:, ::-1].repeat(2, axis=0).repeat(2, axis=1)
    expected = np.rint(over + under * (1 - over[..., 3:] / 255))

    source = device.texture((40, 40))
    _store_as_bgra(source, colors.astype(np.uint8))
    target = Target(device, (80, 80))
    _store_as_bgra(target.texture, under.astype(np.uint8))
    defines = (*LINEAR_DEFINES, "mirrored")
    program = Program(device, pipeline_source(WHOLE_COPY.vertex, defines), pipeline_source(LINEAR_FRAGMENT))
    with device.drawing_to(target.framebuffer):
        device.apply(OVER, target.framebuffer)
        program.use_textures({"rn_source": source})
        program.draw_quad()
    drawn = target.read_premultiplied()
    program.release()
    target.release()
    device.release(source)
    return bool(np.abs(drawn - expected).max() <= 1)
