"""All that a script has set up."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from renderer.base.checks import Point
from renderer.base.color import Color
from renderer.features.tiles.level import Layer
from renderer.script.node import Node
from renderer.script.node_kinds import CameraNode, LevelNode, ModelNode, WorldNode

_SomeNode = TypeVar("_SomeNode", bound=Node)

# The names of layers that are likely to be solid. Seen from above, "ground" is a floor to walk on. From the side, a
# "wall" is often the one behind.
_SOLID_FROM_THE_SIDE = re.compile(r"solid|collision|\bground|platform", re.IGNORECASE)
_SOLID_FROM_ABOVE = re.compile("solid|collision|wall", re.IGNORECASE)


class NodeLayer(NamedTuple):
    """A layer of a level, and the node that says where that level is."""

    node: LevelNode
    layer: Layer

    @property
    def position(self) -> tuple[float, ...]:
        """Where the layer is drawn."""
        return tuple((self.node.drawn_position[:2] + self.layer.offset).tolist())


@dataclass(slots=True)
class SceneState:
    """A scene's nodes and settings. Commands fill it in, and a `Playback` plays it."""

    nodes: list[Node] = field(default_factory=list)  # in the script's order; the camera is not among them
    names: dict[str, Node] = field(default_factory=dict)
    camera: CameraNode = field(default_factory=CameraNode)
    chosen_mode: str | None = None
    background: Color | None = None
    view_distance: float | None = None
    chosen_solid_layers: list[NodeLayer] | None = None
    passable: set[str] = field(default_factory=set)  # classes of tiles
    shapes: str | None = None  # as `Terrain.from_layer` takes it
    ladder_classes: list[str] = field(default_factory=lambda: ["ladder"])  # they count only with `shapes`
    flow_cell: float = 4
    flow_gravity: Point = (0, 600)

    def all(self, kind: type[_SomeNode]) -> list[_SomeNode]:
        """The nodes of one kind, in the script's order."""
        return [node for node in self.nodes if isinstance(node, kind)]

    @property
    def mode(self) -> str:
        """The mode that `engineMode` chose, or else the one that suits what was loaded."""
        if self.chosen_mode:
            return self.chosen_mode
        if self.all(WorldNode):
            return "fps"
        if self.all(ModelNode):
            return "orbit"
        return "topdown"

    @property
    def solid_layers(self) -> list[NodeLayer]:
        """The layers that stop bodies and light: those that `solid` chose, or else those whose names say so.

        A platformer needs ground, so if no name says so it takes a level's last layer.
        """
        return self._solid_layers(from_the_side=self.mode == "platformer")

    @property
    def layers_that_hold_liquid(self) -> list[NodeLayer]:
        """Liquid falls in any mode, so they are a platformer's, unless it has no gravity."""
        return self._solid_layers(from_the_side=self.mode == "platformer" or any(self.flow_gravity))

    def _solid_layers(self, *, from_the_side: bool) -> list[NodeLayer]:
        if self.chosen_solid_layers is not None:
            return self.chosen_solid_layers
        solid_name = _SOLID_FROM_THE_SIDE if from_the_side else _SOLID_FROM_ABOVE
        found = []
        for node in self.all(LevelNode):
            candidates = square_layers(node)
            likely = [each for each in candidates if solid_name.search(each.layer.name)]
            if self.shapes:
                candidates = [each for each in candidates if not is_called_ladders(each.layer)]
                likely += [each for each in object_layers(node) if solid_name.search(each.layer.name)]
            if not likely and from_the_side:
                likely = candidates[-1:]
            found += likely
        return found


def is_called_ladders(layer: Layer) -> bool:
    return layer.name.lower() in ("ladder", "ladders")


def object_layers(node: LevelNode) -> list[NodeLayer]:
    return [NodeLayer(node, layer) for layer in node.level.layers if layer.tilemap is None and layer.objects]


def square_layers(node: LevelNode) -> list[NodeLayer]:
    """The layers of a level that have tiles on a square grid."""
    return [
        NodeLayer(node, layer)
        for layer in node.level.layers
        if layer.tilemap is not None and not layer.backdrop and layer.tilemap.grid.orientation == "orthogonal"
    ]
