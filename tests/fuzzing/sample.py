"""Which file to damage, which to open, and how."""

from collections.abc import Callable
from typing import NamedTuple


class Sample(NamedTuple):
    damaged: str
    opened: str
    use: Callable


def alone(use, *names):
    return [Sample(name, name, use) for name in names]
