"""Liquids: a batch's masks are summed into a field, which the liquid's shader then composites with the scene."""

import numpy as np

from renderer.base.arrays import runs
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import OWN_TEXTURE, SCREEN
from renderer.engine.call import Glow, Pass, Step
from renderer.engine.draw_context import PaintShaders, Probe, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.engine.quads import QuadRows
from renderer.features.effects.blurs import reads_blurs
from renderer.features.liquids.composite import Composite, field_margin
from renderer.features.liquids.glow import glow_of_masks
from renderer.features.liquids.regions import any_on_screen, cover, screen_boxes
from renderer.gpu.render_state import SUM
from renderer.gpu.target import Target

_MASK_SHADERS = PaintShaders("liquids/mask.vert", "liquids/mask.frag")


class LiquidPass(Pass["MaskRows"]):
    """Draws a batch of masks, which share a liquid and a depth."""

    def prepare(self, frame: FrameData, batch: Batch, call: "MaskRows") -> Step | None:
        """Find the regions of the screen that the masks touch, and return what runs the liquid in those."""
        context = self.context
        liquid = frame.shaders[batch.material]
        rows = frame.rows_of(batch)
        space = frame.space_of(batch.flags)
        zoom = space.projection.zoom
        reach = liquid.reach * zoom
        margin = field_margin(context, reach)
        grow = reach if "around" in liquid.compiled.functions else 0.0
        boxes = screen_boxes(rows, space.origin, space.projection, grow=grow, margin=margin)
        regions = cover(boxes)
        if not len(regions) or (margin and not any_on_screen(regions, space.projection.size)):
            return None
        composite = Composite(context, liquid, regions, zoom=zoom, margin=margin)
        # All masks of one depth must meet in one field, so a change of texture ends only a draw, and not the batch.
        draws = runs(context.atlas.textures_of(rows["word"])) if batch.flags & OWN_TEXTURE else [(0, len(rows), 0)]

        uniforms = {"rn_on_screen": bool(batch.flags & SCREEN)}

        def draw_masks(target: Target) -> None:
            for offset, count, texture in draws:
                program = context.begin_painting(
                    _MASK_SHADERS, SUM, *sampling_of(batch.flags), to=target, textures=context.atlas.samplers(texture)
                )
                program.set("target_size", target.size)
                program.draw_rows(context.stream, frame.first_row_of(batch) + offset, count)

        def draw() -> None:
            if context.probe in (Probe.INK, Probe.COUNT):
                draw_masks(context.output)
            elif context.probe is Probe.NORMALS:
                with context.probing(None, context.output):
                    composite.fill_field(draw_masks)
                composite.hide_relief(uniforms)
            else:
                composite.fill_field(draw_masks)
                composite.finish(frame.time, uniforms)

        return draw


class MaskRows(QuadRows):
    """What the engine asks about the rows that are masks."""

    kind = Kind("mask", Rank.COMPOSITES, by_depth=True)
    drawn_by = LiquidPass
    reads_scene = True
    has_surface = True

    def updates_lighting_inputs(self, frame: FrameData, batch: Batch) -> bool:
        """It can if the shader may be called again, and writes every pixel from what `scene` gave it."""
        liquid = frame.shaders[batch.material]
        program = liquid.compiled
        return not (liquid.is_shadertoy or program.discards or program.has_global_variables or reads_blurs(liquid))

    def glow(self, frame: FrameData, batch: Batch) -> Glow | None:
        """The light of the batch's masks, if they are in the world and their liquid has an `emission`."""
        liquid = frame.shaders[batch.material]
        if batch.flags & SCREEN or not liquid.length("emission"):
            return None
        emission = np.resize(liquid.value("emission"), 3)
        return glow_of_masks(frame.rows_of(batch), frame.world.origin, emission, liquid.length("emission_reach"))
