"""Reading and writing users' files, with errors that name them."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from renderer.errors import ArgumentError, AssetError, brief

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise ArgumentError(f"{name} must be a path, not {brief(value)}")
    return Path(value)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it never raises, even for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def reason(error: Exception) -> str:
    """Why a file operation failed, without the path that the caller already names."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise AssetError(f"{path}: the file is larger than the limit of {limit >> 20} MiB")
            return file.read(size)
    except (OSError, ValueError) as error:
        raise AssetError(f"{path}: cannot read it: {reason(error)}") from None


def read_text(path: Path, limit: int) -> str:
    """UTF-8 text, without its BOM and with plain newlines. A byte that is not UTF-8 becomes U+FFFD."""
    return read_bytes(path, limit).decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only when the block succeeds."""
    real = Path(os.path.realpath(path))  # a link stays a link
    scratch = real.parent / f".{uuid.uuid4().hex}{path.suffix}"
    try:
        scratch.touch()  # fails before any work is spent
        try:
            yield scratch
            if real.is_file():
                shutil.copymode(real, scratch)
            scratch.replace(real)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise AssetError(f"{path}: cannot write it: {reason(error)}") from None
