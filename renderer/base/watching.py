"""Notice when files are saved."""

import threading
import weakref
from collections.abc import Iterable
from pathlib import Path

Signature = tuple[int, int, int] | None


def signature(path: Path) -> Signature:
    """A value that changes whenever the file is written or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FolderWatcher:
    """Sets the event `changed` when anything may have happened in the folders of some files.

    It watches folders because many editors save by renaming, which ends a watch on the file itself.
    """

    def __init__(self) -> None:
        self.changed = threading.Event()
        self._folders: set[Path] = set()
        self._stop: weakref.finalize[..., FolderWatcher] | None = None

    def watch(self, files: Iterable[Path]) -> None:
        """Watch the folders of these files. For a folder that is missing, the nearest one above it is watched."""
        folders = {next(folder for folder in file.parents if folder.is_dir()) for file in files}
        if folders - self._folders:
            self.close()
            self._folders = folders
            stop = threading.Event()
            thread = threading.Thread(target=_listen, args=(folders, self.changed, stop), daemon=True)
            thread.start()
            # A finalizer also runs at exit, where a watch that is still running would abort the process.
            self._stop = weakref.finalize(self, _end, thread, stop)

    def close(self) -> None:
        """Stop watching, and wait for the thread to end."""
        if self._stop is not None:
            self._stop()


def _listen(folders: set[Path], changed: threading.Event, stop: threading.Event) -> None:
    import watchfiles

    # The time-out covers what is saved before the watch has started.
    events = watchfiles.watch(
        *folders,
        watch_filter=None,
        step=15,
        debounce=100,
        rust_timeout=200,
        yield_on_timeout=True,
        recursive=False,
        stop_event=stop,
        ignore_permission_denied=True,
    )
    for _ in events:
        changed.set()


def _end(thread: threading.Thread, stop: threading.Event) -> None:
    stop.set()
    if thread is not threading.current_thread():
        thread.join()
