"""Lighting: all lights are summed into a light map, by which the scene is then multiplied."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from renderer.base.area import Area, is_empty, overlap
from renderer.base.checks import Array
from renderer.drawlist.batches import Batch
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import TEMPORARY, WHOLE_TARGET
from renderer.engine.frame_data import FrameData
from renderer.features.lights.backdrop import LIGHTING, BackdropCommand, UnlitPart
from renderer.features.lights.frame_lights import GPU_LIGHT, FrameLights, glowing_bodies
from renderer.features.lights.inputs import LitCalls
from renderer.features.lights.shadows import pages, shading_pairs
from renderer.gpu.program import Shaders
from renderer.gpu.render_state import REPLACE, SUM, Blend, RenderState
from renderer.gpu.target import Scratch, Target

_LIGHTS = Shaders("lights/light.vert", "lights/light.frag")
_SHADOWS = Shaders("lights/shadow.vert", "lights/shadow.frag")
_LIT = Shaders(WHOLE_TARGET, "lights/lit.frag")

_LIGHT_MAP = Scratch(dtypes=("f2",))
_SHADOW_MAP = Scratch(least_side=8)

_BRIGHTEST = RenderState(Blend.GREATEST)
_SUM_WITHIN_CELLS = RenderState(Blend.SUM_AND_GREATEST, clip_distances=True)


class _Items(NamedTuple):
    """Lights or shadows in the stream. Each takes two rows."""

    first_row: int
    length: int


class _ShadedPage(NamedTuple):
    """As many lights as the shadow map has room for, and their shadows."""

    lights: _Items
    shadows: _Items


class _LightsInSight(NamedTuple):
    """A frame's lights in the stream, grouped by how they are drawn."""

    bodies: _Items  # the glow of other calls
    plain: _Items  # those that nothing shades
    shaded: list[_ShadedPage]
    has_cones: bool


class LightingPass(Pass["LightingCommand"]):
    """Sums the frame's lights into a light map, and multiplies the scene by it."""

    def prepare(self, frame: FrameData, batch: Batch, call: "LightingCommand") -> Step:
        """Put the lights in sight and their shadows in the stream, and return what draws and applies them."""
        context = self.context
        lights = self._add_lights(frame, call.bleed)
        light_map = context.scratch(_LIGHT_MAP)
        temporary = context.scratch(TEMPORARY)
        shadow_map = context.scratch(_SHADOW_MAP) if lights.shaded else None
        has_lights = lights.bodies.length or lights.plain.length or lights.shaded
        relief = bool(call.uses_normals and context.atlas.normal_maps and has_lights)
        lit = LitCalls(context, frame, call.backdrop, call.area, relief=relief)

        shaders = _LIGHTS.defining("cones") if lights.has_cones else _LIGHTS
        textures = {}
        if lit.normals:
            shaders = shaders.defining("bumped")
            textures["normals"] = lit.normals.target.texture
        if shadow_map:
            textures["shadows"] = shadow_map.texture

        def draw_lights(items: _Items, state: RenderState, *defines: str) -> None:
            if items.length:
                program = context.begin(shaders.defining(*defines), state, to=light_map, textures=textures)
                program.draw_row_pairs(context.stream, *items)

        def draw() -> None:
            if lit.finish_normals:
                lit.finish_normals()
            context.clear(light_map)
            # The brightest counts, so that the pieces of one pool light as one body.
            draw_lights(lights.bodies, _BRIGHTEST, "glowing_body")
            draw_lights(lights.plain, SUM)
            if shadow_map:
                for page in lights.shaded:
                    context.clear(shadow_map)
                    shadows = context.begin(_SHADOWS, _SUM_WITHIN_CELLS, to=shadow_map)
                    shadows.draw_row_pairs(context.stream, *page.shadows)
                    draw_lights(page.lights, SUM, "shadowed")
            self._multiply_scene(light_map, call.ambient, lit.unlit, temporary)

        return draw

    def _add_lights(self, frame: FrameData, bleed: float) -> _LightsInSight:
        gathered = frame.gathered(FrameLights)
        lights, gpu_lights = gathered.in_sight()
        casting = np.flatnonzero(lights["shadows"])
        is_plain = np.ones(len(lights), bool)
        shaded = []
        if len(casting) and gathered.occluders:
            edges = gathered.edges(lights[casting])
            light, edge = shading_pairs(lights[casting], edges)
            is_plain[casting[light]] = False
            map_size = _SHADOW_MAP.size_for(self.context.picture.size)
            for page in pages(gpu_lights, lights["softness"], edges, (casting[light], edge), map_size, bleed):
                shaded.append(_ShadedPage(self._add(page.lights), self._add(page.shadows)))
        bodies = []
        for batch, call in zip(frame.batches, frame.calls, strict=True):
            glow = call.glow(frame, batch)
            if glow:
                bodies.append(glowing_bodies(glow, frame.world, frame.area_of(batch)))
        return _LightsInSight(
            bodies=self._add(np.concatenate([np.empty(0, GPU_LIGHT), *bodies])),
            plain=self._add(gpu_lights[is_plain]),
            shaded=shaded,
            has_cones=bool((lights["spread"] < np.pi).any()),
        )

    def _add(self, items: Array) -> _Items:
        return _Items(self.context.stream.append(items), len(items))

    def _multiply_scene(
        self, light_map: Target, ambient: tuple[float, ...], unlit: UnlitPart | None, temporary: Target
    ) -> None:
        context = self.context
        defines, textures = unlit.finish() if unlit else ((), {})
        textures = {**textures, "scene_copy": context.copy(context.picture, temporary), "light_map": light_map.texture}
        program = context.begin(_LIT.defining(*defines), REPLACE, textures=textures)
        program.set("ambient", ambient)
        program.draw()


@dataclass(slots=True, kw_only=True)
class LightingCommand(Command):
    """One `Frame.lighting` call. It lights what is above the depth `bottom`, up to `top`."""

    kind = LIGHTING
    drawn_by = LightingPass
    paints = False

    ambient: tuple[float, float, float]
    bleed: float  # in screen pixels
    uses_normals: bool
    bottom: float
    top: float
    area: Area  # its clip, or the screen
    backdrop: BackdropCommand | None = None

    def overlaps(self, other: "LightingCommand") -> bool:
        """Whether the two would light the same things."""
        share_depths = max(self.bottom, other.bottom) < min(self.top, other.top)
        return share_depths and not is_empty(overlap(self.area, other.area))
