"""Aseprite's tags and slices, which a document and its exported JSON have alike."""

from bisect import bisect_left, bisect_right
from pathlib import Path

import numpy as np

from renderer.base.errors import AssetError
from renderer.formats.aseprite.document import FrameTag, SliceKey
from renderer.formats.sheets.data import DIRECTIONS, SheetData, Tag, distinct
from renderer.formats.sheets.numbering import Numbering

MAX_TAGGED_FRAMES = 1 << 24  # in all tags


def add_tags(sheet: SheetData, path: Path, tags: list[FrameTag], numbering: Numbering) -> None:
    """A tag has as many of its frames as were exported, and is left out if none were."""
    numbers = sorted(numbering.places)
    places = [numbering.places[number] for number in numbers]
    count = 0
    for name, tag in zip(distinct(tag.name for tag in tags), tags, strict=True):
        frames = numbering.named.get(name) or places[bisect_left(numbers, tag.first) : bisect_right(numbers, tag.last)]
        count += len(frames)
        if count > MAX_TAGGED_FRAMES:
            raise AssetError(f"{path}: its tags have more frames than the limit of {MAX_TAGGED_FRAMES:,} in all")
        if frames:
            direction = DIRECTIONS[tag.direction if tag.direction < len(DIRECTIONS) else 0]
            sheet.tags[name] = Tag(frames, direction, tag.repeat or None)


def add_slices(sheet: SheetData, slices: list[tuple[str, list[SliceKey]]], numbering: Numbering) -> None:
    """Of slices that share a name, the last has it."""
    slices = [(name, sorted(keys, key=lambda key: key.frame)) for name, keys in slices]
    names = distinct(name for name, _ in reversed(slices))[::-1]
    reached = np.maximum.accumulate(numbering.numbers).tolist()

    def first_place(key: SliceKey) -> int:
        return bisect_left(reached, key.frame) if key.frame <= reached[-1] else max(key.frame, len(reached))

    for name, (_, keys) in zip(names, slices, strict=True):
        sheet.slices[name] = [(first_place(key), key.bounds) for key in keys]
        for _, bounds, center, _ in keys:
            if center and center.width and center.height:
                sheet.add_borders(name, center.x, center.y, bounds.width - center.right, bounds.height - center.bottom)
    _add_pivots(sheet, [keys for _, keys in slices], numbering)


def _add_pivots(sheet: SheetData, slices: list[list[SliceKey]], numbering: Numbering) -> None:
    """A frame takes the pivot of the first slice that has one there."""
    waiting = sorted(
        (number, place) for place, number in enumerate(numbering.numbers) if sheet.frames[place].pivot is None
    )
    for keys in slices:
        for key, next_key in zip(keys, [*keys[1:], None], strict=False):
            if not (key.pivot and key.bounds.width and key.bounds.height):  # a slice is hidden by having no size
                continue
            span = slice(bisect_left(waiting, (key.frame,)), next_key and bisect_left(waiting, (next_key.frame,)))
            for _, place in waiting[span]:
                frame = sheet.frames[place]
                height, width = frame.pixels.shape[:2]
                pivot = (key.bounds.x + key.pivot[0]) / width, (key.bounds.y + key.pivot[1]) / height
                sheet.frames[place] = frame._replace(pivot=pivot)
            del waiting[span]
