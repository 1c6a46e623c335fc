"""Reload what a renderer loaded when its files are saved, between frames and in the renderer's own thread."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from renderer.base.errors import RendererError
from renderer.base.watching import FolderWatcher, Signature, signature


@dataclass(slots=True, eq=False)
class _Entry:
    files: list[Path]  # its owner keeps this list up to date
    reload: Callable[[], object]
    seen: dict[Path, Signature]
    error: str = ""


class Reloader:
    """Calls a function when any of its files is saved. Each is known by its list of files: that very object."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._entries: list[_Entry] = []
        self._watcher = FolderWatcher()

    @property
    def errors(self) -> list[str]:
        """The messages of the reloads whose last attempt failed, without repeats."""
        return list(dict.fromkeys(entry.error for entry in self._entries if entry.error))

    def close(self) -> None:
        """Stop the thread that watches the folders."""
        self._watcher.close()

    def watch(self, files: list[Path], reload: Callable[[], object]) -> None:
        """Call `reload` whenever one of `files` changes, if reloading is enabled. It may change that list."""
        if self.enabled:
            self._entries.append(_Entry(files, reload, {path: signature(path) for path in files}))
            self._watch_all()

    def forget(self, files: list[Path]) -> None:
        """Stop watching what `watch` was given this list for."""
        self._entries = [entry for entry in self._entries if entry.files is not files]

    def reload(self, files: list[Path]) -> None:
        """Reload what `watch` was given this list for, whether or not it has changed."""
        self._reload(next(entry for entry in self._entries if entry.files is files))
        self._watch_all()

    def catch_up(self, *, at_once: bool = False) -> None:
        """Reload whatever has changed. With `at_once`, look at the files without waiting for the watcher to notice."""
        if not at_once and not self._watcher.changed.is_set():
            return
        self._watcher.changed.clear()
        for entry in list(self._entries):  # a reload may load and release other things
            if entry in self._entries and any(signature(path) != seen for path, seen in entry.seen.items()):
                self._reload(entry)
                self._watch_all()

    def _reload(self, entry: _Entry) -> None:
        before = {path: signature(path) for path in entry.files}  # a save during the reload must count as another
        try:
            entry.reload()
            entry.error = ""
        except RendererError as error:
            entry.error = str(error)
            print(error, file=sys.stderr, flush=True)
        entry.seen = {path: before[path] if path in before else signature(path) for path in entry.files}

    def _watch_all(self) -> None:
        self._watcher.watch({path for entry in self._entries for path in map(Path.absolute, entry.files)})
