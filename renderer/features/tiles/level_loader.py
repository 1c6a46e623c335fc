"""Load the levels of one file, and when that is saved, put the new version into the objects that the game holds.

A reload first builds whole new levels, which is all that can fail. Only then do the old ones take their contents.
"""

import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TypeVar

from renderer.base.files import resolved
from renderer.features.tiles.level import Layer, Level, object_key
from renderer.features.tiles.tilemap import Tilemap, Tileset, refilled
from renderer.formats.images import normals_beside, normals_if_beside
from renderer.formats.level import LayerData, LayerSettings, LevelData, NamedFiles
from renderer.formats.level_files import read_levels
from renderer.gpu.atlas import Atlas
from renderer.resources.reloader import Reloader

_Matched = TypeVar("_Matched", Layer, Level)
_EMPTIED = -1  # no cells have this checksum


class LevelLoader:
    """For one call of `load_level` or `load_levels`. `only` is as in `read_levels`."""

    def __init__(self, atlas: Atlas, path: Path, only: str | int | None, *, smooth: bool, normals: bool) -> None:
        self._atlas = atlas
        self._path = path
        self._only = only
        self._smooth = smooth
        self._normals = normals
        self._files: list[Path] = []  # those that are watched

    def load(self, reloader: Reloader) -> list[Level]:
        """The levels. They are watched until their tileset is released, as it is with the last of them."""
        named = NamedFiles() if reloader.enabled else None
        data = read_levels(self._path, self._only, named)
        levels = self._build(data)
        if named:
            absolute = self._path.absolute()
            self._files[:] = self._files_to_watch(absolute, named)
            _note_checksums(levels, data)
            for level in levels:
                level._watched_files = self._files
            reloader.watch(self._files, partial(self._reload, absolute, levels[0]._world))
            levels[0].tileset._on_release(partial(reloader.forget, self._files))
        return levels

    def _build(self, data: list[LevelData]) -> list[Level]:
        world: list[Level] = []
        find_normals = normals_if_beside if self._normals else lambda _: None
        tileset = Tileset(self._atlas, data[0].tileset, data[0].path.name, self._smooth, find_normals)
        return [Level(each, tileset, world) for each in data]

    def _files_to_watch(self, path: Path, named: NamedFiles) -> list[Path]:
        """A normal map that is missing is watched too, since it may yet be saved."""
        normal_maps = map(normals_beside, named.pictures) if self._normals else ()
        files = dict.fromkeys([path, *named.documents, *named.pictures, *normal_maps])
        return list(dict.fromkeys(map(resolved, files)))

    def _reload(self, absolute: Path, world: list[Level]) -> None:
        self._atlas.device.activate()
        # A reload must survive a change of folder. Until there is one, paths stay as the game gave them.
        path = self._path if self._path.absolute() == absolute else absolute
        named = NamedFiles()
        try:
            data = read_levels(path, self._only, named)
        finally:
            files = self._files_to_watch(path, named)
            self._files[:] = dict.fromkeys([*self._files, *files])  # the mend for a broken save may be in any of them
        fresh = self._build(data)
        try:
            _note_checksums(fresh, data)
            _replace_levels(world, dict(zip(fresh, data, strict=True)), is_whole_project=self._only is None)
        finally:
            for level in fresh:
                level.release()
        self._files[:] = files


def _note_checksums(levels: list[Level], data: list[LevelData]) -> None:
    for level, level_data in zip(levels, data, strict=True):
        for layer, layer_data in zip(level.layers, level_data.layers, strict=True):
            layer._checksum = _checksum(layer_data)


def _checksum(data: LayerData) -> int:
    arrays = [*(block.cells for block in data.cells), *data.stacked, *([] if data.values is None else [data.values])]
    layout = [block.origin for block in data.cells], [array.shape for array in arrays], data.picture is None
    checksum = zlib.crc32(repr(layout).encode())
    for array in arrays:
        checksum = zlib.crc32(array.tobytes(), checksum)
    return checksum


def _replace_levels(world: list[Level], fresh: dict[Level, LevelData], *, is_whole_project: bool) -> None:
    first = next(iter(fresh))
    if is_whole_project:
        old_levels = _match(world, list(fresh), lambda level: level.id or level, lambda level: level.name)
    else:
        old_levels = {first: world[0]}

    # The tileset that the game holds, by the new one that it is to become.
    old_tilesets = {first.tileset: world[0].tileset}
    old_layers: dict[Layer, Layer] = {}
    for new, old in old_levels.items():
        old_layers |= _match([*old.layers, *old._removed_layers], new.layers, _place_and_kind, _name_and_kind)
        old_tilesets |= _match_backdrops(old, new, old_layers)
    for layer in (layer for level in world for layer in level.layers):
        if layer._tile_objects:
            layer._tile_objects._images.clear()  # or the new version would have to load these tiles too
    for new_tileset, old_tileset in old_tilesets.items():
        new_tileset._prepare_to_replace(old_tileset)

    for new_tileset, old_tileset in old_tilesets.items():
        old_tileset._adopt(new_tileset)
    new_levels = {old: new for new, old in old_levels.items()}
    for level in world:
        if level in new_levels:
            level._describe(fresh[new_levels[level]])
        _take_layers(level, new_levels.get(level), old_layers, old_tilesets)
        level._version += 1
    for tileset in old_tilesets.values():
        for listener in list(tileset._listeners):
            listener._follow_reload()


def _match(
    old: Sequence[_Matched], new: Sequence[_Matched], *keys: Callable[[_Matched], Hashable]
) -> dict[_Matched, _Matched]:
    """For each new one, an old one with the same key, trying each kind of key in turn. Equals are paired in order."""
    pairs: dict[_Matched, _Matched] = {}
    for key in keys:
        taken = set(pairs.values())
        waiting: defaultdict[Hashable, deque[_Matched]] = defaultdict(deque)
        for each in old:
            if each not in taken:
                waiting[key(each)].append(each)
        for each in new:
            if each not in pairs and waiting[key(each)]:
                pairs[each] = waiting[key(each)].popleft()
    return pairs


def _name_and_kind(layer: Layer) -> Hashable:
    """A layer of tiles that became one of objects would fail whatever had been made from it."""
    backdrop = layer._in_file.backdrop
    return layer._in_file.name, backdrop, backdrop or layer.tilemap is None, layer.values is None


def _place_and_kind(layer: Layer) -> Hashable:
    return layer._in_file.groups, _name_and_kind(layer)


def _match_backdrops(old: Level, new: Level, old_layers: dict[Layer, Layer]) -> dict[Tileset, Tileset]:
    """Pair the tilesets of image layers, as `_match` does. Layers that show the same picture share one."""
    pairs: dict[Tileset, Tileset] = {}
    unpaired = set(old._backdrops.values())
    for layer in new.layers:
        before = old_layers[layer].tilemap if layer in old_layers else None
        if before and before.tileset in unpaired and layer.tilemap:
            tileset = layer.tilemap.tileset
            if tileset is not new.tileset and tileset not in pairs:
                pairs[tileset] = before.tileset
                unpaired.remove(before.tileset)
    return pairs


def _take_layers(
    level: Level, fresh: Level | None, old_layers: dict[Layer, Layer], old_tilesets: dict[Tileset, Tileset]
) -> None:
    """Give a level the layers of its new version, or none if it is no longer in the project."""
    shown_by_game = {}
    for objects, row, placed in level._tile_object_rows():
        level._earlier_objects.add(object_key(placed))
        if objects.opacity[row] != placed.opacity * placed.visible:
            shown_by_game[object_key(placed)] = bool(objects.opacity[row])

    layers = []
    for layer in fresh.layers if fresh else ():
        for tilemap in _tilemaps(layer):
            tilemap.tileset = old_tilesets.get(tilemap.tileset, tilemap.tileset)
        if layer._tile_objects:
            layer._tile_objects._tileset = level.tileset
        if layer in old_layers:
            _update_layer(old_layers[layer], layer, level.tileset)
        layers.append(old_layers.get(layer, layer))
    kept = set(layers)
    level._removed_layers = [layer for layer in (*level.layers, *level._removed_layers) if layer not in kept]
    level.layers = tuple(layers)
    for layer in level._removed_layers:
        _empty_layer(layer, level.tileset)

    for objects, row, placed in level._tile_object_rows():
        if object_key(placed) in shown_by_game:
            objects.set_visible(row, shown_by_game[object_key(placed)])

    backdrops = {picture: old_tilesets.get(each, each) for picture, each in (fresh._backdrops if fresh else {}).items()}
    for tileset in set(level._backdrops.values()) - set(backdrops.values()):
        tileset.release()
    level._backdrops = backdrops
    if fresh:
        fresh._backdrops = {}


def _update_layer(layer: Layer, fresh: Layer, shared: Tileset) -> None:
    """What the save has not changed stays as the game has left it."""
    for setting in fields(LayerSettings):
        saved = getattr(fresh._in_file, setting.name)
        if saved != getattr(layer._in_file, setting.name):
            setattr(layer, setting.name, saved)
    layer._in_file = fresh._in_file
    layer.index = fresh.index
    layer.objects = fresh.objects
    layer._tile_objects = fresh._tile_objects
    layer.value_names = fresh.value_names

    has_new_cells = layer._checksum != fresh._checksum
    layer._checksum = fresh._checksum
    if has_new_cells and layer.values is not None and fresh.values is not None:
        layer.values = refilled(layer.values, fresh.values)
    old = _tilemaps(layer)
    new = _tilemaps(fresh)
    for tilemap, saved_tilemap in zip(old, new, strict=False):
        tilemap.tileset = saved_tilemap.tileset
        tilemap.grid = saved_tilemap.grid
        if has_new_cells:
            tilemap._adopt_cells(saved_tilemap)
    for tilemap in old[len(new) :]:
        _empty_tilemap(tilemap, shared)
    tilemaps = old[: len(new)] + new[len(old) :]
    layer.tilemap = tilemaps[0] if tilemaps else None
    layer.stacked = tuple(tilemaps[1:])


def _empty_layer(layer: Layer, shared: Tileset) -> None:
    layer.objects = ()
    layer._tile_objects = None
    layer._checksum = _EMPTIED
    if layer.values is not None:
        layer.values.fill(0)
    for tilemap in _tilemaps(layer):
        _empty_tilemap(tilemap, shared)


def _empty_tilemap(tilemap: Tilemap, shared: Tileset) -> None:
    tilemap._clear()
    tilemap.tileset = shared  # an image layer's own is about to be released


def _tilemaps(layer: Layer) -> list[Tilemap]:
    return [layer.tilemap, *layer.stacked] if layer.tilemap else []
