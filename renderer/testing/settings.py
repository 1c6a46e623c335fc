"""The plugin's flags, and its entries in pytest's settings."""

from typing import TYPE_CHECKING

import pytest

from renderer.base.errors import ArgumentError

if TYPE_CHECKING:
    from renderer.testing.comparison import Tolerance

TOLERANCE = "golden_tolerance"
OTHER_DRIVER_TOLERANCE = "golden_other_driver_tolerance"


def add_options(parser: pytest.Parser) -> None:
    """Declare them all."""
    add = parser.getgroup("golden", "picture tests").addoption
    add("--golden-update", action="store_true", help="store the pictures whose baselines are missing or fail")
    add("--golden-report", metavar="DIR", help="write DIR/index.html, showing every picture compared")
    add("--golden-rewrite", action="store_true", help="store every picture, even one that matches its baseline")
    add("--golden-delete-unused", action="store_true", help="after a full, passing run, delete unused baselines")
    add("--golden-fail-unused", action="store_true", help="fail a full run that leaves baselines unused")
    parser.addini(TOLERANCE, 'the default for picture tests on every driver: "exact", or like "levels=8 share=0.005"')
    parser.addini(
        OTHER_DRIVER_TOLERANCE, "the same, but only where this driver is not known to have drawn the baseline"
    )


def tolerance_setting(config: pytest.Config, name: str) -> "Tolerance | None":
    """The tolerance that the project has set under that name, if it has."""
    try:
        text = str(config.getini(name))
        if not text:
            return None
        from renderer.testing.rules import parse_tolerance  # it imports numpy, which most runs can do without

        return parse_tolerance(text)
    except (ArgumentError, TypeError) as error:  # pytest raises a TypeError for a value that is not text
        raise pytest.UsageError(f"{name}: {error}") from None
