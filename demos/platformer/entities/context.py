"""What an entity may see and change in the rest of the game."""

from collections.abc import Callable
from dataclasses import dataclass, field

from renderer.play import Pool, Terrain

from ..art import Art
from ..clock import Clock
from ..dialogue import Dialogue
from ..impacts import Impacts
from ..particles import Particles
from ..quality import Quality
from ..score import Score
from ..waterworks import Waterworks
from .hero import Hero


@dataclass
class Flood:
    """A room's flood: one entity begins it, and pools rise with it."""

    seconds: float = 0.0  # 0 until it begins

    @property
    def begun(self) -> bool:
        return self.seconds > 0

    def begin(self) -> None:
        self.seconds = 1e-6

    def drain(self) -> None:
        self.seconds = 0.0

    def update(self, dt: float) -> None:
        if self.begun:
            self.seconds += dt


@dataclass
class PoolState:
    """A pool, with what the entities that pour into it or leap out of it need to know."""

    pool: Pool
    deadly: bool
    rising: bool = False


@dataclass(frozen=True)
class Context:
    """Shared by a room's entities. It holds neither the room nor the entities, so each can be read on its own."""

    art: Art
    quality: Quality
    clock: Clock
    hero: Hero
    score: Score
    particles: Particles
    impacts: Impacts
    flood: Flood
    waterworks: Waterworks
    dialogue: Dialogue
    finish_room: Callable[[], None]
    terrain: list[Terrain]  # what the diver stands on; lifts, gates and crates add themselves
    pools: list[PoolState] = field(default_factory=list)  # basins add themselves

    def pool_under(self, x: float) -> PoolState:
        return next(state for state in self.pools if state.pool.rect.x < x < state.pool.rect.right)
