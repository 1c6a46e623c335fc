"""Blurred copies of the scene, for shaders that include scene_blurred.glsl or scene_glow.glsl.

The scene is shrunk until the blur is a few texels wide, so that a wide blur costs less than a narrow one.
"""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.engine.draw_context import WHOLE_TARGET, DrawContext
from renderer.gpu.program import Shaders
from renderer.gpu.render_state import OVER, REPLACE
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Scratch, Target

_LEAST_TEXELS = 1.5  # of deviation; with fewer, enlarging the result would show its grid
_TAPS = 4  # on each side, at most. Each lies between two texels, and so reads both
_FAINTEST_TAP = 1 / 512  # one that could add less than half a level is left out
_MOST_SHRINK = 256
_CORE = 0.25  # a glow is two blurs in equal parts, and the inner is this share of the outer


_SHRINK = Shaders(WHOLE_TARGET, "effects/shrink.frag")
_GAUSSIAN = Shaders(WHOLE_TARGET, "effects/gaussian.frag")
_HALO = Shaders(WHOLE_TARGET, "effects/halo.frag")

# One shader may read all three blurs, so each has its own targets.
_BLURRED_SCENE = Scratch()
_GLOW_CORE = Scratch()
_GLOW_HALO = Scratch()
_BLURRED_ACROSS = Scratch()


class _Shrunk(NamedTuple):
    """The scene, `factor` times smaller."""

    factor: int
    target: Target

    @property
    def pixel_uv(self) -> tuple[float, float]:
        """One screen pixel, in its texture coordinates."""
        width, height = self.target.size
        return 1 / (width * self.factor), 1 / (height * self.factor)


def reads_blurs(shader: ShaderInstance) -> bool:
    """Whether it reads any blurred copy of the scene."""
    uniforms = shader.compiled.program.uniforms
    return "rn_blurred" in uniforms or "rn_glow" in uniforms


class SceneBlurs:
    """The blurred copies of the scene that one shader reads. Most shaders read none, and then this does nothing.

    Make it while preparing. In the step, give the shader `uniforms` and the textures that `draw` returns.
    """

    def __init__(self, context: DrawContext, shader: ShaderInstance, zoom: float) -> None:
        self._context = context
        self._shader = shader
        self._blur: _Blur | None = None
        self._glow: tuple[_Blur, _Blur] | None = None
        self.uniforms: dict[str, object] = {}
        wanted = shader.compiled.program.uniforms
        if "rn_blurred" in wanted:
            self._blur = _Blur(context, _BLURRED_SCENE, shader.length("blur_radius") * zoom)
            self.uniforms["rn_blurred_uv"] = self._blur.result.pixel_uv
        if "rn_glow" in wanted:
            radius = shader.length("glow_radius") * zoom
            core = _Blur(context, _GLOW_CORE, radius * _CORE, least_factor=2)
            halo = _Blur(context, _GLOW_HALO, radius * math.sqrt(1 - _CORE**2), source=core.result)
            self._glow = core, halo
            self.uniforms["rn_glow_uv"] = core.result.pixel_uv

    def draw(self) -> dict[str, moderngl.Texture]:
        """Blur the scene as it is now. Returns the results, by the names of the shader's samplers."""
        textures = {}
        if self._blur:
            textures["rn_blurred"] = self._blur.draw()
        if self._glow:
            core, halo = self._glow
            textures["rn_glow"] = core.draw(threshold=self._shader.length("glow_threshold"))
            mix = self._context.begin(_HALO, OVER, to=core.result.target, textures={"source": halo.draw()})
            mix.set("shrink", halo.result.factor / core.result.factor)
            mix.draw()
        return textures


class _Blur:
    """A Gaussian whose standard deviation is `radius` screen pixels, of the scene or of another blur."""

    def __init__(
        self,
        context: DrawContext,
        scratch: Scratch,
        radius: float,
        *,
        source: _Shrunk | None = None,
        least_factor: int = 1,
    ) -> None:
        self._context = context
        self._is_of_scene = source is None
        source = source or _Shrunk(1, context.picture)
        enough = 2 ** int(math.log2(max(radius / _LEAST_TEXELS, 1)))
        final = max(min(max(enough, least_factor), _MOST_SHRINK), source.factor)
        self._chain = [source]
        while len(self._chain) == 1 or self._chain[-1].factor < final:
            factor = min(self._chain[-1].factor * 4, final)
            self._chain.append(_Shrunk(factor, context.scratch(scratch, shrink=factor)))
        self.result = self._chain[-1]
        self._across = context.scratch(_BLURRED_ACROSS, shrink=final)
        # Shrinking and enlarging again blur too.
        variance = (radius / final) ** 2 - (1 - 1 / final**2) / 4
        self._taps = _taps(math.sqrt(max(variance, 0)))

    def draw(self, threshold: float = 0) -> moderngl.Texture:
        """Blur the source, leaving out what is darker than `threshold`, and return the result."""
        context = self._context
        for larger, smaller in itertools.pairwise(self._chain):
            shaders = _SHRINK.defining(f"FACTOR {smaller.factor // larger.factor}")
            is_first = larger is self._chain[0]
            if threshold and is_first:
                shaders = shaders.defining("bright_only")
            source = context.picture if self._is_of_scene and is_first else larger.target
            shrink = context.begin(shaders, REPLACE, to=smaller.target, textures={"source": source.texture})
            shrink.set("threshold", threshold)
            shrink.draw()
        result = self.result.target
        across, down = (1 / side for side in result.size)
        shaders = _GAUSSIAN.defining(f"TAPS {len(self._taps) - 1}")
        for source, destination, along in (result, self._across, (across, 0)), (self._across, result, (0, down)):
            gaussian = context.begin(shaders, REPLACE, to=destination, textures={"source": source.texture})
            gaussian.update(texel=(across, down), along=along, taps=self._taps)
            gaussian.draw()
        return result.texture


@lru_cache(maxsize=64)
def _taps(deviation: float) -> list[tuple[float, float]]:
    """The offset and weight of the middle tap, and of those on one side."""
    weights = np.exp(-0.5 * (np.arange(2 * _TAPS + 1) / max(deviation, 0.01)) ** 2) + 1e-12
    while len(weights) > 3 and weights[-2:].sum() < _FAINTEST_TAP * (2 * weights.sum() - 1):
        weights = weights[:-2]
    weights /= 2 * weights.sum() - weights[0]
    pairs = weights[1::2] + weights[2::2]
    offsets = np.arange(1, len(weights), 2) + weights[2::2] / pairs
    return [(0.0, float(weights[0])), *zip(offsets.tolist(), pairs.tolist(), strict=True)]
