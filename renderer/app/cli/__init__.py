"""The `renderer` command."""

from renderer.app.cli.command import main

__all__ = ["main"]
