"""The diver, and the entities that a map's objects become.

To add a kind of entity, subclass `MapEntity`, list it in `ENTITY_TYPES`, and give an object that class in Tiled.
Entities know the rest of the game only through their `Context`.
"""

import renderer as rn

from .base import MapEntity
from .context import Context, Flood
from .enemies import Crawler, Jelly
from .hazards import Arc, LavaBall, Shards
from .hero import Hero
from .lift import Lift
from .liquids import Basin, Spout
from .pickups import Beacon, Exit, Heart, Valve
from .plumbing import Crate, Gate, Inlet, LavaPit, Tank
from .scenery import Cable, Cog, Intercom, Lamp, Silhouette, Vessel, WallLight
from .triggers import FloodTrigger, FloodWheel, Wheel

__all__ = ["ENTITY_TYPES", "Context", "Flood", "Hero", "MapEntity", "spawn_all"]

# By their class in the map. Pools come first, since spouts and lava balls look for theirs, and a gate comes before
# the water that it holds back.
ENTITY_TYPES: dict[str, type[MapEntity]] = {
    "pool": Basin,
    "waterfall": Spout,
    "gout": LavaBall,
    "gate": Gate,
    "tank": Tank,
    "inlet": Inlet,
    "wheel": Wheel,
    "crate": Crate,
    "lava_pit": LavaPit,
    "lift": Lift,
    "arc": Arc,
    "shards": Shards,
    "crawler": Crawler,
    "jelly": Jelly,
    "valve": Valve,
    "heart": Heart,
    "beacon": Beacon,
    "exit": Exit,
    "vessel": Vessel,
    "lamp": Lamp,
    "cable": Cable,
    "intercom": Intercom,
    "light": WallLight,
    "cog": Cog,
    "silhouette": Silhouette,
    "sluice": FloodWheel,
    "tremor": FloodTrigger,
}


def spawn_all(level: rn.Level, context: Context) -> list[MapEntity]:
    """Make an entity for each object in the level whose class is in `ENTITY_TYPES`."""
    entities: list[MapEntity] = []
    for name, entity_type in ENTITY_TYPES.items():
        for placed in level.objects(type=name):
            entities.append(entity_type(context, placed))
    return entities
