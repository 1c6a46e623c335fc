"""The frame's method for effects."""

from renderer.base.color import Color, premultiplied
from renderer.base.errors import ArgumentError, brief
from renderer.engine.frame_calls import FrameCalls
from renderer.features.effects.render import EffectCommand
from renderer.resources.shaders import Liquid


class EffectCalls(FrameCalls):
    """The part of `Frame` that applies effects."""

    __slots__ = ()

    def effect(self, effect: Liquid, *, depth: float | None = None, tint: Color | None = None) -> None:
        """Apply an effect, such as bloom or blur, to all that is drawn at or below `depth`, over the whole view.

        Load it with `Renderer.load_effect`. Its uniforms are read when the frame ends, and `tint` is passed to its
        shader. Its lengths are world units, or pixels if you call this on `screen`. To apply an effect only inside a
        shape, give it to `mask`.
        """
        recorder = self._recorder
        if not isinstance(effect, Liquid):
            raise ArgumentError(f"expected the effect that r.load_effect() returns, not {brief(effect)}")
        material = recorder.use_shader(effect, Liquid)
        command = EffectCommand(tint=(1, 1, 1, 1) if tint is None else premultiplied(tint, "tint"))
        recorder.add_command(command, recorder.depth(depth), material=material, flags=recorder.space.flag)
