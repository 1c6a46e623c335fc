"""Pan and zoom a camera by hand, as the level viewer and the lab do."""

import numpy as np

from renderer.base.camera import Camera
from renderer.base.input import Input

PAN_SPEED = 600  # screen pixels a second
ZOOM_LIMITS = 1 / 16, 64.0
_ZOOM_PER_NOTCH = 1.25
_ZOOM_PER_SECOND = 4


def steer(camera: Camera, size: tuple[int, int], dt: float, input: Input, drag: tuple[str, ...]) -> None:
    """Arrows, WASD or a `drag` button pan. The wheel zooms about the mouse, and + and - about the middle."""
    middle = np.divide(size, 2)
    across = input.held("right", "d") - input.held("left", "a")
    down = input.held("down", "s") - input.held("up", "w")
    by_keys = np.multiply((across, down), PAN_SPEED * dt)
    by_drag = np.multiply(input.mouse_motion, input.held(*drag))
    step = by_keys - by_drag
    if step.any():
        camera.center = camera.center + camera.to_world(middle + step, size) - camera.to_world(middle, size)

    zoom_direction = input.held("equal") - input.held("minus")
    factor = _ZOOM_PER_NOTCH**input.wheel * _ZOOM_PER_SECOND ** (zoom_direction * dt)
    if factor != 1:
        pivot = input.mouse if input.wheel else middle
        before = camera.to_world(pivot, size)
        camera.zoom = float(np.clip(camera.zoom * factor, *ZOOM_LIMITS))
        camera.center = camera.center + before - camera.to_world(pivot, size)
