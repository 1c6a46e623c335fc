"""Liquids: a batch's masks are summed into a field, which the liquid's shader then composites with the scene."""

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import SCREEN
from renderer.engine.call import Glow, Pass, Step
from renderer.engine.draw_context import Probe
from renderer.engine.frame_data import FrameData
from renderer.engine.quads import QuadRows
from renderer.features.effects.blurs import reads_blurs
from renderer.features.liquids.composite import Composite, field_margin
from renderer.features.liquids.extras import BatchExtras, MaskExtras
from renderer.features.liquids.field import WET
from renderer.features.liquids.glow import glow_of_masks
from renderer.features.liquids.mask_draws import MaskDraws
from renderer.features.liquids.regions import any_on_screen, cover, flush_edges, screen_boxes
from renderer.features.liquids.shore import SHORE_RANGE
from renderer.gpu.shader_file import ShaderInstance


def sight_of(liquid: ShaderInstance) -> float:
    """How far around a pixel, in world units, masks can change what the liquid draws there."""
    return max(liquid.reach, SHORE_RANGE * liquid.compiled.reads_shore)


class LiquidPass(Pass["MaskRows"]):
    """Draws a batch of masks, which share a liquid and a depth."""

    def prepare(self, frame: FrameData, batch: Batch, call: "MaskRows") -> Step | None:
        """Find the regions of the screen that the masks touch, and return what runs the liquid in those."""
        context = self.context
        liquid = frame.shaders[batch.material]
        extras = frame.gathered(MaskExtras).of(frame, batch)
        space = frame.space_of(batch.flags)
        zoom = space.projection.zoom
        margin = field_margin(context, sight_of(liquid) * zoom)
        grow = liquid.reach * zoom if "around" in liquid.compiled.functions else 0.0
        rows = _wet_rows(frame.rows_of(batch), extras, least=0, grow=0.5)
        regions = cover(screen_boxes(rows, space.origin, space.projection, grow=grow, margin=margin))
        if not len(regions) or (margin and not any_on_screen(regions, space.projection.size)):
            return None
        masks = MaskDraws(context, frame, batch, extras)
        composite = Composite(context, liquid, regions, zoom=zoom, margin=margin, is_moving=extras.is_moving)
        uniforms: dict[str, object] = {"rn_on_screen": bool(batch.flags & SCREEN)}
        if margin:
            uniforms["rn_flush_edges"] = flush_edges(frame.rows_of(batch), space.origin, space.projection, margin)

        def draw() -> None:
            probe = context.probe
            if probe is None:
                composite.fill_field(masks.draw)
                composite.finish(frame.time, uniforms)
            elif probe in (Probe.INK, Probe.COUNT):
                masks.draw(context.output)
            else:
                with context.probing(None, context.output):
                    composite.fill_field(masks.draw)
                if probe is Probe.NORMALS:
                    composite.hide_relief(uniforms)
                else:
                    composite.show_inputs(uniforms)

        return draw


class MaskRows(QuadRows):
    """What the engine asks about the rows that are masks."""

    kind = Kind("mask", Rank.COMPOSITES, by_depth=True)
    drawn_by = LiquidPass
    reads_scene = True
    has_surface = True
    shows_inputs = True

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
        rows = _wet_rows(frame.rows_of(batch), frame.gathered(MaskExtras).of(frame, batch), least=WET, grow=0)
        emission = np.resize(liquid.value("emission"), 3)
        return glow_of_masks(rows, frame.world.origin, emission, liquid.length("emission_reach")) if len(rows) else None


def _wet_rows(rows: Array, extras: BatchExtras, *, least: float, grow: float) -> Array:
    """The masks' rows, with each field's replaced by some for its wet parts."""
    if not extras.fields:
        return rows
    parts = [field.rows(rows[place], least=least, grow=grow) for place, field in extras.fields.items()]
    return np.concatenate([np.delete(rows, list(extras.fields)), *parts])
