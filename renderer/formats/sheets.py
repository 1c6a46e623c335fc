"""Sprite sheets: the JSON of Aseprite and TexturePacker, and animated pictures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError, brief, suggest
from renderer.base.files import is_file, resolved
from renderer.base.rect import Rect
from renderer.formats.documents import open_json
from renderer.formats.images import MAX_USED_PIXELS, check_size, normals_beside, read_animation, read_pixels
from renderer.formats.record import Budget, Record

DIRECTIONS = "forward", "reverse", "pingpong", "pingpong_reverse"
MAX_FRAMES = 1 << 16
MAX_SHEET_PIXELS = 1 << 27  # in all frames, untrimmed


class SheetFrame(NamedTuple):
    """One picture of a sheet."""

    name: str
    pixels: Array  # untrimmed and upright
    seconds: float | None  # how long it is shown, if the file says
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
    tags: dict[str, Tag] = field(default_factory=dict)
    slices: dict[str, list[tuple[int, Rect]]] = field(default_factory=dict)  # each rectangle after its first frame
    scale: float = 1.0
    pixels: int = 0

    def count_frame(self, path: Path, width: int, height: int) -> None:
        """Call this before adding a frame. It raises if the frame would take the sheet past its limits."""
        self.pixels += width * height
        if len(self.frames) == MAX_FRAMES or self.pixels > MAX_SHEET_PIXELS:
            raise AssetError(f"{path}: a sheet may have {MAX_FRAMES:,} frames, of {MAX_SHEET_PIXELS:,} pixels in all")


def read_sheet(path: Path, *, normals: bool = False) -> SheetData:
    """A JSON sheet or an animated picture. With `normals`, frames are cut from the normal maps beside its pictures."""
    if path.suffix.lower() != ".json":
        return _read_animated_picture(path, normals)

    sheet = SheetData()
    budget = Budget(MAX_USED_PIXELS, "pixels")
    main = open_json(path)
    packs = _with_related_packs(main)
    for pack in packs:
        for page in pack.records("textures") or [pack]:  # TexturePacker's form for Phaser lists pages
            _add_frames(sheet, page, normals, budget)
    if not sheet.frames:
        raise main.error("there are no frames; is this a sprite sheet?")
    for pack in packs:
        _add_aseprite_tags(sheet, pack)
        _add_listed_animations(sheet, pack)
    _add_slices(sheet, main)
    sheet.scale = main.record("meta").number("scale", 1.0)
    return sheet


def _read_animated_picture(path: Path, normals: bool) -> SheetData:
    sheet = SheetData()
    source = normals_beside(path) if normals else path
    for number, (pixels, milliseconds) in enumerate(read_animation(source)):
        height, width = pixels.shape[:2]
        sheet.count_frame(path, width, height)
        # Browsers show a frame of 10 ms or less for 100, and so files count on that.
        seconds = milliseconds / 1000 if milliseconds > 10 else 0.1
        sheet.frames.append(SheetFrame(str(number), pixels, seconds))
    return sheet


def _with_related_packs(main: Record) -> list[Record]:
    """A sheet's JSON, and then that of each other file that TexturePacker spread its frames over."""
    by_file = {resolved(main.path): main}
    for name in main.record("meta").texts("related_multi_packs"):
        path = main.path.parent / name
        real_path = resolved(path)
        if real_path not in by_file:
            with main.locating_errors():
                by_file[real_path] = open_json(path)
    return list(by_file.values())


def _add_frames(sheet: SheetData, page: Record, normals: bool, budget: Budget) -> None:
    entries = _frame_entries(page)
    if not entries:
        return
    path = _picture_path(page)
    with page.locating_errors():
        picture = read_pixels(normals_beside(path) if normals else path)
    height, width = picture.shape[:2]
    budget.spend(page, width, height)
    for name, entry in entries:
        sheet.frames.append(_cut_frame(sheet, name, entry.labelled(f"frame {name!r}"), picture))


def _frame_entries(page: Record) -> list[tuple[str, Record]]:
    """Each frame's name and record, whether the file has them in an object or in a list."""
    if isinstance(page.values.get("frames"), dict):
        frames = page.record("frames")
        return [(name, frames.record(name)) for name in _in_number_order(list(frames.values))]
    return [(entry.text("filename", str(number)), entry) for number, entry in enumerate(page.records("frames"))]


def _in_number_order(names: list[str]) -> list[str]:
    """Sort names that differ only in their numbers, and leave any others as they are.

    Tags refer to frames by position, and a tool that sorts JSON keys puts "run 10" before "run 2".
    """
    without_numbers = {tuple(re.split(r"[0-9]+", name)) for name in names}
    if len(without_numbers) > 1:
        return names
    return sorted(names, key=lambda name: [digits.zfill(20) for digits in re.findall(r"[0-9]+", name)])


def _picture_path(page: Record) -> Path:
    owner = page if "image" in page else page.record("meta")
    path = owner.file("image") if "image" in owner else page.path.with_suffix(".png")
    beside = page.path.parent / path.name  # the path is often one on the author's own computer
    return beside if is_file(beside) and not is_file(path) else path


def _cut_frame(sheet: SheetData, name: str, entry: Record, picture: Array) -> SheetFrame:
    """Take a frame out of the picture, turn it upright, and put back the clear margins that were trimmed off."""
    x, y, width, height = (entry.record("frame").integer(key, low=0) for key in "xywh")
    rotated = entry.flag("rotated")
    across, down = (height, width) if rotated else (width, height)
    if x + across > picture.shape[1] or y + down > picture.shape[0]:
        raise entry.error(f"{across}x{down} at ({x}, {y}) is not inside the picture, which is {picture.shape[1::-1]}")
    pixels = np.rot90(picture[y : y + down, x : x + across], 1 if rotated else 0)

    source = entry.record("sourceSize")
    trim = entry.record("spriteSourceSize")
    whole_width = source.integer("w", width, low=0)
    whole_height = source.integer("h", height, low=0)
    left = trim.integer("x", 0, low=0, high=whole_width)
    top = trim.integer("y", 0, low=0, high=whole_height)
    # Aseprite's inner padding makes a frame larger than its source size.
    whole_width = max(whole_width, left + width)
    whole_height = max(whole_height, top + height)
    with entry.locating_errors():
        check_size("it", whole_width, whole_height)
    sheet.count_frame(entry.path, whole_width, whole_height)
    untrimmed = np.zeros((whole_height, whole_width, 4), np.uint8)
    untrimmed[top : top + height, left : left + width] = pixels

    pivot_key = "pivot" if "pivot" in entry else "anchor"
    pivot = entry.record(pivot_key).point("x", "y") if pivot_key in entry else None
    seconds = entry.number("duration", low=0) / 1000 if "duration" in entry else None
    return SheetFrame(name, untrimmed, seconds, pivot)


def _add_aseprite_tags(sheet: SheetData, pack: Record) -> None:
    """Each of these is a range of frames."""
    last_frame = len(sheet.frames) - 1
    duplicates = Counter[str]()
    for tag in pack.record("meta").records("frameTags"):
        written_name = tag.text("name")
        tag = tag.labelled(f"tag {written_name!r}")
        first = tag.integer("from", low=0, high=last_frame)
        last = tag.integer("to", low=first, high=last_frame)
        repeat = tag.integer("repeat", 0, low=0, high=65535) or None
        name = written_name
        while name in sheet.tags:  # Aseprite lets tags share a name
            duplicates[written_name] += 1
            name = f"{written_name} {duplicates[written_name] + 1}"
        direction = tag.choice("direction", DIRECTIONS, "forward")
        sheet.tags[name] = Tag(range(first, last + 1), direction, repeat)


def _add_listed_animations(sheet: SheetData, pack: Record) -> None:
    """Each of these is a list of the names of frames."""
    numbers = {frame.name: number for number, frame in enumerate(sheet.frames)}
    animations = pack.record("animations")
    for name in animations.values:
        listed = animations.texts(name)
        for frame in listed:
            if frame not in numbers:
                hint = suggest(frame, numbers)
                raise pack.error(f"the animation {name!r} shows {brief(frame)}, which is no frame; {hint}")
        if listed:
            sheet.tags[name] = Tag([numbers[frame] for frame in listed])


def _add_slices(sheet: SheetData, pack: Record) -> None:
    """Aseprite keeps pivots in its slices. A frame takes that of the first slice to have one."""
    needs_pivot = np.array([frame.pivot is None for frame in sheet.frames])
    for slice_record in pack.record("meta").records("slices"):
        keys = sorted(slice_record.records("keys"), key=_first_frame)
        starts = [_first_frame(key) for key in keys]
        stops = [*starts[1:], len(sheet.frames)]
        boxes = [Rect(*(key.record("bounds").number(side) for side in "xywh")) for key in keys]
        sheet.slices[slice_record.text("name")] = list(zip(starts, boxes, strict=True))
        for key, box, start, stop in zip(keys, boxes, starts, stops, strict=False):
            if "pivot" not in key:
                continue
            for number in (start + np.flatnonzero(needs_pivot[start:stop])).tolist():
                frame = sheet.frames[number]
                x, y = key.record("pivot").point("x", "y")
                height, width = frame.pixels.shape[:2]
                sheet.frames[number] = frame._replace(pivot=((box.x + x) / width, (box.y + y) / height))
                needs_pivot[number] = False


def _first_frame(key: Record) -> int:
    return key.integer("frame", 0, low=0)
