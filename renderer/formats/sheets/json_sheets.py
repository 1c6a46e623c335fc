"""The JSON that Aseprite and TexturePacker write beside a packed picture."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import brief, suggest
from renderer.base.files import resolved
from renderer.base.rect import Rect
from renderer.formats.aseprite.document import FrameTag, SliceKey
from renderer.formats.documents import parse_json, read_document
from renderer.formats.record import Budget, Record
from renderer.formats.sheets.cutting import Packing, cut_frame
from renderer.formats.sheets.data import DIRECTIONS, SheetData, SheetFrame, Tag, check_limits
from renderer.formats.sheets.numbering import document_numbers, is_in_order_of_tags
from renderer.formats.sheets.pages import Page, Pages
from renderer.formats.sheets.tags_and_slices import add_slices, add_tags

MAX_TRIANGLE_ROWS = 1 << 23  # the heights of all the triangles of a sheet that is packed as polygons


class _RepeatedKeys(dict[str, Any]):
    """A JSON object in which a key occurs twice. `pairs` has every one."""

    pairs: list[tuple[str, Any]]


def read_json_sheet(path: Path, pages: Pages) -> SheetData:
    """It has no frames if the JSON is of some other kind."""
    sheet = SheetData()
    main = _open(path)
    packs = _with_related_packs(main, pages)
    is_aseprite = "aseprite" in str(main.record("meta").values.get("app")).lower()
    tags = [_tag(tag) for pack in packs for tag in pack.record("meta").records("frameTags")]
    aseprite_tags = tags if is_aseprite else []
    # TexturePacker's form for Phaser lists pages.
    listings = [listing for pack in packs for listing in pack.records("textures") or [pack]]
    filled = [(listing, entries) for listing in listings if (entries := _frame_entries(listing, aseprite_tags))]
    if not filled:
        return sheet
    check_limits(path, sum(len(entries) for _, entries in filled))

    owners = [listing if "image" in listing else listing.record("meta") for listing, _ in filled]
    triangle_rows = Budget(MAX_TRIANGLE_ROWS, "rows of triangles")
    for (_, entries), page in zip(filled, pages.read(owners, "image"), strict=True):
        for name, entry in entries:
            entry = entry.labelled(f"frame {name!r}")
            sheet.frames.append(_frame(sheet, name, entry, page, triangle_rows, is_aseprite=is_aseprite))

    numbering = document_numbers([frame.name for frame in sheet.frames], tags, is_aseprite=is_aseprite)
    add_tags(sheet, path, tags, numbering)
    add_slices(sheet, [_slice(each) for each in main.record("meta").records("slices")], numbering)
    _add_listed_animations(sheet, packs)
    sheet.scale = main.record("meta").number("scale", 1.0)
    return sheet


def _open(path: Path) -> Record:
    return parse_json(read_document(path), path, make_object=_object_of)


def _object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """If Aseprite's format for names has no frame number in it, several frames have the same key."""
    values = dict(pairs)
    if len(values) < len(pairs):
        values = _RepeatedKeys(values)
        values.pairs = pairs
    return values


def _with_related_packs(main: Record, pages: Pages) -> list[Record]:
    """A sheet's JSON, and then that of each other file that TexturePacker spread its frames over."""
    by_file = {resolved(main.path): main}
    for name in main.record("meta").texts("related_multi_packs"):
        path = main.path.parent / name
        real_path = resolved(path)
        if real_path not in by_file:
            pages.files.append(path)
            with main.locating_errors():
                by_file[real_path] = _open(path)
    return list(by_file.values())


def _frame_entries(listing: Record, aseprite_tags: list[FrameTag]) -> list[tuple[str, Record]]:
    """Each frame's name and record, whether the file has them in an object or in a list."""
    values = listing.values.get("frames")
    if isinstance(values, _RepeatedKeys):
        return [(name, Record({name: entry}, listing.path).record(name)) for name, entry in values.pairs]
    if isinstance(values, dict):
        frames = listing.record("frames")
        names = list(values)
        in_number_order = _in_number_order(names)
        order = names if is_in_order_of_tags(names, in_number_order, aseprite_tags) else in_number_order
        return [(name, frames.record(name)) for name in order]
    return [(entry.text("filename", str(number)), entry) for number, entry in enumerate(listing.records("frames"))]


def _in_number_order(names: list[str]) -> list[str]:
    """Sort names that differ only in their numbers, and leave any others as they are.

    Tags refer to frames by position, and a tool that sorts JSON keys puts "run 10" before "run 2".
    """
    without_numbers = {tuple(re.split(r"[0-9]+", name)) for name in names}
    if len(without_numbers) > 1:
        return names
    return sorted(names, key=lambda name: [digits.zfill(20) for digits in re.findall(r"[0-9]+", name)])


def _frame(
    sheet: SheetData, name: str, entry: Record, page: Page, triangle_rows: Budget, *, is_aseprite: bool
) -> SheetFrame:
    x, y, width, height = (entry.record("frame").integer(key, low=0) for key in "xywh")
    trim = entry.record("spriteSourceSize")

    # Aseprite's inner padding is part of "frame", but not of "spriteSourceSize".
    padding, odd = divmod(width - trim.integer("w", width, low=0), 2)
    if padding > 0 and not odd and height - trim.integer("h", height, low=0) == 2 * padding:
        x += padding
        y += padding
        width -= 2 * padding
        height -= 2 * padding

    source = entry.record("sourceSize")
    whole_size = source.integer("w", width, low=0), source.integer("h", height, low=0)
    pivot_key = "pivot" if "pivot" in entry else "anchor"
    pivot = entry.record(pivot_key).point("x", "y") if pivot_key in entry else None
    # A frame that was cropped, or split from a grid, is whole in itself. Its offset says only where it once was.
    if whole_size == (width, height) and (is_aseprite or not entry.flag("trimmed", True)):
        offset = 0, 0
        left, top = trim.point("x", "y")
        if pivot is None and (left or top) and width and height and not is_aseprite:
            pivot = -left / width, -top / height
    else:
        offset = trim.integer("x", 0, low=0, high=whole_size[0]), trim.integer("y", 0, low=0, high=whole_size[1])

    turns = int(entry.flag("rotated"))
    triangles = _triangles(entry, triangle_rows) if "triangles" in entry and "verticesUV" in entry else None
    frame = cut_frame(sheet, name, entry, page, Packing((x, y), (width, height), turns, offset, whole_size, triangles))
    _note_borders(sheet, frame, entry)
    seconds = entry.number("duration", low=0) / 1000 if "duration" in entry else None
    return frame._replace(seconds=seconds, pivot=pivot)


def _note_borders(sheet: SheetData, frame: SheetFrame, entry: Record) -> None:
    """TexturePacker gives a nine-slice's borders for PixiJS, and its middle for Phaser."""
    height, width = frame.pixels.shape[:2]
    if isinstance(entry.values.get("borders"), dict):
        borders = entry.record("borders")
        sheet.add_borders(frame.name, *(borders.number(side, 0) for side in ("left", "top", "right", "bottom")))
    elif isinstance(entry.values.get("scale9Borders"), dict):
        middle = _rect(entry.record("scale9Borders"))
        sheet.add_borders(frame.name, middle.x, middle.y, width - middle.right, height - middle.bottom)


def _triangles(entry: Record, triangle_rows: Budget) -> Array | None:
    """With polygon packing, a frame's rectangle holds parts of its neighbours too."""
    points = _table(entry, "verticesUV", 2)
    corners = _table(entry, "triangles", 3)
    if not len(corners):
        return None
    if (corners % 1).any() or corners.min() < 0 or corners.max() >= len(points):
        raise entry.error(f"triangles must refer to its {len(points)} verticesUV, counting from 0")
    triangles: Array = points[corners.astype(int)]
    triangle_rows.spend(entry, int(np.ceil(np.ptp(triangles[..., 1], axis=1)).sum()))
    return triangles


def _table(entry: Record, key: str, columns: int) -> Array:
    rows = entry.values[key]
    if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == columns for row in rows):
        raise entry.error(f"{key} must be a list of lists of {columns} numbers, not {brief(rows)}")
    flat = Record({key: [number for row in rows for number in row]}, entry.path, entry.label)
    return np.array(flat.numbers(key), float).reshape(-1, columns)


def _tag(tag: Record) -> FrameTag:
    name = tag.text("name")
    tag = tag.labelled(f"tag {name!r}")
    first = tag.integer("from", low=0)
    last = tag.integer("to", low=first)
    direction = DIRECTIONS.index(tag.choice("direction", DIRECTIONS, "forward"))
    return FrameTag(name, first, last, direction, tag.integer("repeat", 0, low=0, high=65535))


def _slice(record: Record) -> tuple[str, list[SliceKey]]:
    keys = [
        SliceKey(
            key.integer("frame", 0, low=0),
            _rect(key.record("bounds")),
            _rect(key.record("center")) if "center" in key else None,
            key.record("pivot").point("x", "y") if "pivot" in key else None,
        )
        for key in record.records("keys")
    ]
    return record.text("name"), keys


def _rect(record: Record) -> Rect:
    return Rect(*(record.number(side) for side in "xywh"))


def _add_listed_animations(sheet: SheetData, packs: list[Record]) -> None:
    """Each of these is a list of the names of frames."""
    numbers = {frame.name: number for number, frame in enumerate(sheet.frames)}
    for pack in packs:
        animations = pack.record("animations")
        for name in animations.values:
            listed = animations.texts(name)
            for frame in listed:
                if frame not in numbers:
                    hint = suggest(frame, numbers)
                    raise pack.error(f"the animation {name!r} shows {brief(frame)}, which is no frame; {hint}")
            if listed:
                sheet.tags[name] = Tag([numbers[frame] for frame in listed])
