"""Lighting: all lights are summed into a light map, by which the scene is then multiplied.

A call that leaves a backdrop unlit has a second row, at the depth where the lit part begins. There the scene is copied
and its alpha erased, so that afterwards alpha says how much of the copy still shows.
"""

from dataclasses import dataclass

import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.key import Kind, layer_mode_of
from renderer.drawlist.rows import ID_MASK, MULTIPLY, RAW_ROW, SCREEN
from renderer.gpu.device import GL_CLIP_DISTANCES, Blend
from renderer.gpu.program import Unit
from renderer.gpu.target import Target
from renderer.lights.bodies import mask_bodies, spark_bodies
from renderer.lights.gathering import SHINING, Lights
from renderer.lights.shadows import map_size, pages, shading_pairs
from renderer.passes.job import Area, Job, Probe, Step, Tools
from renderer.passes.models import StageCall

_LEVEL = 128 / 255, 128 / 255, 0, 1  # the normal of a flat surface
Rows = tuple[int, int]  # the first in the stream, and how many pairs


@dataclass(slots=True)
class LightingCall:
    ambient: tuple[float, ...]
    bleed: float  # in screen pixels
    depths: tuple[float, float]  # it lights what is above the first, up to the second
    area: Area  # its clip, or the screen
    first_batch: int | None = None  # of those that it lights, once the backdrop has been passed

    @property
    def over_backdrop(self) -> bool:
        return self.depths[0] > -np.inf


class LightingPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step:
        call: LightingCall = job.subjects[int(rows["word"][0]) & ID_MASK]
        if call.over_backdrop and call.first_batch is None:
            call.first_batch = len(job.steps)
            return self._keep_backdrop()
        tools, device, target = self._tools, self._tools.device, self._tools.target
        plain, shaded, defines = self._lights(job.lights or Lights(), call.bleed)
        bodies = self._claim(np.concatenate([np.empty(0, SHINING), *self._glowing(job)]))
        light_map, scratch = tools.spare("light", ("f2",)), tools.spare("scratch")
        backdrop = tools.spare("backdrop") if call.over_backdrop else None
        shadow_map = target.spare("shadows", size=map_size(target.size)) if shaded else None
        surfaces = (
            _surfaces(job, call.first_batch or 0)
            if tools.atlas.normal_maps and (plain[1] or shaded or bodies[1])
            else []
        )
        normals = tools.spare("normals") if surfaces else None
        defines += ("bumped",) if normals else ()

        def shine(lights: Rows, blend: Blend, *more: str) -> None:
            if lights[1]:
                light_map.framebuffer.use()
                tools.begin(blend, "light.vert", "light.frag", *defines, *more).draw_row_pairs(tools.stream, *lights)

        def draw() -> None:
            if tools.probe:
                return
            if normals:
                self._draw_normals(surfaces, normals)
            device.clear(light_map.framebuffer, (0, 0, 0, 0) if bodies[1] else (*call.ambient, 0))
            if bodies[1]:
                # The brightest counts, so the pieces of one pool light as one body.
                shine(bodies, Blend.GREATEST, "glowing_body")
                ambient = tools.begin(Blend.SUM_AND_GREATEST, "present.vert", "fill.frag")
                ambient.set("fill", (*call.ambient, 0))
                ambient.draw()
            shine(plain, Blend.SUM_AND_GREATEST)
            if shadow_map:
                for lights, shadows in shaded:
                    self._draw_shadows(shadows, shadow_map)
                    shine(lights, Blend.SUM_AND_GREATEST, "shadowed")
            tools.copy_scene(scratch)
            light_map.textures[0].use(Unit.FIELD)
            if backdrop:
                backdrop.textures[0].use(Unit.FIELD_TINT)
            tools.begin(Blend.REPLACE, "present.vert", "lit.frag", *(("over_backdrop",) if backdrop else ())).draw()

        return draw

    def _keep_backdrop(self) -> Step:
        tools, backdrop = self._tools, self._tools.spare("backdrop")

        def draw() -> None:
            if not tools.probe:
                backdrop.framebuffer.scissor = tools.bound.scissor  # another lighting call may be clipped to the rest
                tools.copy_scene(backdrop)
                tools.begin(Blend.ERASE_ALPHA, "present.vert", "fill.frag").draw()

        return draw

    def _lights(self, gathered: Lights, bleed: float) -> tuple[Rows, list[tuple[Rows, Rows]], tuple[str, ...]]:
        """Those that nothing shades; each page of the rest with its shadows; and the defines that they need."""
        size = self._tools.target.size
        lights, shining = gathered.in_sight()
        casting, plain, shaded = np.flatnonzero(lights["shadows"]), np.ones(len(lights), bool), []
        if len(casting) and gathered.occluders:
            edges = gathered.edges(lights[casting])
            light, edge = shading_pairs(lights[casting], edges)
            plain[casting[light]] = False
            for page in pages(shining, lights["softness"], edges, (casting[light], edge), map_size(size), bleed):
                shaded.append((self._claim(page.lights), self._claim(page.shadows)))
        return self._claim(shining[plain]), shaded, ("cones",) if (lights["spread"] < np.pi).any() else ()

    def _glowing(self, job: Job) -> list[Array]:
        """The light of the world's sparks, and of its liquids that have an `emission`."""
        space, bodies = job.world, []
        for batch in job.batches:
            rows, look = job.rows[batch.start : batch.stop], job.looks.get(batch.material)
            if batch.kind is Kind.SPARK:
                found = spark_bodies(rows[rows["word"] & SCREEN == 0])
            elif batch.kind is Kind.MASK and look and look.length("emission") and not batch.flags & SCREEN:
                found = mask_bodies(
                    rows, space.origin, np.resize(look.value("emission"), 3), look.length("emission_reach")
                )
            else:
                continue
            area = job.clips[batch.clip - 1][2] if batch.clip else (0, 0, *self._tools.target.size)
            bodies.append(found.shining(space.to_screen(space.origin), space.turn, area))
        return bodies

    def _claim(self, items: Array) -> Rows:
        first, rows = self._tools.stream.claim(2 * len(items))
        rows[:] = items.view(RAW_ROW)
        return first, len(items)

    def _draw_normals(self, surfaces: list[Step], normals: Target) -> None:
        tools = self._tools
        tools.device.clear(normals.framebuffer, _LEVEL)
        home, tools.bound, tools.probe = tools.bound, normals.framebuffer, Probe.NORMALS
        try:
            for step in surfaces:
                step()
        finally:
            tools.bound, tools.probe = home, None
        normals.textures[0].use(Unit.FIELD)

    def _draw_shadows(self, shadows: Rows, shadow_map: Target) -> None:
        tools = self._tools
        tools.device.clear(shadow_map.framebuffer)
        with tools.device.enabled(*GL_CLIP_DISTANCES):
            tools.begin(Blend.SUM_AND_GREATEST, "shadow.vert", "shadow.frag").draw_row_pairs(tools.stream, *shadows)
        shadow_map.textures[0].use(Unit.FIELD_TINT)


def _surfaces(job: Job, first_batch: int) -> list[Step]:
    """The steps that draw what has a surface to be lit. A liquid is taken to be clear."""

    def has_surface(batch: Batch) -> bool:
        if batch.kind is Kind.VIEW:
            return isinstance(job.subjects[batch.flags & ID_MASK], StageCall)
        return batch.kind <= Kind.SPRITE and not (batch.flags & MULTIPLY or layer_mode_of(batch.material))

    pairs = zip(job.batches[first_batch:], job.steps[first_batch:], strict=False)
    return [step for batch, step in pairs if step and has_surface(batch)]
