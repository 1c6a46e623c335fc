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


def examine() -> None:
    """Print the findings. Raises a ContextError, with what to install, where there is no GL."""
    packages = ", ".join(f"{name} {version(name)}" for name in ("renderer25d", "moderngl", "moderngl-window", "numpy"))
    _say("Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}")
    _say("Packages", packages)
    with Renderer((4, 4)) as renderer:
        driver = driver_name(renderer.ctx)
        software = any(name in driver for name in ("llvmpipe", "softpipe"))
        _say("OpenGL", driver + (" (software: no GPU is in use)" if software else ""))
        _say("Textures", f"up to {renderer.ctx.info['GL_MAX_TEXTURE_SIZE']} pixels a side")
        with renderer.frame(clear="black") as frame:
            frame.sprite(renderer.load_image(np.full((2, 2, 4), 255, np.uint8)), (0, 0), tint="red")
        if renderer.read()[::3, 0].tolist() != [[255, 0, 0, 255], [0, 0, 0, 255]]:
            raise ContextError(f"{driver} drew a test sprite wrongly; update the driver")
        _say("Drawing", "works")
    display = os.environ.get("DISPLAY", "available")
    _say("Display", display if has_display() else "none, so windows cannot open; -o FILE works without one")
    _say("MP4", "works" if importlib.util.find_spec("av") else "needs the extra 'video': pip install av")


def _say(topic: str, finding: str) -> None:
    print(f"{topic:<10}{finding}")
