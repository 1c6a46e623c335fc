"""All that a script has set up."""

import re
from dataclasses import dataclass, field
from typing import Any, TypeVar

from renderer.features.tiles.level import Layer
from renderer.script.things import Sectors, Solid, Thing, Tiles, Viewpoint

Kind = TypeVar("Kind", bound=Thing)


@dataclass(slots=True)
class Cast:
    things: list[Thing] = field(default_factory=list)
    names: dict[str, Thing] = field(default_factory=dict)
    camera: Viewpoint = field(default_factory=Viewpoint)
    chosen_mode: str | None = None
    background: Any = None
    view_distance: float | None = None
    solid_layers: list[tuple[Tiles, Layer]] | None = None
    passable: set[str] = field(default_factory=set)  # classes of tiles

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [thing for thing in self.things if isinstance(thing, kind)]

    @property
    def mode(self) -> str:
        return self.chosen_mode or ("fps" if self.all(Sectors) else "orbit" if self.all(Solid) else "topdown")

    @property
    def ground(self) -> list[tuple[Tiles, Layer]]:
        """The layers that stop bodies and light: those named, or else those whose names say so."""
        if self.solid_layers is not None:
            return self.solid_layers
        # Seen from above, "ground" is a floor to walk on. From the side, a "wall" is often the one behind.
        sideways, found = self.mode == "platformer", []
        words = re.compile("solid|collision|" + (r"\bground|platform" if sideways else "wall"), re.IGNORECASE)
        for tiles in self.all(Tiles):
            square = [layer for layer in tiles.level.layers if has_square_cells(layer)]
            likely = [layer for layer in square if words.search(layer.name)]
            found += [(tiles, layer) for layer in likely or square[-1:] * sideways]
        return found


def has_square_cells(layer: Layer) -> bool:
    return layer.tilemap is not None and not layer.backdrop and layer.tilemap.grid.orientation == "orthogonal"
