"""GL raises nothing. It sets a flag, which reading clears."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

import moderngl

from renderer.base.errors import ContextError

_set_aside: WeakKeyDictionary[moderngl.Context, list[str]] = WeakKeyDictionary()


@contextmanager
def allocating(ctx: moderngl.Context, size: int) -> Iterator[None]:
    """Raise a `ContextError` if GL had no room for the `size` bytes that the block asks it for."""
    earlier = take_errors(ctx)
    try:
        yield
    finally:
        errors = _read_flags(ctx)
        _set_aside[ctx] = list(dict.fromkeys(earlier + [each for each in errors if each != "GL_OUT_OF_MEMORY"]))
        if "GL_OUT_OF_MEMORY" in errors:
            raise ContextError(
                f"out of GPU memory: there is no room for {size / 2**20:.1f} MiB more. "
                "What was loaded is intact; release some of it, or use smaller pictures"
            )


def take_errors(ctx: moderngl.Context) -> list[str]:
    """The names of the errors since the last call, with those that `allocating` had to clear."""
    return list(dict.fromkeys(_set_aside.pop(ctx, []) + _read_flags(ctx)))


def _read_flags(ctx: moderngl.Context) -> list[str]:
    errors: list[str] = []
    while (error := ctx.error) != "GL_NO_ERROR" and error not in errors:  # a lost context's flag never clears
        errors.append(error)
    return errors
