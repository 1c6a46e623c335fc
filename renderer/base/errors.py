"""The exceptions that the renderer raises, and the wording they share."""

import difflib
import reprlib
from collections.abc import Iterable


class RendererError(Exception):
    """Base of every error that bad input or a missing driver can cause."""


class ArgumentError(RendererError, ValueError):
    """A call was given a value it cannot use, or came at the wrong time."""


class AssetError(RendererError):
    """A file is missing, broken, past a limit, or cannot be written."""


class ShaderError(AssetError):
    """A shader does not compile, or does not meet its contract."""


class ScriptError(AssetError):
    """A scene script has mistakes. The message lists them all."""


class ContextError(RendererError):
    """OpenGL or a display is unavailable, or the renderer is closed."""


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80


def brief(value: object) -> str:
    """The value's repr, cut short enough for a message."""
    return _BRIEF.repr(value)


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the closest match, or else the choices."""
    names = list(dict.fromkeys(known))
    by_lowercase = {name.lower(): name for name in names}
    for match in difflib.get_close_matches(str(word)[:200].lower(), by_lowercase, n=1):
        return f"the closest is {by_lowercase[match]!r}"
    if not names:
        return "there are none"
    return "the choices are " + ", ".join(map(repr, names[:16])) + (", ..." if len(names) > 16 else "")
