"""The names that key scripts and recordings give to keys, and to each pad's buttons and axes."""

import re
from typing import NamedTuple

from renderer.base.errors import ArgumentError
from renderer.base.input import AXES, PAD_KEYS, key_name

MAX_PADS = 100
PAD_NAME = re.compile(r"pad(\d{0,2})_(\w+)")


class Control(NamedTuple):
    """A key, or a pad's button or axis."""

    name: str
    pad: int | None = None


def control_named(name: str) -> Control:
    """The key or button that is written like "space", "pad_a" or "pad2_a"."""
    match = PAD_NAME.fullmatch(name.lower())
    if match and f"pad_{match[2]}" in PAD_KEYS:
        return Control(f"pad_{match[2]}", int(match[1] or 0))
    if match and match[2] in AXES:
        raise ArgumentError(f"keys: {name} is an axis and needs a value, as in {name}=0.5:0-1")
    return Control(key_name(name))


def name_of(control: Control) -> str:
    """The name that `control_named` reads as that key or button."""
    return control.name if control.pad is None else control.name.replace("pad_", f"pad{control.pad}_", 1)
