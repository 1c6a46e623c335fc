"""Reads a `keys` argument: a key script or a recording, as text or in a file."""

import os
from pathlib import Path
from typing import TypeAlias

from renderer.app.key_script import KeyScript
from renderer.app.replay import MAX_KEYS_BYTES, LineError, Replay, is_recording
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import PathLike, is_file, read_exact_text, resolved

Keys: TypeAlias = PathLike  # a script, or the path of a script or a recording
SUFFIX = ".keys"


def file_of(keys: Keys) -> Path | None:
    """The file that `keys` names, if it does. Text names one if that file exists, or if it ends in .keys."""
    if not isinstance(keys, str | os.PathLike):
        raise ArgumentError(f'keys must be text like "right:0-1.5,space:1", or the path of a file, not {brief(keys)}')
    if not isinstance(keys, str) or is_file(Path(keys)):
        return Path(keys)
    is_script_with_comment = "#" in keys and (":" in keys or "\n" in keys)  # which may end in anything
    return Path(keys) if keys.lower().endswith(SUFFIX) and not is_script_with_comment else None


def check_new_recording(path: Path, keys: Keys) -> None:
    """Raise if a recording at `path` might replace a file of another kind, or the one that is being played."""
    if path.suffix.lower() != SUFFIX:
        raise ArgumentError(
            f"record writes down input, and needs a name that ends in {SUFFIX}, not {brief(str(path))}; "
            "for a clip, use the command's -o"
        )
    if (played := file_of(keys)) and resolved(played) == resolved(path):
        raise ArgumentError(f"{path} is being played, so the new recording needs another name")


def read_keys(keys: Keys, step: float) -> KeyScript | Replay:
    """A script is laid out for updates that are `step` seconds apart. A recording has a step of its own."""
    path = file_of(keys)
    text = read_exact_text(path, MAX_KEYS_BYTES) if path else str(keys)
    try:
        return Replay(text) if is_recording(text) else KeyScript(text, step)
    except LineError as error:
        cause = str(error).removeprefix("keys: ")
        if path:
            raise AssetError(f"{path}:{error.line}: {cause}") from None
        raise ArgumentError(f"keys, line {error.line}: {cause}" if "\n" in text.strip() else str(error)) from None
