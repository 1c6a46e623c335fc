"""Reload what a renderer loaded when its files are saved, between frames and in the renderer's own thread."""

import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from renderer.base.errors import RendererError
from renderer.base.watching import FolderWatcher, Signature, signature

_ENTRIES_PER_POLL = 32  # so that an idle frame costs the same however much is loaded


@dataclass(slots=True, eq=False)
class _Entry:
    files: list[Path]  # its owner keeps this list up to date
    reload: Callable[[], object]
    folder: Path  # that relative paths are measured from, wherever the program goes later
    seen: dict[Path, Signature]
    error: str = ""

    def signatures(self) -> dict[Path, Signature]:
        return {path: signature(path) for path in (self.folder / each for each in self.files)}


class Reloader:
    """A list of files also serves as the handle for what is watched through it."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._entries: dict[int, list[_Entry]] = {}  # by the id of their list of files
        self._failing: dict[_Entry, None] = {}
        self._unpolled: list[_Entry] = []
        self._watcher = FolderWatcher()

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(entry.error for entry in self._failing))

    def close(self) -> None:
        self._watcher.close()

    def watch(self, files: list[Path], reload: Callable[[], object]) -> None:
        if self.enabled:
            entry = _Entry(files, reload, Path.cwd(), seen={})
            entry.seen = entry.signatures()
            self._entries.setdefault(id(files), []).append(entry)
            self._watcher.add(entry.seen)

    def forget(self, files: list[Path]) -> None:
        """Stop watching through this very list."""
        for entry in self._entries.pop(id(files), []):
            self._failing.pop(entry, None)

    def reload(self, files: list[Path]) -> None:
        """Reload now what is watched through this very list."""
        self._reload(self._entries[id(files)][0])

    def catch_up(self, *, at_once: bool = False) -> None:
        """Reload what has been saved. Unless `at_once`, only what the watcher has noticed by now."""
        if not self._entries:
            return
        self._watcher.start()
        if _take(self._watcher.changed) or at_once:
            self._check(self._all_entries())
        elif _take(self._watcher.quiet):
            # Some disks, such as network ones, send no events.
            self._unpolled = self._unpolled or self._all_entries()
            self._check(self._unpolled[-_ENTRIES_PER_POLL:])
            del self._unpolled[-_ENTRIES_PER_POLL:]

    def _all_entries(self) -> list[_Entry]:
        return [entry for entries in self._entries.values() for entry in entries]

    def _is_watched(self, entry: _Entry) -> bool:
        return entry in self._entries.get(id(entry.files), ())

    def _check(self, entries: Iterable[_Entry]) -> None:
        for entry in entries:  # a reload may load and release other things
            if self._is_watched(entry) and any(signature(path) != seen for path, seen in entry.seen.items()):
                self._reload(entry)

    def _reload(self, entry: _Entry) -> None:
        before = entry.signatures()  # a save during the reload must count as another
        self._failing.pop(entry, None)
        try:
            entry.reload()
        except Exception as error:  # a game's own function may raise anything at a half-typed file
            saved = ", ".join(str(path) for path, now in before.items() if now != entry.seen.get(path))
            entry.error = (
                str(error) if isinstance(error, RendererError) else f"{saved}: {type(error).__name__}: {error}"
            )
            print(entry.error, file=sys.stderr, flush=True)
            if self._is_watched(entry):
                self._failing[entry] = None
        entry.seen = {path: before.get(path, now) for path, now in entry.signatures().items()}
        self._watcher.add(entry.seen)


def _take(event: threading.Event) -> bool:
    """Whether it was set. It no longer is."""
    was_set = event.is_set()
    if was_set:
        event.clear()
    return was_set
