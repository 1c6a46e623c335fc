"""Notice when files are saved."""

import threading
import weakref
from collections.abc import Iterable
from pathlib import Path

Signature = tuple[int, int, int] | None


def signature(path: Path) -> Signature:
    """Changes whenever the file is written or replaced."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FolderWatcher:
    """Sets `stirred` when anything happens in the folders of some files.

    Folders, because many editors save by renaming, and a watch on the file itself would then go dead.
    """

    def __init__(self) -> None:
        self.stirred = threading.Event()
        self._folders: set[Path] = set()
        self._stop: weakref.finalize[..., FolderWatcher] | None = None

    def watch(self, files: Iterable[Path]) -> None:
        folders = {next(folder for folder in file.parents if folder.is_dir()) for file in files}
        if folders - self._folders:
            self.close()
            self._folders, stop = folders, threading.Event()
            thread = threading.Thread(target=_listen, args=(folders, self.stirred, stop), daemon=True)
            thread.start()
            self._stop = weakref.finalize(self, _end, thread, stop)  # also at exit, which a live watch would abort

    def close(self) -> None:
        if self._stop is not None:
            self._stop()


def _listen(folders: set[Path], stirred: threading.Event, stop: threading.Event) -> None:
    import watchfiles

    # The time-out covers what is saved before the watch has started.
    for _ in watchfiles.watch(
        *folders, watch_filter=None, step=15, debounce=100, rust_timeout=200, yield_on_timeout=True, recursive=False,
        stop_event=stop, ignore_permission_denied=True,
    ):  # fmt: skip
        stirred.set()


def _end(thread: threading.Thread, stop: threading.Event) -> None:
    stop.set()
    if thread is not threading.current_thread():
        thread.join()
