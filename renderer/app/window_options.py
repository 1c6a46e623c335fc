"""What a game asks of its window."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
import PIL.Image

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.keywords import checked_constructor
from renderer.formats.images import ImageSource, read_pixels, unpremultiply
from renderer.resources.image import Image

_ICON_SIDE = 128  # pixels


@checked_constructor
@dataclass(kw_only=True, eq=False)
class WindowOptions:
    """Keep one as a game's `window`. It is read for each frame, so the game may change it while it runs.

    `title` and `fullscreen` stay as `run` was told while they are None. The window keeps `fullscreen` up to date, since
    F11 changes it too. `icon` is an `Image`, or anything that `load_image` takes, and is read when it is set. With
    `cursor` false the mouse pointer is hidden, and with `debug_keys` false F3 to F6 and F12 are the game's alone.
    `imgui` is a function that is called in each frame to make Dear ImGui's calls, which are drawn over the game.

    With `between_steps`, a frame is drawn as often as the display can show one, and not only after a step. Draw it
    `step_fraction` of the way from the state before the last update to the state after it. Otherwise that is 1.
    """

    title: str | None = None
    icon: Image | ImageSource | None = None
    fullscreen: bool | None = None
    cursor: bool = True
    debug_keys: bool = True
    imgui: Callable[[], object] | None = None
    between_steps: bool = False
    step_fraction: float = field(default=1.0, init=False)
    _icon_pixels: Array | None = field(default=None, init=False, repr=False)

    def __setattr__(self, name: str, value: Any) -> None:
        """Report a slip where it is made, and also in a test, which opens no window."""
        known = [each.name for each in fields(self) if not each.name.startswith("_")]
        if name not in known:
            raise ArgumentError(f"a window has no option {name!r}; {suggest(name, known)}")
        if name == "title" and not (value is None or isinstance(value, str)):
            raise ArgumentError(f"title must be text or None, not {brief(value)}")
        if name == "imgui" and not (value is None or callable(value)):
            raise ArgumentError(f"imgui must be a function that makes Dear ImGui's calls, or None, not {brief(value)}")
        if name == "cursor" and value not in (True, False):
            raise ArgumentError(f"cursor must be True or False, not {brief(value)}; to have your own, hide it and draw")
        if name == "icon" and not _is_same_source(value, self.icon):
            super().__setattr__("_icon_pixels", None if value is None else _read_icon(value))
        super().__setattr__(name, value)


def options_of(game: object) -> WindowOptions:
    """The game's own, or else the defaults. A game may use the name `window` for something else."""
    options = getattr(game, "window", None)
    return options if isinstance(options, WindowOptions) else WindowOptions()


def _is_same_source(new: object, old: object) -> bool:
    """A path that is set afresh in each update is still the same icon."""
    return new is old or (isinstance(new, str | os.PathLike) and isinstance(old, str | os.PathLike) and new == old)


def _read_icon(icon: Image | ImageSource) -> Array:
    """RGBA with straight alpha, at a size that any desktop takes. Pixel art is enlarged without blurring it."""
    pixels = unpremultiply(icon.read()) if isinstance(icon, Image) else read_pixels(icon)
    picture = PIL.Image.fromarray(pixels)
    picture.thumbnail((_ICON_SIDE, _ICON_SIDE))
    side = max(picture.size)
    square = PIL.Image.new("RGBA", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    zoom = _ICON_SIDE // side
    return np.asarray(square.resize((side * zoom, side * zoom), PIL.Image.Resampling.NEAREST))
