"""The editors' blend modes that GL cannot do by itself. A shader does them, from a copy of the scene."""

from renderer.base import checks
from renderer.base.blend_modes import LAYER_MODES
from renderer.drawlist.key import layer_mode_material, layer_mode_of
from renderer.drawlist.rows import BLEND_FLAGS
from renderer.engine.draw_context import TEMPORARY, DrawContext
from renderer.engine.recorder import Recorder
from renderer.gpu.program import Textures


class LayerMode:
    """The blend mode of one batch. Most have none, and then this does nothing. Make it while preparing."""

    def __init__(self, context: DrawContext, material: int) -> None:
        self._context = context
        self._mode = layer_mode_of(material)
        self._copy = context.scratch(TEMPORARY) if self._mode else None

    def begin(self) -> tuple[tuple[str, ...], Textures]:
        """Copy the scene, and return the defines and the textures that sprite.frag then needs."""
        context = self._context
        if not self._mode or not self._copy or context.probe:
            return (), {}
        function = "rn_" + self._mode.replace("-", "_")
        return (f"rn_mode {function}",), {"rn_scene": context.copy(context.picture, self._copy)}


def layer_blend(recorder: Recorder, blend: str) -> tuple[int, int]:
    """The flags and the material number for a layer's `blend`, which may be any mode."""
    if checks.choice("blend", blend, [*BLEND_FLAGS, *LAYER_MODES]) in LAYER_MODES:
        return recorder.space.flag, layer_mode_material(blend)
    return recorder.flags(blend), 0
