"""Load and save a world: its MAP file, and the art that goes with it."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError
from renderer.base.files import is_file, read_bytes, replacing
from renderer.formats.build.art import GameFiles
from renderer.formats.build.maps import (
    MAX_MAP_BYTES,
    MapData,
    find_excess,
    find_fault,
    has_stacked_bits,
    parse_map,
    write_map,
)
from renderer.formats.build.repair import Repaired, repair
from renderer.sectors import saved_art
from renderer.sectors.art import Art
from renderer.sectors.plan import Z_PER_UNIT, ends
from renderer.sectors.pose import Pose
from renderer.sectors.triangulation import is_tangled

if TYPE_CHECKING:
    from renderer.sectors.world import World

AnyWorld = TypeVar("AnyWorld", bound="World")

_EYE_HEIGHT = 512  # of a start that has to be moved


def load_world(make: type[AnyWorld], file: Path, art_path: Path | None) -> AnyWorld:
    """What `World.load` does."""
    data = parse_map(_map_bytes(file, art_path), str(file))
    damage = find_fault(data.sectors, data.walls) or _find_tangle(data)
    data, left_out, notes = repair(data, _is_untangled) if damage else Repaired(data, [], [])
    if len(left_out) == len(data.sectors):
        raise AssetError(f"{file}: {damage}, and no sector can be drawn")

    x, y, z, ang, sector = data.start
    world = make(data.sectors, data.walls, data.sprites, start=Pose(x, y, z, ang, sector=sector))
    world._may_be_stacked = data.is_stacked
    if art_path and (index := saved_art.find_index(file, art_path)):
        saved_art.restore(world, index)
    elif art_path:
        world.art = Art.load(art_path)

    if damage and world.start.sector < 0 and _move_start_inside(world):
        notes.append(f"moved the start to sector {world.start.sector}")
    if damage:
        warnings.warn(f"{file}: the map is damaged ({damage}): {'; '.join(notes)}", stacklevel=3)
    if data.is_stacked:
        warnings.warn(f"{file}: its stacked rooms are drawn with closed floors and ceilings", stacklevel=3)
    return world


def save_world(world: World, file: Path, art_folder: Path | None) -> None:
    """What `World.save` does."""
    world._check_links()
    if excess := find_excess(world.sectors, world.walls, world.sprites):
        raise ArgumentError(f"this world does not fit in a MAP: {excess}")
    start = world._checked_start()
    checks.number("the start's sector", start.sector, -1, len(world.sectors) - 1)
    is_stacked = world._may_be_stacked and has_stacked_bits(world.sectors)
    data = MapData(world.sectors, world.walls, world.sprites, (*start._rounded(), start.sector), is_stacked)
    if art_folder is None:
        write_map(data, file)
        return
    # The old map stays until the new one and all of its art have been written.
    with saved_art.made_folder(art_folder), replacing(file) as scratch:
        write_map(data, scratch)
        saved_art.write(world, saved_art.index_path(file, art_folder))


def _map_bytes(file: Path, art_path: Path | None) -> bytes:
    """Read a map from disk or, if it is not there, from among the game's files."""
    if art_path and not is_file(file):
        files = GameFiles(art_path)
        if file.name in files:
            return files.read(file.name)
    return read_bytes(file, MAX_MAP_BYTES)


def _is_untangled(walls: Array, own: range) -> bool:
    return not is_tangled(*ends(walls, slice(own.start, own.stop)))


def _find_tangle(data: MapData) -> str | None:
    """Describe the first sector that would take too long to triangulate, or return None."""
    for number, (first, count) in enumerate(data.sectors[["wallptr", "wallnum"]].tolist()):
        if not _is_untangled(data.walls, range(first, first + count)):
            return f"the walls of sector {number} cross or crowd each other past the limit"
    return None


def _move_start_inside(world: World) -> bool:
    """Stand the start in the nearest sector that has room for it. False if there is none."""
    start = world.start
    geometry = world._geometry
    distances = np.abs(geometry.wall_ends[0] - complex(start.x, start.y))
    nearest_first = dict.fromkeys(geometry.owners[distances.argsort()].tolist())
    nearest_first.pop(-1, None)
    for sector in nearest_first:
        corners = world.triangles(sector) @ np.array([1, 1j])
        if len(corners):
            areas = np.abs(((corners[:, 1] - corners[:, 0]).conj() * (corners[:, 2] - corners[:, 0])).imag)
            middle = complex(corners[areas.argmax()].mean())
            ceiling, floor = world.heights(middle.real, middle.imag, sector)
            if -(2**31) < ceiling < floor < 2**31:
                z = max(floor - _EYE_HEIGHT * Z_PER_UNIT, (ceiling + floor) / 2)
                world.start = Pose(middle.real, middle.imag, z, start.ang, sector=sector)
                return True
    return False
