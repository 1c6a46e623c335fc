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


_MAX_LISTED = 16  # choices in one message
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80


def brief(value: object) -> str:
    """The value's repr, cut short enough for a message."""
    return _BRIEF.repr(value)


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the closest match, or else the choices."""
    names = list(dict.fromkeys(known))
    by_lowercase = {name.lower(): name for name in names}
    matches = difflib.get_close_matches(str(word)[:200].lower(), by_lowercase, n=1)
    if matches:
        return f"the closest is {by_lowercase[matches[0]]!r}"
    if not names:
        return "there are none"
    listed = ", ".join(map(repr, names[:_MAX_LISTED]))
    more = ", ..." if len(names) > _MAX_LISTED else ""
    return f"the choices are {listed}{more}"
