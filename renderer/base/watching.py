"""Notice when files are saved."""

import os
import threading
import weakref
from collections.abc import Iterable
from pathlib import Path

_QUIET_SECONDS = 0.2

Signature = tuple[int, int, int] | None


def signature(path: Path) -> Signature:
    """A value that changes whenever the file is written or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FolderWatcher:
    """Sets `changed` when anything may have happened in the folders of some files, and otherwise `quiet` now and then.

    It watches folders because many editors save by renaming, which ends a watch on the file itself.
    """

    def __init__(self) -> None:
        self.changed = threading.Event()
        self.quiet = threading.Event()
        self._wanted: set[Path] = set()
        self._watched: set[Path] = set()
        self._is_outdated = False
        self._stop: weakref.finalize[..., FolderWatcher] | None = None

    def add(self, files: Iterable[Path]) -> None:
        """Have `start` watch the folders of these files too."""
        folders = {file.parent for file in files}
        self._wanted |= folders
        self._is_outdated |= not folders <= self._watched

    def start(self) -> None:
        """Watch all the folders that have been added. For one that is missing, the nearest one above it is watched."""
        if not self._is_outdated:
            return
        self._is_outdated = False
        folders = {found for folder in self._wanted if (found := _nearest_existing(folder))}
        if folders - self._watched:
            self.close()
            self._watched = folders
            stop = threading.Event()
            thread = threading.Thread(target=_listen, args=(folders, self.changed, self.quiet, stop), daemon=True)
            thread.start()
            # A finalizer also runs at exit, where a watch that is still running would abort the process.
            self._stop = weakref.finalize(self, _end, thread, stop)
            self.changed.set()

    def close(self) -> None:
        """Stop watching, and wait for the thread to end."""
        if self._stop is not None:
            self._stop()


def _nearest_existing(folder: Path) -> Path | None:
    return next(filter(os.path.isdir, (folder, *folder.parents)), None)


def _listen(folders: set[Path], changed: threading.Event, quiet: threading.Event, stop: threading.Event) -> None:
    import watchfiles

    events = watchfiles.watch(
        *folders,
        watch_filter=None,
        step=15,
        debounce=100,
        rust_timeout=round(_QUIET_SECONDS * 1000),
        yield_on_timeout=True,
        recursive=False,
        stop_event=stop,
        ignore_permission_denied=True,
    )
    try:
        for number, changes in enumerate(events):
            # The first time-out covers what was saved before the watch had started.
            (changed if changes or not number else quiet).set()
    except OSError:  # a folder has just gone, or the system has no more watches to give
        while not stop.wait(_QUIET_SECONDS):
            changed.set()


def _end(thread: threading.Thread, stop: threading.Event) -> None:
    stop.set()
    if thread is not threading.current_thread():
        thread.join()
