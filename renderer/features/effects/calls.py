"""The frame's method for effects."""

from renderer.base.color import Color, premultiplied
from renderer.base.errors import ArgumentError, brief
from renderer.engine.frame_calls import FrameCalls
from renderer.features.effects.render import EffectCommand
from renderer.resources.shaders import Liquid


class EffectCalls(FrameCalls):
    __slots__ = ()

    def effect(self, effect: Liquid, *, depth: float | None = None, tint: Color | None = None) -> None:
        """Apply an effect to all that is drawn at or below its depth, over the whole view.

        To apply one inside a shape, give it to `mask`.
        """
        recorder = self._recorder
        if not isinstance(effect, Liquid):
            raise ArgumentError(f"expected the effect that r.load_effect() returns, not {brief(effect)}")
        material = recorder.use_shader(effect, Liquid)
        command = EffectCommand(tint=(1, 1, 1, 1) if tint is None else premultiplied(tint, "tint"))
        recorder.add_command(command, recorder.depth(depth), material=material, flags=recorder.space.flag)
