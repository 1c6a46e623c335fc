"""`renderer doctor`: which GL this machine has, and whether it draws."""

import importlib.util
import os
import platform
from importlib.metadata import version

import numpy as np

from renderer.api.renderer import Renderer
from renderer.app.window import has_display
from renderer.base.errors import ContextError
from renderer.gpu.context import driver_name


def run_doctor() -> None:
    """Print the findings. Raises a ContextError, with what to install, where there is no GL."""
    packages = ", ".join(f"{name} {version(name)}" for name in ("renderer25d", "moderngl", "moderngl-window", "numpy"))
    _print_finding("Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}")
    _print_finding("Packages", packages)
    with Renderer((4, 4)) as renderer:
        driver = driver_name(renderer.ctx)
        software = any(name in driver for name in ("llvmpipe", "softpipe"))
        _print_finding("OpenGL", driver + (" (software: no GPU is in use)" if software else ""))
        _print_finding("Textures", f"up to {renderer.ctx.info['GL_MAX_TEXTURE_SIZE']} pixels a side")
        if not _draws_a_sprite(renderer):
            raise ContextError(f"{driver} drew a test sprite wrongly; update the driver")
        _print_finding("Drawing", "works")
        linear_path = renderer._state.context.linear_path
        state = "on" if linear_path.start() else f"off: {linear_path.why_off}"
        _print_finding("Fast path", f"llvmpipe's linear rasteriser is {state}")
    if has_display():
        _print_finding("Display", os.environ.get("DISPLAY", "available"))
    else:
        _print_finding("Display", "none, so windows cannot open; -o FILE works without one")
    _print_finding("MP4", "works" if importlib.util.find_spec("av") else "needs the extra 'video': pip install av")


def _draws_a_sprite(renderer: Renderer) -> bool:
    """Whether a red square at the top of a black picture comes out there, and not at the bottom."""
    white_square = renderer.load_image(np.full((2, 2, 4), 255, np.uint8))
    with renderer.frame(clear="black") as frame:
        frame.sprite(white_square, (0, 0), tint="red")
    top, *_, bottom = renderer.read()[:, 0].tolist()
    return bool(top == [255, 0, 0, 255] and bottom == [0, 0, 0, 255])


def _print_finding(topic: str, finding: str) -> None:
    print(f"{topic:<10}{finding}")
