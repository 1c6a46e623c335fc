"""Blurred copies of the scene, for shaders that include scene_blurred.glsl or scene_glow.glsl.

The scene is shrunk until the blur is a few texels wide, so that a wide blur costs less than a narrow one.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.target import Target
from renderer.gpu.user_program import Look
from renderer.passes.job import Tools

_LEAST_TEXELS = 1.5  # of deviation; with fewer, enlarging the result would show its grid
_TAPS = 4  # on each side, as in gaussian.frag. Each lies between two texels, and so reads both
_MOST_SHRINK = 256
_CORE = 0.25  # a glow is two blurs in equal parts, and the inner is this share of the outer


class _Level(NamedTuple):
    shrink: int
    picture: Target

    @property
    def pixel_uv(self) -> tuple[float, float]:
        return 1 / (self.picture.size[0] * self.shrink), 1 / (self.picture.size[1] * self.shrink)


class SceneBlurs:
    """Those that one shader reads. Make it while preparing. `draw` leaves them bound, in place of the atlas's table."""

    def __init__(self, tools: Tools, look: Look, zoom: float) -> None:
        self._tools, self._look = tools, look
        wanted = look.compiled.program.uniforms
        self._blur = _Blur(tools, "blurred", look.length("blur_radius") * zoom) if "rn_blurred" in wanted else None
        self._glow: tuple[_Blur, _Blur] | None = None
        if "rn_glow" in wanted:
            radius = look.length("glow_radius") * zoom
            core = _Blur(tools, "core", radius * _CORE, least_shrink=2)
            self._glow = core, _Blur(tools, "halo", radius * math.sqrt(1 - _CORE**2), core.result)

    def draw(self) -> None:
        tools = self._tools
        if self._blur:
            self._blur.draw()
        if self._glow:
            core, halo = self._glow
            core.draw(self._look.length("glow_threshold"))
            halo.draw()
            core.result.picture.framebuffer.use()
            halo.result.picture.textures[0].use(Unit.SCENE)
            mix = tools.begin(Blend.OVER, "present.vert", "halo.frag")
            mix.set("shrink", halo.result.shrink / core.result.shrink)
            mix.draw()
            core.result.picture.textures[0].use(Unit.GLOW)
        if self._blur:
            self._blur.result.picture.textures[0].use(Unit.BLURRED)

    def tell(self, program: Program) -> None:
        if self._blur:
            program.set("rn_blurred_uv", self._blur.result.pixel_uv)
        if self._glow:
            program.set("rn_glow_uv", self._glow[0].result.pixel_uv)


class _Blur:
    """A Gaussian whose standard deviation is `radius` screen pixels."""

    def __init__(
        self, tools: Tools, name: str, radius: float, source: _Level | None = None, least_shrink: int = 1
    ) -> None:
        self._tools, scene = tools, tools.target
        self._levels = [source or _Level(1, scene)]
        most = min(max(2 ** int(math.log2(max(radius / _LEAST_TEXELS, 1))), least_shrink), _MOST_SHRINK)
        while len(self._levels) == 1 or self._levels[-1].shrink < most:
            shrink = max(min(self._levels[-1].shrink * 4, most), self._levels[0].shrink)
            size = -(-scene.size[0] // shrink), -(-scene.size[1] // shrink)
            self._levels.append(_Level(shrink, scene.spare(f"{name} {shrink}", size=size)))
        self.result = shrink, picture = self._levels[-1]
        self._across = scene.spare(f"across {shrink}", size=picture.size)
        # Shrinking and enlarging again blur too.
        self._taps = _taps(math.sqrt(max((radius / shrink) ** 2 - (1 - 1 / shrink**2) / 4, 0)))

    def draw(self, threshold: float = 0) -> None:
        tools, picture = self._tools, self.result.picture
        for larger, smaller in zip(self._levels, self._levels[1:], strict=False):
            smaller.picture.framebuffer.use()
            larger.picture.textures[0].use(Unit.SCENE)
            defines = f"FACTOR {smaller.shrink // larger.shrink}", *(("bright_only",) if threshold else ())
            shrink = tools.begin(Blend.REPLACE, "present.vert", "shrink.frag", *defines)
            shrink.set("threshold", threshold)
            shrink.draw()
            threshold = 0
        gaussian = tools.begin(Blend.REPLACE, "present.vert", "gaussian.frag")
        for source, result, direction in (picture, self._across, (1, 0)), (self._across, picture, (0, 1)):
            result.framebuffer.use()
            source.textures[0].use(Unit.SCENE)
            gaussian.update(direction=direction, taps=self._taps)
            gaussian.draw()


@lru_cache(maxsize=64)
def _taps(deviation: float) -> list[tuple[float, float]]:
    """The offset and weight of the middle tap, and of those on one side."""
    weights = np.exp(-0.5 * (np.arange(2 * _TAPS + 1) / max(deviation, 0.01)) ** 2) + 1e-12
    weights /= 2 * weights.sum() - weights[0]
    pairs = weights[1::2] + weights[2::2]
    offsets = np.arange(1, 2 * _TAPS, 2) + weights[2::2] / pairs
    return [(0.0, float(weights[0])), *zip(offsets.tolist(), pairs.tolist(), strict=True)]
