"""What PyInstaller needs to know to freeze a game. It finds this through an entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    """Where the hook is."""
    return [str(Path(__file__).parent)]
