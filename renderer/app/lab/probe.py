"""What a liquid was given at one pixel, and what it made of that."""

import numpy as np

from renderer.api.renderer import Renderer
from renderer.api.tooling import inspector_of, pixel_at
from renderer.base.camera import Camera
from renderer.base.checks import Point
from renderer.resources.states import State


def describe_pixel(
    renderer: Renderer, camera: Camera, time: float, pixel: Point, *, reads_shore: bool
) -> dict[str, str]:
    """Of the renderer's last frame, by name. It is empty if the pixel is outside the picture."""
    x, y = int(pixel[0] // 1), int(pixel[1] // 1)
    if not (0 <= x < renderer.size[0] and 0 <= y < renderer.size[1]):
        return {}
    position = camera.to_world((x + 0.5, y + 0.5), renderer.size).tolist()
    values: dict[str, list[float]] = {"position": position, "pixel": [1 / camera.zoom], "time": [time]}
    # As liquid_main.glsl writes them.
    (coverage, below, foam, is_wet), tint, (*velocity, shore, total) = inspector_of(renderer).inputs_at((x, y)).tolist()
    if is_wet:
        values |= {"coverage": [coverage], "mask(p)": [total], "below": [below], "waterline": [position[1] - below]}
        values |= {"foam": [foam], "tint": tint, "velocity": velocity}
        if reads_shore:
            values["shore"] = [shore]
    values["result"] = [channel / 255 for channel in pixel_at(renderer, (x, y))]
    return {name: ", ".join(f"{number:.4g}" for number in numbers) for name, numbers in values.items()}


def describe_cell(state: State, position: Point) -> str:
    """The four values of the cell there."""
    if not state.rect.contains(position):
        return "outside"
    column, row = (np.subtract(position, state.rect.position) // state.cell).astype(int)
    return ", ".join(f"{value:.3g}" for value in state.read()[row, column].round(4))
