"""The XML atlas of Sparrow and Starling, which Adobe Animate, TexturePacker and Kenney's packs also use."""

from pathlib import Path

from renderer.formats.documents import parse_xml, read_document
from renderer.formats.record import Record
from renderer.formats.sheets.cutting import Packing, cut_frame
from renderer.formats.sheets.data import SheetData, SheetFrame, check_limits, run_and_number
from renderer.formats.sheets.pages import Page, Pages

_MAX_DEPTH = 16


def read_sparrow_atlas(path: Path, pages: Pages) -> SheetData:
    """It has no frames if the XML is of some other kind."""
    root = parse_xml(read_document(path), path, _MAX_DEPTH)
    entries = [Record(element.attrib, path) for element in root.iter("SubTexture")]
    sheet = SheetData()
    if not entries:
        return sheet
    check_limits(path, len(entries))
    atlas = Record(root.attrib, path)
    (page,) = pages.read([atlas], "imagePath")
    pivots: dict[str, tuple[float, float]] = {}  # in pixels. Animate gives one only to an animation's first frame
    for entry in entries:
        name = entry.text("name")
        entry = entry.labelled(f"frame {name!r}")
        frame = _frame(sheet, name, entry, page)
        run, _ = run_and_number(name) or (name, 0)
        if "pivotX" in entry or "pivotY" in entry:
            pivots[run] = entry.point("pivotX", "pivotY")
        if run in pivots:
            height, width = frame.pixels.shape[:2]
            frame = frame._replace(pivot=(pivots[run][0] / width, pivots[run][1] / height))
        sheet.frames.append(frame)
    sheet.tag_numbered_frames()
    sheet.scale = atlas.number("scale", 1.0)
    return sheet


def _frame(sheet: SheetData, name: str, entry: Record, page: Page) -> SheetFrame:
    """Starling reads fractions, so some tools write them."""
    x, y, width, height = (round(entry.number(key, low=0)) for key in ("x", "y", "width", "height"))
    turns = int(entry.flag("rotated"))
    size = (height, width) if turns else (width, height)  # the file has the size in the page
    whole_width, whole_height = (round(entry.number(key, 0, low=0)) for key in ("frameWidth", "frameHeight"))
    if whole_width and whole_height:
        is_blank = not width or not height  # such a frame may have an offset of a hundred million
        offset = (0, 0) if is_blank else (-round(entry.number("frameX", 0)), -round(entry.number("frameY", 0)))
        packing = Packing((x, y), size, turns, offset, (whole_width, whole_height))
    else:
        packing = Packing((x, y), size, turns, (0, 0), size)
    return cut_frame(sheet, name, entry, page, packing)
