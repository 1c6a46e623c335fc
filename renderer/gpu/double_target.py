"""Two float textures, of which a shader reads one while it writes the other."""

from renderer.gpu.device import Device
from renderer.gpu.program import Program, Textures
from renderer.gpu.render_state import REPLACE
from renderer.gpu.sampler import set_filter
from renderer.gpu.target import Target


class DoubleTarget:
    """`latest` was written last, and `spare` before that. Both start at zero."""

    def __init__(self, device: Device, size: tuple[int, int]) -> None:
        self._device = device
        self.size = size
        with device.undoing_on_error():
            self.latest = Target(device, size, dtypes=("f4",))
            self.spare = Target(device, size, dtypes=("f4",))
        for target in self.latest, self.spare:
            set_filter(target.texture, smooth=True, mipmaps=False)

    def swap(self) -> None:
        self.latest, self.spare = self.spare, self.latest

    def run(self, program: Program, textures: Textures, *, may_discard: bool) -> None:
        """Draw the next values, which become the latest. Call it inside `Device.drawing_to`."""
        device = self._device
        if may_discard:  # a cell that is left unwritten keeps its value
            device.copy(self.latest.framebuffer, self.spare.framebuffer)
        device.apply(REPLACE, self.spare.framebuffer)
        program.use_textures(textures)
        program.draw()
        self.swap()

    def clear(self) -> None:
        for target in self.latest, self.spare:
            with self._device.drawing_to(target.framebuffer):
                self._device.clear(target.framebuffer)

    def release(self) -> None:
        self.latest.release()
        self.spare.release()
