"""Find the files that a model names. The names were often written on another computer, and with another system."""

import unicodedata
from pathlib import Path

from renderer.base.files import is_file

_USUAL_FOLDERS = "textures", "maps", "materials"
_MOST_FOLDERS = 8  # of a stale path, only the last few are tried


class FileSearch:
    """It lists each folder only once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, written: str, *folders: Path) -> Path | None:
        """The file that a path means, from one of these folders.

        If it is not there as written, it is sought in any letter case, then with fewer and fewer of its leading
        folders, and last in the subfolders where such files are usually kept.
        """
        name = written.strip().strip("\"'").replace("\\", "/")
        # Two slashes are Blender's mark for its own folder. On Windows they would ask another computer.
        if not name.startswith("//") and is_file(folders[0] / name):
            return folders[0] / name
        parts = [part for part in name.split("/") if part not in ("", ".")][-_MOST_FOLDERS - 1 :]
        if not parts:
            return None
        routes = [parts[first:] for first in range(len(parts))] + [[usual, parts[-1]] for usual in _USUAL_FOLDERS]
        found = (self._follow(folder, route) for route in routes for folder in dict.fromkeys(folders))
        return next((path for path in found if path and is_file(path)), None)

    def _follow(self, folder: Path, route: list[str]) -> Path | None:
        path = folder
        for part in route:
            listing = self._listing(path)
            step = path / part if part == ".." else listing.get(part) or listing.get(loose_name(part))
            if step is None:
                return None
            path = step
        return path

    def _listing(self, folder: Path) -> dict[str, Path]:
        """What is in a folder, both by name and by `loose_name`."""
        if folder not in self._listings:
            try:
                paths = sorted(folder.iterdir())
            except (OSError, ValueError):
                paths = []
            self._listings[folder] = {loose_name(each.name): each for each in paths} | {
                each.name: each for each in paths
            }
        return self._listings[folder]


def loose_name(name: str) -> str:
    """The same for names that differ in letter case, in how accents are stored, or by underscores for spaces."""
    return "_".join(unicodedata.normalize("NFC", name).strip("\"'").casefold().split())
