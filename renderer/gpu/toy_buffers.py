"""The buffers of a Shadertoy, which outlive its reloads. As on the site, their bottom row is first."""

from typing import TYPE_CHECKING

import moderngl

from renderer.gpu.device import Device
from renderer.gpu.double_target import DoubleTarget
from renderer.gpu.program import Variant
from renderer.gpu.sampler import set_filter
from renderer.gpu.user_program import UserProgram

if TYPE_CHECKING:
    from renderer.gpu.shader_file import ShaderInstance

FRAME_RATE = 60

_AS_BUFFER = Variant(("rn_buffer",), "engine/whole_target.vert")


def toy_inputs(size: tuple[int, int], time: float, frame: int) -> dict[str, object]:
    """The uniforms that a Shadertoy is given."""
    return {
        "iResolution": (*size, 1),
        "iTime": time,
        "iFrame": frame % 2**31,
        "iDate": (2000, 0, 1, time),  # not the real date, or pictures would not repeat
    }


class ToyBuffers:
    """They are as large as the renderer's picture, and start again when that is resized."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.pairs: dict[str, DoubleTarget] = {}
        self.steps = 0

    def refresh(self, image: UserProgram) -> None:
        """Make those that the file now has."""
        size = self._device.picture_size
        if any(pair.size != size for pair in self.pairs.values()):
            self.release()
        for name in image.buffers:
            if name not in self.pairs:
                self.pairs[name] = DoubleTarget(self._device, size)

    def step(self, shader: "ShaderInstance") -> None:
        """Run each in turn. One sees this step's result of those before it, and the last step's of the rest."""
        shader.refresh()
        inputs = toy_inputs(self._device.picture_size, self.steps / FRAME_RATE, self.steps)
        for name, buffer in shader.compiled.buffers.items():
            pair = self.pairs[name]
            program = buffer.with_values(shader.values, _AS_BUFFER)
            program.update(**inputs)
            given = shader.sources_for(buffer)
            with self._device.drawing_to(pair.spare.framebuffer):
                textures = buffer.textures(given) | self.textures_for(buffer, but=set(given))
                pair.run(program, textures, may_discard=buffer.discards)
        self.steps += 1

    def textures_for(self, reader: UserProgram, *, but: set[str], repeating: str = "") -> dict[str, moderngl.Texture]:
        """For those of a pass's channels that are buffers. It gets the one it is `repeating` as it was before."""
        textures = {}
        for sampler, channel in reader.channels.items():
            if channel.buffer in self.pairs and sampler not in but:
                pair = self.pairs[channel.buffer]
                texture = (pair.spare if channel.buffer == repeating else pair.latest).texture
                # These are the texture's own, so two channels that read one buffer must agree.
                alike = [each for each in reader.channels.values() if each.buffer == channel.buffer]
                set_filter(
                    texture, smooth=any(each.smooth for each in alike), mipmaps=any(each.mipmaps for each in alike)
                )
                texture.repeat_x = texture.repeat_y = any(each.repeat for each in alike)
                textures[sampler] = texture
        return textures

    def reset(self) -> None:
        for pair in self.pairs.values():
            pair.clear()
        self.steps = 0

    def release(self) -> None:
        while self.pairs:
            self.pairs.popitem()[1].release()
        self.steps = 0
