"""Picture tests: a comparison that forgives drivers and catches faults, and the pytest plugin built on it."""

from typing import TYPE_CHECKING

from renderer import lazy

if TYPE_CHECKING:
    from renderer.testing.api import *  # noqa: F403
else:
    __getattr__, __dir__ = lazy.exports(__name__)
