"""Reads a `keys` argument: a key script or a recording, as text or in a file."""

import os
from pathlib import Path
from typing import TypeAlias

from renderer.app.key_script import KeyScript
from renderer.app.replay import MAX_KEYS_BYTES, LineError, Replay, is_recording
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import PathLike, read_text

Keys: TypeAlias = PathLike  # a script, or the path of a script or a recording


def file_of(keys: Keys) -> Path | None:
    """The file that `keys` names, if it does. No script can end as a file's name does."""
    if not isinstance(keys, str | os.PathLike):
        raise ArgumentError(f'keys must be text like "right:0-1.5,space:1", or the path of a file, not {brief(keys)}')
    if isinstance(keys, str) and ("#" in keys or not keys.lower().endswith(".keys")):
        return None
    return Path(keys)


def read_keys(keys: Keys, step: float) -> KeyScript | Replay:
    """A script is laid out for updates that are `step` seconds apart. A recording has a step of its own."""
    path = file_of(keys)
    text = read_text(path, MAX_KEYS_BYTES) if path else str(keys)
    if path and not text.strip():
        raise AssetError(f"{path}: the file is empty")
    try:
        return Replay(text) if is_recording(text) else KeyScript(text, step)
    except LineError as error:
        cause = str(error).removeprefix("keys: ")
        if path:
            raise AssetError(f"{path}:{error.line}: {cause}") from None
        raise ArgumentError(f"keys, line {error.line}: {cause}" if "\n" in text.strip() else str(error)) from None
