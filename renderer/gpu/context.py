"""Make an offscreen GL context, or explain why this machine cannot; and switch between contexts."""

import ctypes
import functools
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ContextDecorator, suppress
from typing import Any, Protocol
from weakref import WeakSet

import moderngl

from renderer.base.errors import ContextError

GL_VERSION = 330
_EGL_DRAW = 0x3059
_EGL_READ = 0x305A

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


class WindowContext(Protocol):
    """moderngl only detects a window's context, and cannot make it current again. The window can."""

    def enter(self) -> None:
        """Make it current."""

    def leave(self) -> None:
        """Make no context current."""


class _Thread(threading.local):
    current: moderngl.Context | None = None  # the last that we made current
    borrowings = 0  # how many `borrowing` blocks are open
    give_back: Callable[[], object] | None = None  # makes the context of a host's window current again
    host_is_pygame = False


class _Borrowing(ContextDecorator):
    """A block or a function, after which a host's window has its context back if an offscreen one displaced it.

    On Linux, SDL shows even a plain pygame window with OpenGL, and never checks that its context is still current.
    """

    def __enter__(self) -> None:
        _thread.borrowings += 1

    def __exit__(self, *exception: object) -> None:
        _thread.borrowings -= 1
        if _thread.borrowings:
            return
        if _thread.give_back:
            leave_current()
            if _pygame_is_open() or not _thread.host_is_pygame:  # a game may quit inside a frame
                _thread.give_back()
            _thread.give_back = None
        elif "pygame" in sys.modules and _thread.current in _egl_contexts and _thread.current not in _used_by_program:
            leave_current()  # pygame may yet open its window, and Xlib ends the process if it cannot take over


borrowing = _Borrowing()
_thread = _Thread()
_windows: dict[moderngl.Context, WindowContext] = {}
_egl_contexts: WeakSet[moderngl.Context] = WeakSet()  # the offscreen ones, on Linux
_used_by_program: WeakSet[moderngl.Context] = WeakSet()


def make_current(ctx: moderngl.Context) -> None:
    """Send this thread's GL calls to `ctx`."""
    if ctx is not _thread.current:
        if ctx in _windows or _thread.current in _windows:
            leave_current()
        if ctx in _windows:
            _windows[ctx].enter()
        elif ctx in _egl_contexts:
            _displace_host()
        _thread.current = ctx
    ctx.__enter__()  # type: ignore[no-untyped-call]


def leave_current() -> None:
    """On Linux, a window's context (GLX) and an offscreen one (EGL) cannot take over from each other directly."""
    ctx = _thread.current
    _thread.current = None
    if ctx in _windows:
        _windows[ctx].leave()
    elif ctx is not None and not is_released(ctx):
        ctx.__exit__(None, None, None)  # type: ignore[no-untyped-call]


def share_with_program(ctx: moderngl.Context) -> None:
    """Note that the program may make GL calls of its own, and so counts on `ctx` staying current."""
    _used_by_program.add(ctx)


def _displace_host() -> None:
    """Make way for an offscreen context, if that of a window which we did not open is current."""
    glx, egl = _linux_libraries()
    give_back = None
    if context := glx.glXGetCurrentContext():
        display = glx.glXGetCurrentDisplay()
        drawables = glx.glXGetCurrentDrawable(), glx.glXGetCurrentReadDrawable()
        give_back = functools.partial(glx.glXMakeContextCurrent, display, *drawables, context)
        glx.glXMakeContextCurrent(display, None, None, None)
    elif surface := egl.eglGetCurrentSurface(_EGL_DRAW):  # only a window's has one
        surfaces = surface, egl.eglGetCurrentSurface(_EGL_READ)
        give_back = functools.partial(
            egl.eglMakeCurrent, egl.eglGetCurrentDisplay(), *surfaces, egl.eglGetCurrentContext()
        )
    if give_back and _thread.borrowings:  # if it were kept for longer, the window might be gone
        _thread.give_back = give_back
        _thread.host_is_pygame = _pygame_is_open()


def _pygame_is_open() -> bool:
    display = sys.modules.get("pygame.display")
    return bool(display and display.get_init())


@functools.cache
def _linux_libraries() -> tuple[ctypes.CDLL, ctypes.CDLL]:
    """GLX and EGL, told that their handles are as wide as pointers."""
    glx = ctypes.CDLL("libGL.so.1")
    egl = ctypes.CDLL("libEGL.so.1")
    for what in "Context", "Display", "Drawable", "ReadDrawable":
        getattr(glx, f"glXGetCurrent{what}").restype = ctypes.c_void_p
    for what in "Context", "Display", "Surface":
        getattr(egl, f"eglGetCurrent{what}").restype = ctypes.c_void_p
    glx.glXMakeContextCurrent.argtypes = egl.eglMakeCurrent.argtypes = [ctypes.c_void_p] * 4
    return glx, egl


def add_window(ctx: moderngl.Context, window: WindowContext) -> None:
    """Note that `ctx`, which is current, belongs to a window."""
    _windows[ctx] = window
    _thread.current = ctx


def release_context(ctx: moderngl.Context) -> None:
    """Destroy a context that we made, or let go of a window's."""
    make_current(ctx)
    if _windows.pop(ctx, None) is None:
        leave_current()
    _thread.current = None
    ctx.release()


def is_released(ctx: moderngl.Context) -> bool:
    """Whether `release` has been called on it."""
    return isinstance(ctx.mglo, moderngl.InvalidObject)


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
    """A new context with no window, which is then current."""
    claim_process()
    if _thread.current in _windows:
        leave_current()
    settings: dict[str, Any] = {}
    if sys.platform == "linux":
        # Without ldconfig, glcontext would look for the unversioned names, which only -dev packages have.
        settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
        with suppress(OSError):  # a missing library is explained below
            _displace_host()
    try:
        ctx = moderngl.create_context(require=GL_VERSION, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        cause = next((text for sign, text in _CAUSES.items() if sign in str(error)), "no context could be made")
        advice = _LINUX_ADVICE if sys.platform == "linux" else "Install or update the graphics driver."
        raise ContextError(f"OpenGL 3.3 is not available: {cause} ({error}).\n{advice}") from None
    if sys.platform == "linux":
        _egl_contexts.add(ctx)
    _thread.current = ctx
    return ctx


def driver_name(ctx: moderngl.Context) -> str:
    """The GPU or software renderer, and its version of GL."""
    return f"{ctx.info['GL_RENDERER']}, OpenGL {ctx.info['GL_VERSION']}"
