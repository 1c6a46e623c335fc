"""The folder that a world is saved with, which holds all of its look that a MAP cannot.

For level.map there is an index, level.art.json. It names a PNG for each image, and an archive of the game's own files
if there are any. Those are named after their contents, so that maps can share the folder, and a save that stops
halfway spoils nothing: the index is replaced last.
"""

from __future__ import annotations

import hashlib
import json
import os
import struct
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import is_file, read_bytes, reason, replacing
from renderer.formats.build.art import MAX_ARCHIVE_BYTES, MAX_TILES, GameFiles
from renderer.formats.documents import open_json
from renderer.formats.images import MAX_USED_PIXELS, Picture, png_bytes, premultiply, read_pixels
from renderer.formats.record import Budget, Record
from renderer.sectors.art import Art, Lookup
from renderer.sectors.plan import ends
from renderer.sectors.pose import FARTHEST, Pose

if TYPE_CHECKING:
    from renderer.sectors.world import World

_SUFFIX = ".art.json"
_VERSION = 1
_MOST_SKY_BITS = 8
_POSE_FIELDS = "x", "y", "z", "ang", "horiz"


def index_path(map_file: Path, folder: Path) -> Path:
    """Where the index of a map's art belongs."""
    return folder / f"{map_file.stem}{_SUFFIX}"


def find_index(map_file: Path, folder: Path) -> Path | None:
    """The index of a map's art, or None if this may be a game's own folder or archive."""
    index = index_path(map_file, folder)
    if is_file(index):
        return index
    others = sorted(folder.glob(f"*{_SUFFIX}")) if os.path.isdir(folder) else []  # noqa: PTH112 - it never raises
    if others and "TILES000.ART" not in GameFiles(folder):
        raise AssetError(f"{folder}: there is no {index.name}; if the map was renamed, rename {others[0].name} too")
    return None


@contextmanager
def made_folder(folder: Path) -> Iterator[None]:
    """Make a folder if it is missing. If the block then fails and leaves it empty, it is removed again."""
    was_there = os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise AssetError(f"{folder}: cannot make a folder for the art there: {reason(error)}") from None
    try:
        yield
    except BaseException:
        if not was_there:
            with suppress(OSError):
                folder.rmdir()
        raise


def write(world: World, index: Path) -> None:
    """Write a world's pictures beside `index`, and then the index."""
    art = world.art
    start = world._checked_start()
    sky_bits = checks.integer("sky_bits", world.sky_bits)
    checks.number("sky_bits", sky_bits, 0, _MOST_SKY_BITS)
    owners = world._geometry.owners
    mirrors = np.flatnonzero(world._geometry.mirrors & (owners >= 0)).tolist()
    contents: dict[str, Any] = {
        "version": _VERSION,
        "start": {field: getattr(start, field) for field in _POSE_FIELDS},
        "sky_bits": sky_bits,
        "mirrors": [{"wall": wall, "ends": _ends_of(world.walls, wall)} for wall in mirrors],
        "picanms": [
            {"tile": tile, "picanm": int(art.picanms[tile])}
            for tile in np.flatnonzero(art.picanms != Art(art._tiles, art.palette).picanms).tolist()
        ],
    }
    contents["skies"] = [{"tile": tile, "tiles": tiles} for tile, tiles in art.skies.items()]
    contents["directions"] = [{"tile": tile, "tiles": tiles} for tile, tiles in art.directions.items()]
    contents["lookups"] = [
        {"pal": pal, "indices": None if indices is None else indices.tolist(), "tint": tint}
        for pal, (indices, tint) in art.lookups.items()
    ]
    with replacing(index) as scratch:
        if art._game_files:
            # Not .grp, or it would be taken for one of the game's own archives in that folder.
            contents["game"] = _store(index.parent, "game-{}.pack", _archive(art._game_files))
        contents["images"] = [
            {"tile": tile, "file": _store(index.parent, "tile-{}.png", png_bytes(_straight(pixels)))}
            for tile, pixels in _pictures(world)
        ]
        scratch.write_text(json.dumps(contents, indent=1) + "\n", "utf-8")


def _pictures(world: World) -> Iterator[tuple[int, Array]]:
    """Each image's tile number and pixels. One that has been released is an error only if the world still shows it."""
    in_use = _tiles_in_use(world)
    for tile in world.art._images:
        try:
            pixels = world.art.colors(tile)
        except ArgumentError:
            if tile in in_use:
                raise
        else:
            yield tile, pixels


def _tiles_in_use(world: World) -> set[int]:
    art = world.art
    walls = world.walls
    sectors = world.sectors
    fields = walls["picnum"], walls["overpicnum"], sectors["floorpicnum"], sectors["ceilingpicnum"]
    tiles = set(np.concatenate([*fields, world.sprites["picnum"]]).tolist()).union(*art.skies.values())
    return tiles.union(*(sides for tile, sides in art.directions.items() if tile in tiles))


def restore(world: World, index: Path) -> None:
    """Give a world that was just read from its MAP the look that it was saved with."""
    saved = open_json(index)
    if (version := saved.integer("version")) != _VERSION:
        raise saved.error(f"this is version {brief(version)} of the index, and only {_VERSION} can be read")
    world.art = _read_art(saved)
    world.sky_bits = saved.integer("sky_bits", 0, 0, _MOST_SKY_BITS)
    _restore_mirrors(world, saved)
    if "start" in saved:
        x, y, z, ang, horiz = (
            saved.record("start").number(field, None, -FARTHEST - 1, FARTHEST) for field in _POSE_FIELDS
        )
        exact = Pose(x, y, z, ang, horiz, world.start.sector)
        if exact._rounded() == world.start._rounded():  # or an editor has moved it
            exact.sector = world.update_sector(x, y, exact.sector)
            world.start = exact


def _read_art(saved: Record) -> Art:
    art = Art.load(saved.file("game")) if "game" in saved else Art()
    budget = Budget(MAX_USED_PIXELS, "pixels")
    read: dict[Path, Array] = {}
    for image in saved.records("images"):
        tile = image.integer("tile", None, 0, MAX_TILES - 1)
        file = image.file("file")
        if file not in read:
            with image.locating_errors():
                size = Picture.open(file).size
            budget.spend(image, *size)
            read[file] = premultiply(read_pixels(file))
        art._images[tile] = read[file]
        art.sizes[tile] = read[file].shape[1::-1]
    for entry in saved.records("directions"):
        tile = entry.integer("tile", None, 0, MAX_TILES - 1)
        sides = _tiles_of(entry)
        if len(sides) not in (5, 8):
            raise entry.error(f"tile {tile} has {len(sides)} sides, and not 5 or 8")
        art.directions[tile] = sides
        art.sizes[tile] = art.sizes[sides[0]]
    for entry in saved.records("skies"):
        tile = entry.integer("tile")
        tiles = _tiles_of(entry)
        with entry.locating_errors():
            art.set_sky(tile, tiles)
    for entry in saved.records("lookups"):
        pal = entry.integer("pal", None, 0, 255)
        listed = [int(index) for index in entry.numbers("indices")]
        with entry.locating_errors():
            indices = art._checked_indices(listed) if listed else None
        art.lookups[pal] = Lookup(indices, tuple(entry.numbers("tint", 3)) if "tint" in entry else None)
    for entry in saved.records("picanms"):
        art.picanms[entry.integer("tile", None, 0, MAX_TILES - 1)] = entry.integer("picanm")
    return art


def _tiles_of(entry: Record) -> tuple[int, ...]:
    tiles = entry.numbers("tiles")
    if not all(0 <= tile < MAX_TILES for tile in tiles):
        raise entry.error(f"tiles must be from 0 to {MAX_TILES - 1:,}, not {brief(tiles)}")
    return tuple(map(int, tiles))


def _restore_mirrors(world: World, saved: Record) -> None:
    """Mirrors are found by their ends, since an editor gives walls new numbers. The number only settles a tie."""
    mirrors = saved.records("mirrors")
    if not mirrors:
        return
    geometry = world._geometry
    by_ends = defaultdict(list)
    for wall in np.flatnonzero(geometry.owners >= 0).tolist():
        by_ends[tuple(_ends_of(world.walls, wall))].append(wall)
    lost = []
    for mirror in mirrors:
        number = mirror.integer("wall")
        if walls := by_ends.get(tuple(mirror.numbers("ends", 4))):
            geometry.mirrors[number if number in walls else walls[0]] = True
        else:
            lost.append(number)
    world.rebuild(geometry.owners[geometry.mirrors].tolist())
    if lost:
        warnings.warn(f"{saved.path}: the map no longer has the walls that were mirrors: {brief(lost)}", stacklevel=5)


def _ends_of(walls: Array, wall: int) -> list[float]:
    start, stop = (complex(end[0]) for end in ends(walls, slice(wall, wall + 1)))
    return [int(start.real), int(start.imag), int(stop.real), int(stop.imag)]


def _store(folder: Path, pattern: str, data: bytes) -> str:
    """Write a file that is named after its contents, unless it is there already, and return its name."""
    path = folder / pattern.format(hashlib.sha256(data).hexdigest()[:16])
    if not is_file(path) or read_bytes(path, MAX_ARCHIVE_BYTES) != data:
        with replacing(path) as scratch:
            scratch.write_bytes(data)
    return path.name


def _archive(files: dict[str, bytes]) -> bytes:
    """These files as a GRP."""
    table = (struct.pack("<12sI", name.encode(), len(data)) for name, data in files.items())
    return b"".join([b"KenSilverman", struct.pack("<I", len(files)), *table, *files.values()])


def _straight(pixels: Array) -> Array:
    """Undo premultiplying. It rounds to the nearest, so that loading gives exactly these pixels again."""
    straight = pixels.copy()
    partly_clear = pixels[..., 3] < 255
    colors = pixels[partly_clear].astype(np.uint16)
    alpha = colors.max(axis=1, keepdims=True)  # or light that a canvas has added would be lost
    colors[:, :3] = (colors[:, :3] * 255 + alpha // 2) // np.maximum(alpha, 1)
    colors[:, 3:] = alpha
    straight[partly_clear] = colors
    return straight
