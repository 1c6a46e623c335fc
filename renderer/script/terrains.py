"""A scene's terrains, which follow the nodes of their levels."""

import numpy as np

from renderer.base.tile_flags import TILE_MASK
from renderer.features.tiles.level import Layer
from renderer.play import Terrain
from renderer.play.terrain_rules import values_called
from renderer.script.node_kinds import LevelNode
from renderer.script.scene_state import NodeLayer, SceneState, is_called_ladders, object_layers, square_layers


class SceneTerrains:
    """`all` has one for each of the `solid` layers, and after a `shapes` command, for ladders on any other."""

    def __init__(self, scene: SceneState, solid: list[NodeLayer]) -> None:
        ladders = scene.ladder_classes if scene.shapes else []
        self.by_layer = {
            each: Terrain.from_layer(
                each.layer,
                passable=scene.passable,
                shapes=scene.shapes if each.layer.values is None else None,
                ladders=ladders,
            )
            for each in solid
        }
        for node in scene.all(LevelNode) if scene.shapes else ():
            for each in (*square_layers(node), *object_layers(node)):
                if each not in self.by_layer and (terrain := _ladders_alone(each.layer, ladders)):
                    self.by_layer[each] = terrain
        self.all = list(self.by_layer.values())
        self.place()

    def place(self) -> None:
        """Move them to where their levels are drawn."""
        for each, terrain in self.by_layer.items():
            terrain.position = each.position


def _ladders_alone(layer: Layer, classes: list[str]) -> Terrain | None:
    """A terrain in which all else is passable, or None if the layer has no ladder."""
    if is_called_ladders(layer):
        return Terrain.from_layer(layer, ladders=True)
    if layer.tilemap is None:
        types = {each.type.lower() for each in layer.objects}
        has_ladder = not types.isdisjoint(name.lower() for name in classes)
        return Terrain.from_layer(layer, passable=types, ladders=classes) if has_ladder else None
    tileset = layer.tilemap.tileset
    numbers = [
        n for name in classes for n in (tileset.find(name) if layer.values is None else values_called(layer, name))
    ]
    if not numbers:
        return None
    cells = layer.tilemap.cells if layer.values is None else layer.values
    tiles = np.unique(cells.astype(np.uint32) & np.uint32(TILE_MASK)).tolist()
    return Terrain.from_layer(layer, passable=tiles, ladders=numbers) if set(tiles) & set(numbers) else None
