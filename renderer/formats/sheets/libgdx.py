"""The text atlas of libGDX and Spine, in its old layout and in that of libGDX 1.9.13 and Spine 4.

It is a list of blocks. Each is a line with a name, and then lines of `key: value, value`. A block that names a
picture starts a page, and the blocks after it are that page's regions.
"""

import io
import re
from pathlib import Path
from typing import NamedTuple

from renderer.base.errors import AssetError, brief
from renderer.base.files import read_exact_text
from renderer.formats.record import LINE, Record
from renderer.formats.sheets.cutting import Packing, cut_frame
from renderer.formats.sheets.data import SheetData, SheetFrame, Tag, check_limits
from renderer.formats.sheets.pages import Page, Pages

MAX_ATLAS_BYTES = 32 << 20
MAX_ATLAS_LINES = 1 << 20
_NAME = "#name"  # the key of a block's first line
_FIELD = re.compile(r"(\w++)\s*+:(?![\\/])(.*)")  # but not C:\art\pack.png
_PAGE_KEYS = "format", "filter", "repeat", "pma"
_TURNS = {"false": 0, "true": 1, "0": 0, "90": 1, "180": 2, "270": 3}  # anticlockwise


class _Region(NamedTuple):
    name: str
    number: int  # in an animation, or -1. The packer takes it from a name such as walk_3.png
    frame: SheetFrame


def read_libgdx_atlas(path: Path, pages: Pages) -> SheetData:
    listings = [(page, regions) for page, regions in _listings(path) if regions]
    sheet = SheetData()
    if not listings:
        return sheet
    check_limits(path, sum(len(regions) for _, regions in listings))
    regions = []
    for (owner, blocks), page in zip(listings, pages.read([owner for owner, _ in listings], _NAME), strict=True):
        page = page._replace(premultiplied=page.premultiplied or owner.flag("pma"))
        regions += [_region(sheet, block, page) for block in blocks]
    _add_in_order(sheet, regions)
    sheet.tag_numbered_frames()
    sheet.scale = listings[0][0].number("scale", 1.0)
    return sheet


def _listings(path: Path) -> list[tuple[Record, list[Record]]]:
    """Each page, with its regions. libGDX itself goes only by blank lines, which editors and merges add and remove."""
    listings: list[tuple[Record, list[Record]]] = []
    for block, follows_blank in _blocks(path):
        is_region = "xy" in block or "bounds" in block
        if not is_region and (follows_blank or any(key in block for key in _PAGE_KEYS)):
            listings.append((block, []))
        elif listings:
            listings[-1][1].append(block.labelled(f"region {block.text(_NAME)!r}"))
        else:
            raise block.error(f"expected the name of a picture before the region {brief(block.text(_NAME))}")
    return listings


def _blocks(path: Path) -> list[tuple[Record, bool]]:
    """Each with whether it is the first, or has a blank line before it."""
    text = read_exact_text(path, MAX_ATLAS_BYTES)
    if text.count("\n") > MAX_ATLAS_LINES:
        raise AssetError(f"{path}: it has more lines than the limit of {MAX_ATLAS_LINES:,}")

    blocks: list[tuple[Record, bool]] = []
    follows_blank = True
    for number, line in enumerate(map(str.strip, io.StringIO(text)), 1):
        if field := _FIELD.match(line):
            if not blocks:
                continue  # a header, which libGDX ignores too
            key, value = field.groups()
            block = blocks[-1][0]
            if key in block:
                raise AssetError(f"{path}:{number}: {brief(block.text(_NAME))} has {key} twice; is a name missing?")
            block.values[key] = value.strip()
        elif line:
            blocks.append((Record({_NAME: line, LINE: number}, path), follows_blank))
        follows_blank = not line or not blocks
    return blocks


def _region(sheet: SheetData, block: Record, page: Page) -> _Region:
    if "xy" in block:
        x, y, width, height = _integers(block, "xy", 2) + _integers(block, "size", 2)
    else:
        x, y, width, height = _integers(block, "bounds", 4)
    if "offsets" in block:
        left, bottom, whole_width, whole_height = _integers(block, "offsets", 4, low=None)
    else:
        left, bottom = _integers(block, "offset", 2, low=None) if "offset" in block else (0, 0)
        whole_width, whole_height = _integers(block, "orig", 2) if "orig" in block else (0, 0)
    whole_size = whole_width or width, whole_height or height
    offset = left, whole_size[1] - height - bottom  # libGDX's y grows upward
    turns = _TURNS.get(block.text("rotate", "false").lower())
    if turns is None:
        raise block.error(f"rotate must be true, false, 90, 180 or 270, not {brief(block.text('rotate'))}")

    name = block.text(_NAME)
    number = block.integer("index", -1)
    full_name = name if number < 0 else f"{name}_{number}"
    if "split" in block:
        split_left, split_right, split_top, split_bottom = _integers(block, "split", 4, low=None)
        sheet.add_borders(full_name, split_left, split_top, split_right, split_bottom)
    packing = Packing((x, y), (width, height), -turns, offset, whole_size)
    return _Region(name, number, cut_frame(sheet, full_name, block, page, packing))


def _integers(block: Record, key: str, count: int, low: int | None = 0) -> list[int]:
    text = block.text(key)
    words = [word.strip() for word in text.split(",", count)]
    if len(words) == count and all(re.fullmatch(r"[-+]?[0-9]{1,9}(\.0*)?", word) for word in words):
        numbers = [int(float(word)) for word in words]
        if low is None or min(numbers) >= low:
            return numbers
    kind = "whole numbers" if low is None else f"whole numbers from {low}"
    raise block.error(f"{key} must be {count} {kind}, with commas between them, not {brief(text)}")


def _add_in_order(sheet: SheetData, regions: list[_Region]) -> None:
    """Regions of one name are an animation. They come in the order that packed best, and are put in their own."""
    by_name: dict[str, list[_Region]] = {}
    for region in regions:
        by_name.setdefault(region.name, []).append(region)
    for name, own in by_name.items():
        own.sort(key=lambda region: region.number)
        numbered = [place for place, region in enumerate(own, len(sheet.frames)) if region.number >= 0]
        sheet.frames += [region.frame for region in own]
        if numbered:
            sheet.tags[name] = Tag(numbered)
            sheet.other_names[name] = numbered[0]
