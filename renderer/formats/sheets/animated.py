"""Files whose frames are whole pictures: Aseprite documents, and animated GIF, WebP and PNG."""

from pathlib import Path

from renderer.base.errors import ArgumentError, AssetError
from renderer.base.files import read_bytes
from renderer.formats.aseprite import MAX_FILE_BYTES, flatten, parse_document
from renderer.formats.file_kinds import is_aseprite, read_head
from renderer.formats.images import normals_beside, read_animation
from renderer.formats.sheets.data import SheetData, SheetFrame, check_limits
from renderer.formats.sheets.numbering import Numbering
from renderer.formats.sheets.pages import Pages
from renderer.formats.sheets.tags_and_slices import add_slices, add_tags


def read_animated_sheet(path: Path, pages: Pages) -> SheetData:
    """Frames are named by their numbers."""
    sheet = _read(path)
    if pages.given is not None:
        raise ArgumentError(f"{path} holds its own pictures, so it takes no image=")
    sheet.frames = [frame._replace(premultiplied=pages.premultiplied) for frame in sheet.frames]
    if pages.normals:
        pages.files.append(normals_beside(path))
        maps = _read(normals_beside(path)).frames
        if len(maps) != len(sheet.frames):
            raise AssetError(f"{path} has {len(sheet.frames)} frames, but its normal map has {len(maps)}")
        sheet.frames = [frame._replace(normals=each.pixels) for frame, each in zip(sheet.frames, maps, strict=True)]
    return sheet


def _read(path: Path) -> SheetData:
    return _read_aseprite(path) if is_aseprite(read_head(path)) else _read_picture(path)


def _read_aseprite(path: Path) -> SheetData:
    document = parse_document(read_bytes(path, MAX_FILE_BYTES), str(path))
    count = len(document.frames)
    check_limits(path, count, count * document.size[0] * document.size[1])
    sheet = SheetData()
    for number, pixels in enumerate(flatten(document, document.frames)):
        sheet.frames.append(SheetFrame(str(number), pixels, seconds=document.frames[number].milliseconds / 1000))
    numbering = Numbering.plain(count)
    add_tags(sheet, path, document.tags, numbering)
    add_slices(sheet, document.slices, numbering)
    return sheet


def _read_picture(path: Path) -> SheetData:
    sheet = SheetData()
    for number, (pixels, milliseconds) in enumerate(read_animation(path)):
        height, width = pixels.shape[:2]
        sheet.count_frame(path, width, height)
        # Browsers show a frame of 10 ms or less for 100, and so files count on that.
        seconds = milliseconds / 1000 if milliseconds > 10 else 0.1
        sheet.frames.append(SheetFrame(str(number), pixels, seconds=seconds))
    return sheet
