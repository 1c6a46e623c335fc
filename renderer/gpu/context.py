"""Make an offscreen GL context, or explain why this machine cannot."""

import functools
import os
import sys
from typing import Any

import moderngl

from renderer.base.errors import ContextError

GL_VERSION = 330

_LINUX_ADVICE = """\
Install Mesa, which needs no GPU and no display:
  Debian, Ubuntu:  sudo apt-get install -y libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri
  Fedora:          sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers
  Arch:            sudo pacman -S mesa libglvnd"""

# What glcontext's messages mean.
_CAUSES = {
    "libGL.so": "the library libGL.so.1 is missing",
    "libEGL.so": "the library libEGL.so.1 is missing",
    "found 0 devices": "EGL has no driver",
    "requested device index": "GLCONTEXT_DEVICE_INDEX names a device that EGL does not have",
    "eglInitialize": "EGL could not start its driver",
    "eglCreateContext": "the driver is older than OpenGL 3.3",
}


def claim_process() -> None:
    """A driver's threads do not survive a fork, so a child that inherits a loaded one would wait for them for ever."""
    if _driver_loaded_in() != os.getpid():
        raise ContextError(
            "this process was forked from one that had used OpenGL, and cannot use it; "
            'start it with multiprocessing.get_context("spawn")'
        )


@functools.cache
def _driver_loaded_in() -> int:
    return os.getpid()


def create_offscreen_context() -> moderngl.Context:
    claim_process()
    settings: dict[str, Any] = {}
    if sys.platform == "linux":
        # Without ldconfig, glcontext would look for the unversioned names, which only -dev packages have.
        settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    try:
        return moderngl.create_context(require=GL_VERSION, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        cause = next((text for sign, text in _CAUSES.items() if sign in str(error)), "no context could be made")
        advice = _LINUX_ADVICE if sys.platform == "linux" else "Install or update the graphics driver."
        raise ContextError(f"OpenGL 3.3 is not available: {cause} ({error}).\n{advice}") from None


def driver_name(ctx: moderngl.Context) -> str:
    return f"{ctx.info['GL_RENDERER']}, OpenGL {ctx.info['GL_VERSION']}"
