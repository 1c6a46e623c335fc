"""What a sheet holds, whichever kind of file it came from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.rect import Rect

DIRECTIONS = "forward", "reverse", "pingpong", "pingpong_reverse"
MAX_FRAMES = 1 << 16
MAX_SHEET_PIXELS = 1 << 27  # in all frames, untrimmed
_NAME_PARTS = re.compile(r"(.*?)([0-9]{1,9})?(\.[A-Za-z][A-Za-z0-9]{0,9})?", re.DOTALL)
_NUMBER_IN_BRACKETS = re.compile(r"\(([0-9]{1,4})\)(?=(\.\w{1,10})?\Z)")  # as Windows numbers files
SEPARATORS = " _-./"  # between the words and numbers of a frame's name


class SheetFrame(NamedTuple):
    """One picture of a sheet."""

    name: str
    pixels: Array  # untrimmed and upright
    normals: Array | None = None
    premultiplied: bool = False
    seconds: float | None = None  # how long it is shown, if the file says
    pivot: tuple[float, float] | None = None  # as shares of its width and height


class Tag(NamedTuple):
    """An animation that the sheet names."""

    frames: Sequence[int]
    direction: str = "forward"
    repeat: int | None = None  # None is for ever


@dataclass(slots=True)
class SheetData:
    """A sheet's frames, and the animations and slices that it names."""

    frames: list[SheetFrame] = field(default_factory=list)
    other_names: dict[str, int] = field(default_factory=dict)  # by which some frames can be asked for
    tags: dict[str, Tag] = field(default_factory=dict)
    slices: dict[str, list[tuple[int, Rect]]] = field(default_factory=dict)  # each rectangle after its first frame
    borders: dict[str, tuple[int, int, int, int]] = field(default_factory=dict)  # left, top, right and bottom
    scale: float = 1.0
    pixels: int = 0

    def count_frame(self, path: Path, width: int, height: int) -> None:
        """Call this before adding a frame. It raises if the frame would take the sheet past its limits."""
        self.pixels += width * height
        check_limits(path, len(self.frames) + 1, self.pixels)

    def add_borders(self, name: str, *sides: float) -> None:
        """Make a frame or a slice a nine-slice. The `sides` are its left, top, right and bottom."""
        left, top, right, bottom = (max(round(side), 0) for side in sides)
        self.borders.setdefault(name, (left, top, right, bottom))

    def tag_numbered_frames(self) -> None:
        """For formats that list no animations: walk_01 and walk_02 become the animation "walk"."""
        runs: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for place, frame in enumerate(self.frames):
            if numbered := run_and_number(frame.name):
                runs[numbered[0]].append((numbered[1], place))
        for name, run in runs.items():
            self.tags.setdefault(name, Tag([place for _, place in sorted(run)]))


def check_limits(path: Path, frames: int, pixels: int = 0) -> None:
    if frames > MAX_FRAMES or pixels > MAX_SHEET_PIXELS:
        raise AssetError(f"{path}: a sheet may have {MAX_FRAMES:,} frames, of {MAX_SHEET_PIXELS:,} pixels in all")


def name_parts(name: str) -> tuple[str, str, str]:
    """Split "walk_01.png" into "walk_", "01" and ".png". Any of them may be empty."""
    parts = _NAME_PARTS.fullmatch(name)
    assert parts
    return parts[1], parts[2] or "", parts[3] or ""


def run_and_number(name: str) -> tuple[str, int] | None:
    """Such as ("walk", 1) for "walk_01.png" or "walk (1).png", if the name has both."""
    start, digits, _ = name_parts(_NUMBER_IN_BRACKETS.sub(r" \1", name))
    # Adobe Animate adds four digits to a symbol's name, which may itself end in one.
    if len(digits) > 4 and digits[:-4].strip("0"):
        start += digits[:-4]
        digits = digits[-4:]
    run = start.rstrip(SEPARATORS)
    return (run, int(digits)) if run and digits else None


def distinct(names: Iterable[str]) -> list[str]:
    """The same names, except that a second "walk" is "walk 2"."""
    taken: dict[str, None] = {}
    repeats = Counter[str]()
    for written in names:
        name = written
        while name in taken:
            repeats[written] += 1
            name = f"{written} {repeats[written] + 1}"
        taken[name] = None
    return list(taken)
