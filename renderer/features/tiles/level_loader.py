"""Load the levels of one file, and when that is saved, put the new version into the objects that the game holds.

A reload first builds whole new levels, which is all that can fail. Only then do the old ones take their contents.
"""

import warnings
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, RendererError
from renderer.base.files import resolved
from renderer.base.watching import Signature, signature
from renderer.features.tiles.level import Layer, Level, object_key
from renderer.features.tiles.tilemap import Tilemap, refilled
from renderer.features.tiles.tileset import Tileset
from renderer.formats.images import NormalFinder, Picture, normals_beside, normals_if_beside
from renderer.formats.level import CutOffTile, LayerData, LayerSettings, LevelData, NamedFiles, Selection
from renderer.formats.level_files import read_levels
from renderer.gpu.atlas import Atlas
from renderer.resources.reloader import Reloader

_Matched = TypeVar("_Matched", Layer, Level)
_EMPTIED = -1  # no cells have this checksum


class LevelLoader:
    """For one call of `load_level` or `load_levels`. `only` and `project` are as in `read_levels`."""

    def __init__(
        self, atlas: Atlas, path: Path, only: str | int | None, *, smooth: bool, normals: bool, project: Path | bool
    ) -> None:
        self._atlas = atlas
        self._path = path
        self._only = only
        self._smooth = smooth
        self._normals = normals
        self._project = project
        self._uses_found_project = False
        self._files: list[Path] = []  # those that are watched
        self._last_good: dict[Path, Signature] = {}  # of those files, as they were when the levels were read
        self._maps: dict[str, Path] = {}  # the files of a Tiled world's maps, by their ids
        self._sharing: dict[Tileset, list[Level]] = {}  # the levels that are watched, by their tileset

    def load(self, reloader: Reloader) -> list[Level]:
        """The levels. Each is watched until it or its tileset is released."""
        named = NamedFiles()
        data = self._read(self._path, self._only, named, self._project)
        levels = self._build(data)
        if reloader.enabled:
            self._files[:] = self._files_to_watch(self._path.absolute(), named)
            self._last_good = _signatures(self._files)
            self._maps = _world_maps(data)
            _note_checksums(levels, data)
            for level in levels:
                level._watched_files = self._files
            self._sharing = {level.tileset: level._world for level in levels}
            for tileset in self._sharing:
                tileset._on_release(partial(self._stop_watching, reloader, tileset))
            reloader.watch(self._files, partial(self._reload, Path.cwd()))
        return levels

    def _read(self, path: Path, only: Selection, named: NamedFiles, project: Path | bool) -> list[LevelData]:
        """A fault in a Tiled project that the game did not ask for is only a warning.

        Once the game has had that project's defaults it may rely on them, so from then on the fault is a broken save.
        """
        try:
            data = read_levels(path, only, named, project)
        except AssetError as error:
            if self._uses_found_project or not named.found_projects:
                raise
            fault = error
        else:
            self._uses_found_project |= bool(named.found_projects)
            return data
        data = read_levels(path, only, named, project=False)  # this raises if the fault is the map's own
        advice = "to choose a Tiled project give project=, or project=False for none"
        warnings.warn(f"{path.name} is loaded without the defaults of its classes: {fault} ({advice})", stacklevel=1)
        return data

    def _stop_watching(self, reloader: Reloader, tileset: Tileset) -> None:
        del self._sharing[tileset]
        if not self._sharing:
            reloader.forget(self._files)

    def _build(self, data: list[LevelData]) -> list[Level]:
        """The levels of an LDtk project share one tileset, and each map of a Tiled world has its own."""
        find_normals = _normal_finder() if self._normals else lambda _: None
        shared: dict[int, tuple[Tileset, list[Level]]] = {}  # by the id of their data
        levels: list[Level] = []
        try:
            for each in data:
                if id(each.tileset) not in shared:
                    tileset = Tileset(self._atlas, each.tileset, each.path.name, self._smooth, find_normals)
                    shared[id(each.tileset)] = tileset, []
                levels.append(Level(each, *shared[id(each.tileset)]))
        except RendererError:
            with suppress(ArgumentError):  # nothing can be released during a frame
                for level in levels:  # none of them reaches the caller
                    level.release()
            raise
        return levels

    def _files_to_watch(self, path: Path, named: NamedFiles) -> list[Path]:
        """A normal map that is missing is watched too, since it may yet be saved."""
        normal_maps = map(normals_beside, named.pictures) if self._normals else ()
        files = dict.fromkeys([path, *named.documents, *named.pictures, *normal_maps])
        return list(dict.fromkeys(map(resolved, files)))

    def _reload(self, first_folder: Path) -> None:
        self._atlas.device.activate()
        path = _still_valid(self._path, first_folder)
        project = _still_valid(self._project, first_folder) if isinstance(self._project, Path) else self._project
        before = _signatures(self._files)  # a save during the reload must count as another
        saved_maps = self._saved_maps(before)
        named = NamedFiles()
        try:
            data = self._read(path, saved_maps or self._only, named, project)
        finally:
            files = self._files_to_watch(path, named)
            self._files[:] = dict.fromkeys([*self._files, *files])  # the mend for a broken save may be in any of them
        held = [level for levels in self._sharing.values() for level in levels]
        if saved_maps:
            self._replace([level for level in held if level.id in saved_maps], data)
        else:
            self._replace(held, data)
            self._files[:] = files
            self._maps = _world_maps(data)
        self._last_good = {file: before.get(file, now) for file, now in _signatures(self._files).items()}

    def _saved_maps(self, now: dict[Path, Signature]) -> frozenset[str]:
        """The ids of a world's maps that have been saved, if nothing else has changed. The rest need not be read."""
        changed = {file for file, then in self._last_good.items() if now[file] != then}
        if self._only is None and changed <= set(self._maps.values()) and all(now[file] for file in changed):
            return frozenset(id for id, file in self._maps.items() if file in changed)
        return frozenset()

    def _replace(self, held: list[Level], data: list[LevelData]) -> None:
        if not held or not data:  # the game has released the maps that were saved, or the world has just lost them
            return
        fresh = self._build(data)
        try:
            _note_checksums(fresh, data)
            _replace_levels(held, dict(zip(fresh, data, strict=True)), is_whole_project=self._only is None)
        finally:
            for level in fresh:
                level.release()


def _signatures(files: list[Path]) -> dict[Path, Signature]:
    return {file: signature(file) for file in files}


def _world_maps(data: list[LevelData]) -> dict[str, Path]:
    """The file of each level by its id, if that is not the file that was loaded, which comes first in `files`."""
    return {each.id: resolved(each.path) for each in data if each.path != each.files[0]}


def _still_valid(path: Path, first_folder: Path) -> Path:
    """A reload must survive a change of folder. Until there is one, a path stays as the game gave it."""
    return path if path.absolute() == first_folder / path else first_folder / path


def _normal_finder() -> NormalFinder:
    """It gives the normal map beside a picture's file."""
    of_whole = cache(normals_if_beside)  # a picture may have hundreds of tiles that are cut off

    def find(picture: Picture) -> Array | None:
        if not isinstance(picture, CutOffTile):
            return normals_if_beside(picture)
        whole = of_whole(picture.whole)
        return None if whole is None else picture.cut_from(whole)

    return find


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
    old_tilesets = {new.tileset: old.tileset for new, old in old_levels.items()} or {first.tileset: world[0].tileset}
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
