"""`Flow` and `Fluid`: what users call. They check arguments, and convert between world units and cells."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.play.flow import queries, sources
from renderer.play.flow.libraries import import_scipy
from renderer.play.flow.painter import Painter
from renderer.play.flow.particles import FARTHEST, PER_CELL, Particles
from renderer.play.flow.simulation import MAX_SPEED, Simulation
from renderer.play.flow.sleep import NEARLY_ASLEEP
from renderer.play.flow.walls import in_walls
from renderer.play.pool import Body
from renderer.play.terrain import Terrain, checked_terrains
from renderer.resources.shaders import Liquid

MAX_PARTICLES = 200_000
MAX_FLUIDS = 16
_MAX_PLACES_IN_A_FILL = 1 << 24
_FINEST_TILE = 1 / 8  # of a cell
_MAX_GRAVITY = 10_000  # cells a second squared
_VISCOSITY_UNIT = 1000  # square units a second


class FlowFullError(ArgumentError):
    """There is no room for that many more particles."""


class Flow:
    """Liquids that have volume, held by one terrain or a list. Call `update` in every step, and draw it as any entity.

    `cell` is the size of its grid in world units: the narrowest gap that liquid runs through freely. Half the size
    costs four times as much. `gravity` is in units a second squared. The same calls and `seed` give the same result.
    """

    def __init__(
        self, terrain: Terrain | Iterable[Terrain], cell: float = 4, gravity: Point = (0, 600), seed: int = 0
    ) -> None:
        self._cell = checks.number("cell", cell, 1e-4, 1e4)
        import_scipy()
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        self._simulation = Simulation(self._cell, self._rng)
        self._painter = Painter(self._simulation, self._cell)
        self._fluids: list[Fluid] = []
        self.terrain = terrain
        self.gravity = gravity

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        """The terrains that hold it. Set it to one or to a list, to add a gate or take one away."""
        return tuple(wall.terrain for wall in self._simulation.walls)

    @terrain.setter
    def terrain(self, terrain: Terrain | Iterable[Terrain]) -> None:
        terrains = list(dict.fromkeys(checked_terrains(terrain)))
        if not terrains:
            raise ArgumentError("terrain must be a Terrain or a list of them, not an empty list")
        tile = min(min(each.cell_size) for each in terrains)
        if tile < self._cell * _FINEST_TILE:
            raise ArgumentError(
                f"cell must be at most {tile / _FINEST_TILE:g} for tiles of {tile:g}, not {self._cell:g}"
            )
        self._simulation.set_terrains(terrains)

    @property
    def gravity(self) -> tuple[float, float]:
        """In units a second squared. Changing it wakes all the liquid."""
        x, y = (self._simulation.physics.gravity * self._cell).tolist()
        return x, y

    @gravity.setter
    def gravity(self, gravity: Point) -> None:
        most = _MAX_GRAVITY * self._cell
        name = f"with cell={self._cell:g}, gravity"
        in_cells = np.array([checks.number(name, each, -most, most) for each in checks.point("gravity", gravity)])
        in_cells /= self._cell
        simulation = self._simulation
        if (in_cells != simulation.physics.gravity).any():
            simulation.physics = replace(simulation.physics, gravity=in_cells)
            simulation.wake(simulation.asleep.all)

    @property
    def asleep(self) -> bool:
        """Whether all its liquid is at rest. Each joined body sleeps by itself, and costs nothing until it is woken."""
        return not len(self._simulation.awake.particles) and not self._simulation.asleep.paused

    def add(self, liquid: Liquid | None, density: float = 1, viscosity: float = 0, depth: float = 20) -> "Fluid":
        """Add a kind of liquid, with none of it yet. The shader `liquid` draws it at `depth`; None draws nothing.

        One of less `density` floats on one of more. `viscosity` is 0 for water, about 0.05 for oil, and 1 or more for
        honey and lava.
        """
        if not isinstance(liquid, Liquid | None):
            raise ArgumentError(f"liquid must be what r.load_liquid() returns, or None, not {brief(liquid)}")
        density, viscosity = _checked_nature(density, viscosity)
        depth = checks.number("depth", depth)
        if len(self._fluids) == MAX_FLUIDS:
            raise ArgumentError(f"a flow holds at most {MAX_FLUIDS} kinds of liquid")
        fluid = Fluid(self, self._simulation.add_kind(), liquid, depth)
        fluid._set_nature(density, viscosity)
        self._fluids.append(fluid)
        return fluid

    def update(self, dt: float, bodies: Iterable[Body] = (), *, within: Rect | Point | None = None) -> None:
        """Move the liquid on by `dt` seconds, or by a quarter of a second if that is less. Move terrain first.

        `bodies` are anything with a `rect`, which pushes the liquid aside. Give the same objects in every step.

        `within` is a rectangle, such as one around the player. A body of liquid that lies wholly outside it soon stops
        as it is, and costs nothing. It carries on when the rectangle comes back, and while something disturbs it.
        """
        dt = checks.number("dt", dt, 0)
        box = None if within is None else np.array(self._box(_checked_area(within, "within")))
        measured = self._simulation.bodies.measure(bodies)
        if dt >= 1e-6:
            self._simulation.update(dt, measured, box)

    def velocity(self, points: Point) -> Array:
        """The liquid's velocity at a world position, or at each of an (N, 2) array; (0, 0) where it is dry."""
        points = checks.point_array("points", points)
        return np.asarray(self._sample(points).velocity.T.reshape(points.shape) * self._cell)

    def contacts(self, a: "Fluid", b: "Fluid") -> Array:
        """Where two of its liquids touch, as an (N, 2) array of world positions about a cell apart."""
        for name, fluid in ("a", a), ("b", b):
            if not isinstance(fluid, Fluid) or fluid._flow is not self:
                raise ArgumentError(f"{name} must be a liquid that this flow's add() returned, not {brief(fluid)}")
        if a is b:
            raise ArgumentError("a and b must be two different liquids")
        return np.asarray(queries.all_contacts(self._simulation, a._kind, b._kind).T * self._cell)

    def render(self, frame: Frame) -> None:
        """Draw the liquid that is in view, as fields."""
        self._painter.paint(frame, {each._kind: (each.liquid, each.depth) for each in self._fluids if each.liquid})

    def _sample(self, points: Array) -> queries.Samples:
        return queries.sample(self._simulation, points.reshape(-1, 2).T / self._cell)

    def _box(self, rect: Rect) -> tuple[Array, Array]:
        low, high = (np.array([rect.position, (rect.right, rect.bottom)]) / self._cell).clip(-FARTHEST, FARTHEST)
        return low, high

    def _check_room(self, count: int, action: str) -> None:
        room = MAX_PARTICLES - len(self._simulation)
        if count > room:
            each = self._cell**2 / PER_CELL
            raise FlowFullError(
                f"{action} would pass the flow's limit of {MAX_PARTICLES:,} particles, which is an area of "
                f"{MAX_PARTICLES * each:,.0f} with cell={self._cell:g}. There is room for {room * each:,.0f} more: "
                "drain some, or use a larger cell"
            )


class Fluid:
    """One kind of liquid in a `Flow`, made by `Flow.add`. All that `add` was given may be set at any time.

    Areas are in square units. `area` is always `poured - drained - lost`.
    """

    def __init__(self, flow: Flow, kind: int, liquid: Liquid | None, depth: float) -> None:
        self.liquid = liquid
        self.depth = depth
        self._flow = flow
        self._kind = kind
        self._particle_area = flow._cell**2 / PER_CELL
        self._count = 0  # particles added, less those drained
        self._poured = self._drained = 0.0
        self._spout = 0.0, 0.0  # where it was last poured
        self._in_spout = 0.0  # an area too small for a particle, which waits for the next pour

    @property
    def density(self) -> float:
        """It floats on a liquid that has more."""
        return self._density

    @density.setter
    def density(self, density: float) -> None:
        self._set_nature(density, self._viscosity)

    @property
    def viscosity(self) -> float:
        """0 for water, and 1 or more for honey. Raise it as lava cools."""
        return self._viscosity

    @viscosity.setter
    def viscosity(self, viscosity: float) -> None:
        self._set_nature(self._density, viscosity)

    @property
    def area(self) -> float:
        """How much of it the flow holds."""
        return (self._count - int(self._flow._simulation.lost[self._kind])) * self._particle_area + self._in_spout

    @property
    def poured(self) -> float:
        """How much `pour` and `fill` have added."""
        return self._poured

    @property
    def drained(self) -> float:
        """How much `drain` has taken."""
        return self._drained

    @property
    def lost(self) -> float:
        """How much has left the map, or been walled in with no room at all."""
        return int(self._flow._simulation.lost[self._kind]) * self._particle_area

    def fill(self, rect: Rect | Point) -> float:
        """Put liquid at rest in a rectangle, wherever it has no wall, body or liquid. Returns the area added."""
        flow = self._flow
        low, high = flow._box(_checked_area(rect))
        if math.prod(sources.lattice_size(low, high)) > _MAX_PLACES_IN_A_FILL:
            most = _MAX_PLACES_IN_A_FILL * self._particle_area
            raise ArgumentError(f"rect is past the limit for one fill, an area of {most:,.0f} with walls included")
        found = np.zeros((2, 0))
        for places in sources.free_places(flow._simulation, low, high, flow._rng):
            found = np.hstack([found, places])
            flow._check_room(found.shape[1], "filling rect")
        particles = Particles.new(found, np.zeros((2, 1)), self._kind)
        particles.pooled[:] = 1
        particles.surface[:] = low[1]
        particles.calm[:] = NEARLY_ASLEEP  # a level's full lakes then sleep at once
        self._add(particles)
        self._poured += len(particles) * self._particle_area
        return len(particles) * self._particle_area

    def pour(self, position: Point, velocity: Point, area: float) -> float:
        """Let go of `area` of liquid at a position. Call it in every step, with a rate times `dt`, for a stream.

        Returns the area added, which is 0 if the position is inside a wall.
        """
        flow = self._flow
        simulation = flow._simulation
        far = FARTHEST * flow._cell
        spout = np.array([checks.number("position", each, -far, far) for each in checks.point("position", position)])
        spout /= flow._cell
        speed = np.array(checks.point("velocity", velocity)) / flow._cell
        speed *= MAX_SPEED / max(np.abs(speed).max(), MAX_SPEED)
        area = checks.number("area", area, 0)
        count = math.floor((self._in_spout + area) / self._particle_area + 1e-9)
        flow._check_room(count, f"pouring an area of {area:,.6g}")
        if in_walls(simulation.walls, spout[:, None])[0]:
            return 0.0
        self._poured += area
        self._spout = checks.point("position", position)
        self._in_spout = max(self._in_spout + area - count * self._particle_area, 0)
        if count:
            places = sources.poured_places(simulation, spout, speed, count, flow._rng)
            self._add(Particles.new(places, speed[:, None], self._kind))
        return area

    def drain(self, rect: Rect | Point) -> float:
        """Take all of this liquid that is in a rectangle. Returns its area."""
        rect = _checked_area(rect)
        count = self._flow._simulation.remove(self._kind, *self._flow._box(rect))
        self._count -= count
        taken = count * self._particle_area
        if rect.contains(self._spout):
            taken += self._in_spout
            self._in_spout = 0
        self._drained += taken
        return taken

    def wet(self, points: Point) -> Any:
        """Whether a world position is in this liquid, or each of an (N, 2) array. A body is wet up to the waterline."""
        points = checks.point_array("points", points)
        return self._flow._sample(points).is_wet_with(self._kind).reshape(points.shape[:-1])[()]

    def _set_nature(self, density: float, viscosity: float) -> None:
        self._density, self._viscosity = _checked_nature(density, viscosity)
        in_cells = self._viscosity * _VISCOSITY_UNIT / self._flow._cell**2
        self._flow._simulation.change_kind(self._kind, density=self._density, viscosity=in_cells)

    def _add(self, particles: Particles) -> None:
        self._flow._simulation.add(particles)
        self._count += len(particles)


def _checked_nature(density: float, viscosity: float) -> tuple[float, float]:
    return checks.number("density", density, 0.01, 100), checks.number("viscosity", viscosity, 0, 1e4)


def _checked_area(rect: Rect | Point, name: str = "rect") -> Rect:
    area = checks.rect(name, rect)
    checks.number(f"{name}'s width", area.width, 0)
    checks.number(f"{name}'s height", area.height, 0)
    return area
