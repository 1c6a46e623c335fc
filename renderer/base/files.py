"""Reading and writing users' files, with errors that name them."""

import io
import itertools
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol, TypeAlias

from renderer.base.errors import ArgumentError, AssetError, brief

PathLike: TypeAlias = str | os.PathLike[str]


class Readable(Protocol):
    """A binary file object to read from."""

    def read(self, size: int, /) -> bytes | None: ...


class Writable(Protocol):
    """A binary file object to write to."""

    def write(self, data: bytes, /) -> object: ...


def as_path(name: str, value: object) -> Path:
    """Check that the argument called `name` is a path, and return it as a Path."""
    if not isinstance(value, str | os.PathLike):
        raise ArgumentError(f"{name} must be a path, not {brief(value)}")
    return Path(value)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it never raises, even for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def resolved(path: Path) -> Path:
    """Unlike `Path.resolve`, it never raises, even for a loop of links or a name that no file can have."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        return path


def reason(error: Exception) -> str:
    """Why a file operation failed, without the path that the caller already names."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def open_file(path: Path) -> BinaryIO:
    """Open an ordinary file for reading. A pipe or a device is refused, since it may never answer."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            return path.open("rb")
    except (OSError, ValueError) as error:
        raise AssetError(f"{path}: cannot read it: {reason(error)}") from None
    kind = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
    raise AssetError(f"{path}: cannot read it: it is {kind}")


def read_bytes(path: Path, limit: int) -> bytes:
    """A whole file, which is refused if it is larger than `limit` bytes."""
    try:
        with open_file(path) as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise AssetError(f"{path}: the file is larger than the limit of {limit >> 20} MiB")
            return file.read(size)
    except OSError as error:
        raise AssetError(f"{path}: cannot read it: {reason(error)}") from None


def read_text(path: Path, limit: int, *, errors: str = "replace") -> str:
    """UTF-8 text, without its BOM and with plain newlines. By default a byte that is not UTF-8 becomes U+FFFD."""
    return io.TextIOWrapper(io.BytesIO(read_bytes(path, limit)), encoding="utf-8-sig", errors=errors).read()


def read_exact_text(path: Path, limit: int) -> str:
    """As `read_text`, but a file that is not UTF-8, or is blank, is refused."""
    try:
        text = read_text(path, limit, errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AssetError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    if not text.strip():
        raise AssetError(f"{path}: the file is empty")
    return text


@contextmanager
def replacing(path: Path, *, keep_if_blocked: bool = False) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only when the block succeeds.

    On Windows, a file that another program has open cannot be replaced. `keep_if_blocked` then saves beside it.
    """
    real = resolved(path)  # a link stays a link
    scratch = real.parent / f".{os.urandom(16).hex()}{path.suffix}"
    try:  # refuse what cannot be written before the caller spends any work on it
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise AssetError(f"{path}: cannot write it: it is a folder, a pipe or a device")
    except (OSError, ValueError) as error:
        raise AssetError(f"{path}: cannot write it: {reason(error)}") from None
    try:
        try:
            scratch.touch()
            yield scratch
            if real.is_file():
                shutil.copymode(real, scratch)
            try:
                scratch.replace(real)
            except OSError as error:
                if not keep_if_blocked:
                    raise
                kept = scratch.rename(_free_name_like(real))
                raise AssetError(f"{path}: cannot replace it: {reason(error)}. The new one is kept as {kept}") from None
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise AssetError(f"{path}: cannot write it: {reason(error)}") from None


def _free_name_like(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))
