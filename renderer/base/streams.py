"""Reading and writing file objects that a user has opened. They are left open."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeGuard

from renderer.base.errors import ArgumentError, AssetError, RendererError
from renderer.base.files import Readable, Writable, reason
from renderer.base.keywords import CheckedKeywords

_CHUNK = 1 << 20


def is_readable(value: object) -> TypeGuard[Readable]:
    """Whether it is a file object. Some paths have a `read` too, as do the renderer's own pictures, and are not."""
    return hasattr(value, "read") and not isinstance(value, os.PathLike | CheckedKeywords)


def is_writable(value: object) -> TypeGuard[Writable]:
    """Whether it is a file object. Some paths have a `write` too, as do the renderer's own pictures, and are not."""
    return hasattr(value, "write") and not isinstance(value, os.PathLike | CheckedKeywords)


def stream_name(file: object) -> str:
    """Its path, if it knows that."""
    name = getattr(file, "name", None)
    return os.fsdecode(name) if name and isinstance(name, str | bytes | os.PathLike) else "the file object"


def read_stream(file: Any, limit: int) -> io.BytesIO:
    """A copy of what is left in it. One that stands at its end, as after being written, is read from its start."""
    copy = io.BytesIO()
    with _naming(file, "read"):
        if isinstance(file.read(0), str):
            raise _text_mode_error(file, "rb")
        chunk = file.read(_CHUNK)
        if not chunk and hasattr(file, "seekable") and file.seekable():
            file.seek(0)
            chunk = file.read(_CHUNK)
        if not chunk:
            raise AssetError(f"{stream_name(file)}: it is empty, or has been read to its end")
        while chunk:
            if copy.tell() + len(chunk) > limit:
                raise AssetError(f"{stream_name(file)}: it is larger than the limit of {limit >> 20} MiB")
            copy.write(chunk)
            chunk = file.read(_CHUNK)
    copy.seek(0)
    return copy


def write_stream(file: Any, data: bytes) -> None:
    """Write all of it, where the file stands."""
    with _naming(file, "write"):
        try:
            written = file.write(data)
        except TypeError:
            raise _text_mode_error(file, "wb") from None
        while isinstance(file, io.RawIOBase) and written != len(data):  # an unbuffered one may take only a part
            if not written:
                raise OSError("it takes no more")
            data = data[written:]
            written = file.write(data)
        if hasattr(file, "flush"):
            file.flush()


def _text_mode_error(file: object, mode: str) -> ArgumentError:
    return ArgumentError(f'{stream_name(file)} is open as text; open it with "{mode}", or use io.BytesIO')


@contextmanager
def _naming(file: object, verb: str) -> Iterator[None]:
    if getattr(file, "closed", False):
        raise AssetError(f"{stream_name(file)}: cannot {verb} it: it has been closed")
    try:
        yield
    except RendererError:
        raise
    except io.UnsupportedOperation:
        raise AssetError(f"{stream_name(file)}: cannot {verb} it: it was not opened for that") from None
    except Exception as error:  # each kind of archive and connection has errors of its own
        raise AssetError(f"{stream_name(file)}: cannot {verb} it: {reason(error)}") from error
