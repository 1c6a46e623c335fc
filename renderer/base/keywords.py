"""Say what is wrong with a call whose arguments do not fit, in the terms of the manual.

Python's own message names the class that happens to define the method, and gives no hint at a mistyped keyword.
"""

import functools
import inspect
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from renderer.base.errors import ArgumentError, brief, suggest

Method = TypeVar("Method", bound=Callable[..., Any])
Instance = TypeVar("Instance")
NOT_GIVEN = object()  # the default of `_keywords_follow`


class SignatureError(ArgumentError, TypeError):
    """Still a TypeError, as it would be in any Python call."""


class CheckedKeywords:
    """The public methods of its subclasses raise an `ArgumentError` for arguments that do not fit."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_") and not hasattr(member, "checks_own_keywords"):
                setattr(cls, name, _checked(member))


def checked_constructor(cls: type[Instance]) -> type[Instance]:
    """Make a class's constructor report arguments as `CheckedKeywords` does. It goes above `@dataclass`."""
    cls.__init__ = _checked(cls.__init__)  # type: ignore[method-assign]
    return cls


def checks_own_keywords(method: Method) -> Method:
    """For a method so hot that it can afford neither one more function call nor a `*` among its parameters.

    In place of the `*` it has `_keywords_follow`, and it ends in `**unknown`. If it is given either, it calls
    `refuse_extra_arguments`. Its signature is shown without them.
    """
    signature = inspect.signature(method)
    *parameters, _unknown = signature.parameters.values()
    star = list(signature.parameters).index("_keywords_follow")
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters[star + 1 :]]
    vars(method).update(
        checks_own_keywords=True, __signature__=signature.replace(parameters=parameters[:star] + keywords)
    )
    return method


def refuse_extra_arguments(method: Callable[..., Any], unknown: dict[str, Any]) -> None:
    """Raise for these keywords, or if there are none, for one positional argument too many."""
    parameters = inspect.signature(method).parameters.values()
    positional = sum(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters)
    _check_signature(method, (None,) * (positional + (not unknown)), unknown)


def check_keywords(function_name: str, given: Iterable[str], known: Collection[str]) -> None:
    """Raise if a `given` keyword is not `known`, and suggest the closest one that is."""
    for keyword in given:
        if keyword not in known:
            hint = suggest(keyword, known)
            raise SignatureError(f"unknown keyword of {function_name}() {brief(keyword)}; {hint}") from None


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except TypeError:
            _check_signature(method, arguments, keywords)
            raise  # the arguments fit, so the error is from inside

    return call


def _check_signature(method: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
    signature = inspect.signature(method)
    try:
        signature.bind(*arguments, **keywords)
    except TypeError as error:
        name = method.__qualname__.removesuffix(".__init__").rpartition(".")[2]
        _self, *parameters = signature.parameters.values()
        if not any(each.kind is each.VAR_KEYWORD for each in parameters):
            check_keywords(name, keywords, [each.name for each in parameters])
        by_position = ", ".join(each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
        raise SignatureError(f"{name}(): {error}; by position it takes {by_position or 'nothing'}") from None
