"""Writes down what a player does, in the format that `Replay` reads."""

import json
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from renderer.app.key_names import Control, name_of
from renderer.app.replay import HEADER, MAX_KEYS_BYTES, VERSION, RecordedStep
from renderer.base.errors import AssetError
from renderer.base.files import reason, replacing
from renderer.base.input import AXES


class ReplayWriter:
    """After each update the file is a whole recording, so a game that crashes, hangs or is killed leaves one too."""

    def __init__(self, path: Path, *, step: float, size: tuple[int, int]) -> None:
        self._path = path
        self._last = RecordedStep(size=size)
        self._updates = 0
        self._written_frame_seconds = 0.0
        header = f"{HEADER} {VERSION}\nstep {step!r}\nsize {size[0]} {size[1]}\n".encode()
        self._end_offset = len(header)  # where the line that ends the recording starts
        with replacing(path) as scratch:
            scratch.write_bytes(header + b"0 end\n")
        try:
            self._file = path.open("r+b", buffering=0)
        except OSError as error:
            raise AssetError(f"{path}: cannot write it: {reason(error)}") from None

    def add(self, step: RecordedStep) -> None:
        """Write the input of the update that is about to be made."""
        self._updates += 1
        self._write(list(_changes(self._last, step)))
        self._last = step

    def add_frame_seconds(self) -> None:
        """Write the last update's `frame_seconds` too. It changes in each frame, and few games read it."""
        if self._last.frame_seconds != self._written_frame_seconds:
            self._written_frame_seconds = self._last.frame_seconds
            self._write([f"frame_seconds {_numbers(self._last.frame_seconds)}"])

    def close(self) -> None:
        """Close the file."""
        self._file.close()

    def _write(self, changes: list[str]) -> None:
        """Put these lines of the last update in the place of the recording's end, and a new end after them."""
        if self._file.closed:
            return
        lines = "".join(f"{self._updates - 1} {change}\n" for change in changes).encode()
        end = f"{self._updates} end\n".encode()
        if self._end_offset + len(lines) + len(end) > MAX_KEYS_BYTES:
            self._stop(f"it has reached the limit of {MAX_KEYS_BYTES >> 20} MiB")
            return
        try:
            self._file.seek(self._end_offset)
            if self._file.write(lines + end) != len(lines + end):
                raise OSError("the disk is full")
            self._end_offset += len(lines)
        except OSError as error:
            with suppress(OSError):  # the end that was there fits where it was
                self._file.seek(self._end_offset)
                self._file.write(end)
                self._file.truncate()
            self._stop(reason(error))

    def _stop(self, cause: str) -> None:
        """The game matters more to its player than the rest of its recording."""
        self.close()
        warnings.warn(f"{self._path}: the recording stops here: {cause}", stacklevel=1)


def _changes(before: RecordedStep, now: RecordedStep) -> Iterator[str]:
    if now.size and now.size != before.size:
        yield f"size {_numbers(*now.size)}"
    if before.untouched and not now.untouched:
        yield "touched"
    if now.mouse != before.mouse:
        yield f"mouse {_numbers(*now.mouse)}"
    if any(now.mouse_motion):
        yield f"motion {_numbers(*now.mouse_motion)}"
    if now.wheel:
        yield f"wheel {_numbers(now.wheel)}"
    for pad in sorted(before.axes.keys() - now.axes.keys()):
        yield f"unplug {pad}"
    for pad, axes in sorted(now.axes.items()):
        if axes != before.axes.get(pad):
            yield f"pad {pad} {_numbers(*(axes.get(name, 0) for name in AXES))}"
    for event in now.events:
        what = json.dumps(event.text) if event.kind == "text" else name_of(Control(event.key, event.pad))
        yield f"{event.kind} {what}"


def _numbers(*numbers: float) -> str:
    """With all the digits that are needed to read back the very same values."""
    return " ".join(repr(float(number)).removesuffix(".0") for number in numbers)
