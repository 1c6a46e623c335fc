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
    name: str
    pixels: Array  # untrimmed and upright
    seconds: float | None
    pivot: tuple[float, float] | None = None


class Tag(NamedTuple):
    frames: Sequence[int]
    direction: str = "forward"
    repeat: int | None = None


@dataclass(slots=True)
class SheetData:
    frames: list[SheetFrame] = field(default_factory=list)
    tags: dict[str, Tag] = field(default_factory=dict)
    slices: dict[str, list[tuple[int, Rect]]] = field(default_factory=dict)  # each from a frame on
    scale: float = 1.0
    pixels: int = 0

    def spend(self, path: Path, width: int, height: int) -> None:
        self.pixels += width * height
        if len(self.frames) == MAX_FRAMES or self.pixels > MAX_SHEET_PIXELS:
            raise AssetError(f"{path}: a sheet may have {MAX_FRAMES:,} frames, of {MAX_SHEET_PIXELS:,} pixels in all")


def read_sheet(path: Path, *, normals: bool = False) -> SheetData:
    """With `normals`, the same frames cut from the normal maps beside its pictures."""
    sheet = SheetData()
    if path.suffix.lower() != ".json":
        for number, (pixels, milliseconds) in enumerate(read_animation(normals_beside(path) if normals else path)):
            sheet.spend(path, *pixels.shape[:2])
            # Browsers show a frame of 10 ms or less for 100, and so files count on that.
            sheet.frames.append(SheetFrame(str(number), pixels, milliseconds / 1000 if milliseconds > 10 else 0.1))
        return sheet

    first, budget = open_json(path), Budget(MAX_USED_PIXELS, "pixels")
    by_file = {resolved(path): first}
    for name in first.record("meta").texts("related_multi_packs"):
        if (real := resolved(path.parent / name)) not in by_file:
            with first.blamed():
                by_file[real] = open_json(path.parent / name)
    packs = by_file.values()
    for pack in packs:
        for page in pack.records("textures") or [pack]:  # TexturePacker's form for Phaser lists pages
            _add_frames(sheet, page, normals, budget)
    if not sheet.frames:
        raise first.error("there are no frames; is this a sprite sheet?")
    for pack in packs:
        _add_tags(sheet, pack)
    _add_slices(sheet, first)
    sheet.scale = first.record("meta").number("scale", 1.0)
    return sheet


def _add_frames(sheet: SheetData, page: Record, normals: bool, budget: Budget) -> None:
    if isinstance(page.values.get("frames"), dict):
        entries = [(name, page.record("frames").record(name)) for name in _in_order(list(page.record("frames").values))]
    else:
        entries = [(entry.text("filename", str(n)), entry) for n, entry in enumerate(page.records("frames"))]
    if not entries:
        return
    owner = page if "image" in page else page.record("meta")
    path = owner.file("image") if "image" in owner else page.path.with_suffix(".png")
    beside = page.path.parent / path.name  # the path is often one on the author's own computer
    path = beside if is_file(beside) and not is_file(path) else path
    with page.blamed():
        picture = read_pixels(normals_beside(path) if normals else path)
    budget.spend(page, *picture.shape[1::-1])
    for name, entry in entries:
        sheet.frames.append(_cut(sheet, name, entry.labelled(f"frame {name!r}"), picture))


def _in_order(names: list[str]) -> list[str]:
    """Tags count frames, and a tool that sorts JSON keys puts "run 10" before "run 2"."""
    if len({tuple(re.split(r"[0-9]+", name)) for name in names}) > 1:
        return names
    return sorted(names, key=lambda name: [digits.zfill(20) for digits in re.findall(r"[0-9]+", name)])


def _cut(sheet: SheetData, name: str, entry: Record, picture: Array) -> SheetFrame:
    x, y, width, height = (entry.record("frame").integer(key, low=0) for key in "xywh")
    rotated = entry.flag("rotated")
    across, down = (height, width) if rotated else (width, height)
    if x + across > picture.shape[1] or y + down > picture.shape[0]:
        raise entry.error(f"{across}x{down} at ({x}, {y}) is not inside the picture, which is {picture.shape[1::-1]}")
    pixels = np.rot90(picture[y : y + down, x : x + across], 1 if rotated else 0)

    source, trim = entry.record("sourceSize"), entry.record("spriteSourceSize")
    whole_width, whole_height = source.integer("w", width, 0), source.integer("h", height, 0)
    left, top = trim.integer("x", 0, 0, whole_width), trim.integer("y", 0, 0, whole_height)
    # Aseprite's inner padding makes a frame larger than its source size.
    whole_width, whole_height = max(whole_width, left + width), max(whole_height, top + height)
    with entry.blamed():
        check_size("it", whole_width, whole_height)
    sheet.spend(entry.path, whole_width, whole_height)
    canvas = np.zeros((whole_height, whole_width, 4), np.uint8)
    canvas[top : top + height, left : left + width] = pixels

    pivot = next((entry.record(key).point("x", "y") for key in ("pivot", "anchor") if key in entry), None)
    return SheetFrame(name, canvas, entry.number("duration", low=0) / 1000 if "duration" in entry else None, pivot)


def _add_tags(sheet: SheetData, pack: Record) -> None:
    last, uses = len(sheet.frames) - 1, Counter[str]()
    for tag in pack.record("meta").records("frameTags"):
        tag = tag.labelled(f"tag {tag.text('name')!r}")
        first = tag.integer("from", low=0, high=last)
        frames = range(first, tag.integer("to", low=first, high=last) + 1)
        repeat = tag.integer("repeat", 0, 0, 65535) or None
        name = written = tag.text("name")
        while name in sheet.tags:  # Aseprite lets tags share a name
            uses[written] += 1
            name = f"{written} {uses[written] + 1}"
        sheet.tags[name] = Tag(frames, tag.choice("direction", DIRECTIONS, "forward"), repeat)
    numbers = {frame.name: number for number, frame in enumerate(sheet.frames)}
    animations = pack.record("animations")
    for name in animations.values:
        listed = animations.texts(name)
        for frame in listed:
            if frame not in numbers:
                raise pack.error(
                    f"the animation {name!r} shows {brief(frame)}, which is no frame; {suggest(frame, numbers)}"
                )
        if listed:
            sheet.tags[name] = Tag([numbers[frame] for frame in listed])


def _add_slices(sheet: SheetData, pack: Record) -> None:
    """Aseprite keeps pivots in its slices. A frame takes that of the first slice to have one."""
    lacking = np.array([frame.pivot is None for frame in sheet.frames])
    for piece in pack.record("meta").records("slices"):
        keys = sorted(piece.records("keys"), key=lambda key: key.integer("frame", 0, 0))
        starts = [key.integer("frame", 0, 0) for key in keys]
        boxes = [Rect(*(key.record("bounds").number(side) for side in "xywh")) for key in keys]
        sheet.slices[piece.text("name")] = list(zip(starts, boxes, strict=True))
        for key, box, start, stop in zip(keys, boxes, starts, [*starts[1:], len(sheet.frames)], strict=False):
            for number in (start + np.flatnonzero(lacking[start:stop])).tolist() if "pivot" in key else ():
                frame, lacking[number] = sheet.frames[number], False
                (x, y), (height, width) = key.record("pivot").point("x", "y"), frame.pixels.shape[:2]
                sheet.frames[number] = frame._replace(pivot=((box.x + x) / width, (box.y + y) / height))
