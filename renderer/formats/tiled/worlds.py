"""A Tiled world: maps that are placed by a list, or by the numbers in their names."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from renderer.base.errors import brief
from renderer.base.files import is_file, reason
from renderer.formats.documents import MAX_FILE_BYTES
from renderer.formats.level import LevelData, Selection, level_index
from renderer.formats.record import Budget, Record
from renderer.formats.tiled.document import parse_document
from renderer.formats.tiled.files import TiledFiles
from renderer.formats.tiled.maps import read_map

if TYPE_CHECKING:
    import regex

MAP_SUFFIXES = ".tmx", ".tmj", ".json", ".xml"
MAX_MAPS = 1 << 16
MAX_LOADED_MAPS = 1024
MAX_PATTERNS = 64
MAX_PATTERN_LENGTH = 256
MAX_REPEATS = 10_000  # the product of a pattern's counts, such as {3}, since compiling writes them out
MAX_MATCHING_SECONDS = 2.0
_RECURSION = re.compile(r"\(\?(R|[-+]?\d|&|P[>&])")  # which can fill memory well within that time


class _PlacedMap(NamedTuple):
    path: Path
    id: str  # its path from the world's folder
    position: tuple[float, float]
    entry: Record  # in the world's list of maps or of patterns


def read_world(world: Record, only: Selection, files: TiledFiles) -> list[LevelData]:
    """Read the maps of a world. Each has a tileset of its own."""
    placed = _place_maps(world)
    if isinstance(only, frozenset):
        placed = [each for each in placed if each.id in only]
    elif only is not None:
        ids = [each.id for each in placed]
        placed = [placed[level_index(world, only, ids if only in ids else [each.path.stem for each in placed])]]
    if len(placed) > MAX_LOADED_MAPS:
        raise world.error(f"it has more maps than the limit of {MAX_LOADED_MAPS:,} at once; load them by name")
    files.named.documents += [each.path for each in placed]
    size = Budget(MAX_FILE_BYTES, "bytes of maps")
    levels = []
    for each in placed:
        size.spend(each.entry, each.path.stat().st_size if is_file(each.path) else 0)
        with each.entry.locating_errors():
            level = read_map(parse_document(each.path), files)
        level.id = each.id
        level.world_position = each.position
        level.files = [world.path, *level.files]
        levels.append(level)
    return levels


def _place_maps(world: Record) -> list[_PlacedMap]:
    """The listed maps, and then the others that a pattern matches."""
    entries = world.records("maps")
    if len(entries) > MAX_MAPS:
        raise world.error(f"it has more maps than the limit of {MAX_MAPS:,}")
    placed = [
        _PlacedMap(entry.file("fileName"), entry.text("fileName").replace("\\", "/"), entry.point("x", "y"), entry)
        for entry in entries
    ]
    taken = {each.path for each in placed}
    for each in _match_patterns(world):
        if each.path not in taken:
            taken.add(each.path)
            placed.append(each)
        if len(placed) > MAX_MAPS:
            raise world.error(f"it has more maps than the limit of {MAX_MAPS:,}")
    if not placed:
        cause = "its patterns match no map in its folder" if world.records("patterns") else "it lists none"
        raise world.error(f"the world has no maps: {cause}")
    return placed


def _match_patterns(world: Record) -> Iterator[_PlacedMap]:
    """A pattern may match anywhere in a name. Its two groups are the map's column and row."""
    patterns = world.records("patterns")
    if len(patterns) > MAX_PATTERNS:
        raise world.error(f"it has more patterns than the limit of {MAX_PATTERNS}")
    paths = _maps_beside(world) if patterns else []
    seconds_left = MAX_MATCHING_SECONDS
    for pattern in patterns:
        pattern = pattern.labelled(f"the pattern {brief(pattern.text('regexp'))}")
        compiled = _compile(pattern)
        step_x, step_y = pattern.point("multiplierX", "multiplierY", 1)
        left, top = pattern.point("offsetX", "offsetY")
        for path in paths:
            start = time.process_time()
            try:
                found = compiled.search(path.name, timeout=max(seconds_left, 0))
            except (TimeoutError, MemoryError):
                raise pattern.error(f"matching takes more than the limit of {MAX_MATCHING_SECONDS:g} s") from None
            seconds_left -= time.process_time() - start
            if found:
                column, row = map(_whole_number, found.groups())
                yield _PlacedMap(path, path.name, (column * step_x + left, row * step_y + top), pattern)


def _maps_beside(world: Record) -> list[Path]:
    """A loose pattern also matches the pictures and backups that are named after maps, so only maps are offered."""
    try:
        paths = [path for path in world.path.parent.iterdir() if path.suffix.lower() in MAP_SUFFIXES]
    except OSError as error:
        raise world.error(f"cannot list its folder: {reason(error)}") from None
    paths = [path for path in paths if not path.name.startswith(".") and path != world.path and is_file(path)]
    return sorted(paths, key=lambda path: (path.name.lower(), path.name))


def _compile(pattern: Record) -> "regex.Pattern[str]":
    import regex  # unlike `re`, it has the syntax that Tiled takes, and can give up on a match that would never end

    text = pattern.text("regexp")
    if len(text) > MAX_PATTERN_LENGTH:
        raise pattern.error(f"it is longer than the limit of {MAX_PATTERN_LENGTH} characters")
    packed = re.sub(r"\s", "", text)  # a verbose pattern may have spaces anywhere
    if _RECURSION.search(packed):
        raise pattern.error("a pattern that calls its own groups is not read; write them out")
    counts = re.findall(r"\{(\d+)", packed)
    if math.prod(max(int(count), 1) for count in counts) > MAX_REPEATS:
        raise pattern.error(f"its counts multiply to more than the limit of {MAX_REPEATS:,}")
    try:
        compiled = regex.compile(text)
    except (regex.error, ValueError, KeyError, RecursionError) as error:
        raise pattern.error(f"this is not a regular expression: {error}") from None
    if compiled.groups != 2:
        raise pattern.error(f"it needs 2 groups in brackets, for x and y, but has {compiled.groups}")
    return compiled


def _whole_number(text: str | None) -> int:
    """As in Tiled, what is no number of 32 bits counts as 0."""
    with suppress(ValueError):
        if abs(number := int(text or "")) < 2**31:
            return number
    return 0
