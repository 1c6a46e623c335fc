"""What one eye of a view draws, and the drawing of it."""

import cmath
import math
from typing import NamedTuple

from renderer.base.area import overlap
from renderer.engine.draw_context import DrawContext, PaintShaders
from renderer.features.models.planning import ModelDraw
from renderer.features.models.render import ModelPass, finish_draw
from renderer.features.worlds.pieces import PieceRun
from renderer.gpu.program import Program, Shaders, Textures
from renderer.gpu.render_state import Blend, DepthTest, RenderState
from renderer.gpu.target import Target
from renderer.sectors.eye_view import EyeView
from renderer.sectors.plan import TURN, Z_PER_UNIT

_SURFACES = Shaders("worlds/surface.vert", "worlds/surface.frag")
_COPY_BEHIND = Shaders("worlds/surface.vert", "engine/copy.frag", ("holes",))
_MODELS = PaintShaders("worlds/model.vert", "worlds/model.frag")
_SOLID = RenderState(Blend.OVER, DepthTest.ALWAYS, clip_distances=True)
_WITH_HOLES = RenderState(Blend.OVER, DepthTest.NEARER, depth_write=False, clip_distances=True)
_COPYING = _WITH_HOLES._replace(blend=Blend.REPLACE)


class EyeDraws(NamedTuple):
    """One eye's draws, in order, with what their shaders read."""

    solid: PieceRun
    solid_models: list[ModelDraw]
    far_to_near: list[PieceRun | list[ModelDraw]]  # masked walls, sprites, and what is translucent in models
    box: tuple[int, int, int, int]  # around all that it sees: left, top, right, bottom
    textures: Textures
    uniforms: dict[str, object]


class EyePainter:
    """Draws eyes on a view's `target`, in the variant of surface.frag that `defines` choose."""

    def __init__(
        self, context: DrawContext, defines: list[str], stored: Textures, *, target: Target, behind: Target
    ) -> None:
        self._context = context
        self._surfaces = _SURFACES.defining(*defines)
        self._model_defines = [define for define in defines if define in ("fogged", "before_pools")]
        self._is_opaque_only = "before_pools" in defines
        self._stored = {**stored, "behind": behind.texture, "source": target.texture}
        self._target = target
        self._behind = behind

    def draw(self, eye: EyeDraws) -> None:
        """Draw all that one eye sees."""
        context = self._context
        textures = {**self._stored, **eye.textures}
        has_uniforms: set[Program] = set()

        def set_uniforms(program: Program) -> None:
            if program not in has_uniforms:
                program.update(**eye.uniforms)
                has_uniforms.add(program)

        def draw_rows(shaders: Shaders, state: RenderState, to: Target, first_row: int, count: int) -> None:
            program = context.begin(shaders, state, to=to, textures=textures)
            set_uniforms(program)
            program.draw_rows(context.stream, first_row, count)

        def draw_models(draws: list[ModelDraw]) -> None:
            model_pass = context.shared(ModelPass)
            left, top, right, bottom = eye.box
            area = overlap((left, top, right - left, bottom - top), target.scissor)
            with context.probing(None, context.output), target.confined(area):  # a probe sees the finished view
                for draw in draws:
                    program = model_pass.begin_draw(
                        draw, _MODELS, textures, *self._model_defines, to=target, multisampled=False
                    )
                    set_uniforms(program)
                    finish_draw(draw, program)

        target = self._target
        draw_rows(self._surfaces, _SOLID, target, eye.solid.first_row, eye.solid.rows)
        if eye.solid_models:
            draw_models(eye.solid_models)
        for run in eye.far_to_near:
            if isinstance(run, PieceRun):
                if run.reads_behind and not self._is_opaque_only:
                    draw_rows(_COPY_BEHIND, _COPYING, self._behind, run.first_row, 1)
                draw_rows(self._surfaces.defining("holes"), _WITH_HOLES, target, run.first_row, run.rows)
            elif not self._is_opaque_only:
                draw_models(run)


def surface_uniforms(eye_view: EyeView, sky_bits: int) -> dict[str, object]:
    """An eye, as surface.vert and surface.frag take it."""
    eye = eye_view.eye
    place = eye.position.real, eye.position.imag, eye.z / Z_PER_UNIT
    return {
        "eye": tuple(each // 1 for each in place),
        "eye_fraction": tuple(each % 1 for each in place),
        "axes": eye.axes,
        "lens": (eye.size[0] / 2, eye.horizon, eye.focal),
        "width": eye.size[0],
        "sky_bits": sky_bits,
        "handedness": -1 if eye.mirrored else 1,
        "bearing": round(cmath.phase(eye.forward) * TURN / math.tau, 4) % TURN,
    }


def model_uniforms(eye_view: EyeView, *, steps: int, target_size: tuple[int, int]) -> dict[str, object]:
    """What model.vert and model.frag need besides."""
    eye = eye_view.eye
    mirror = 0.0, 0.0, 1.0
    if wall := eye_view.mirror:
        inward = 1j * (wall.stop - wall.start) / abs(wall.stop - wall.start)
        mirror = inward.real, inward.imag, ((eye.position - wall.start) * inward.conjugate()).real
    return {
        "mirror": mirror,
        "steps": steps,
        "target_size": target_size,
        "point_size": max(round(eye.size[1] / 180), 2),
    }
