"""Pan and zoom a camera by hand, as the level viewer and the lab do."""

import numpy as np

from renderer.base.camera import Camera
from renderer.base.input import Input

PAN_SPEED = 600  # screen pixels a second
ZOOM_LIMITS = 1 / 16, 64.0


def steer(camera: Camera, size: tuple[int, int], dt: float, input: Input, drag: tuple[str, ...]) -> None:
    """Arrows, WASD or a `drag` button pan. The wheel zooms about the mouse, and + and - about the middle."""
    middle = np.divide(size, 2)
    across = input.held("right", "d") - input.held("left", "a")
    down = input.held("down", "s") - input.held("up", "w")
    step = np.multiply((across, down), PAN_SPEED * dt) - np.multiply(input.mouse_motion, input.held(*drag))
    if step.any():
        camera.center = camera.center + camera.to_world(middle + step, size) - camera.to_world(middle, size)

    factor = 1.25**input.wheel * 4 ** ((input.held("equal") - input.held("minus")) * dt)
    if factor != 1:
        pivot = input.mouse if input.wheel else middle
        before = camera.to_world(pivot, size)
        camera.zoom = float(np.clip(camera.zoom * factor, *ZOOM_LIMITS))
        camera.center = camera.center + before - camera.to_world(pivot, size)
