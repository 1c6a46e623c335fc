"""All the liquid of a flow, awake and asleep, and the order in which an update's work is done."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.bodies import Bodies, boxes_near, in_box, pushes_out
from renderer.play.flow.grid import Grid
from renderer.play.flow.particles import FARTHEST, ParticleIndex, Particles
from renderer.play.flow.sleep import CHECK_INTERVAL, HALF_CALM, Sleeper, Sleepers, check_calm, lose_calm
from renderer.play.flow.spray import Spray
from renderer.play.flow.step import Physics, Step
from renderer.play.flow.walls import Wall, deflect, move_together, walls_near
from renderer.play.pool import Body
from renderer.play.terrain import Terrain

MAX_SPEED = 480.0  # cells a second
MAX_STEPS = 15  # in one update; the rest of a longer `dt` is dropped
STEP = 1 / 60  # seconds, at most
_OFF_THE_MAP = 16  # cells past its edge
_PAUSE_MARGIN = 4  # cells. It is more than that at which liquid wakes, so that none keeps doing both


class Simulation:
    """It measures in cells, apart from the terrains and bodies that it is given."""

    def __init__(self, cell: float, rng: np.random.Generator) -> None:
        self.physics = Physics(gravity=np.zeros(2), max_speed=MAX_SPEED, densities=np.zeros(0), viscosities=np.zeros(0))
        self.walls: list[Wall] = []
        self.bodies = Bodies(cell, MAX_SPEED)
        self.awake = ParticleIndex(Particles.none())
        self.asleep = Sleepers()
        self.spray = Spray(rng)
        self.lost = np.zeros(0, np.int64)  # how many particles of each kind
        self.last_dt = STEP
        self._cell = cell
        self._rng = rng
        self._since_check = 0.0

    def __len__(self) -> int:
        return len(self.awake.particles) + self.asleep.count

    def add_kind(self) -> int:
        """One that is as water. Returns its number."""
        physics = self.physics
        self.physics = replace(
            physics, densities=np.append(physics.densities, 1), viscosities=np.append(physics.viscosities, 0)
        )
        self.lost = np.append(self.lost, 0)
        return len(self.lost) - 1

    def change_kind(self, kind: int, *, density: float, viscosity: float) -> None:
        physics = self.physics
        if (physics.densities[kind], physics.viscosities[kind]) != (density, viscosity):
            physics.densities[kind] = density
            physics.viscosities[kind] = viscosity
            self.wake(sleeper for sleeper in self.asleep.all if kind in sleeper.kinds)

    def set_terrains(self, terrains: Sequence[Terrain]) -> None:
        old = {wall.terrain: wall for wall in self.walls}
        walls = [old.get(terrain) or Wall(terrain, self._cell) for terrain in terrains]
        self.wake(sleeper for wall in set(walls) ^ set(self.walls) for sleeper in self.asleep.disturbed_by(wall.box))
        self.walls = walls

    def add(self, particles: Particles) -> None:
        self.awake = ParticleIndex(self.awake.particles.joined(particles))

    def remove(self, kind: int, low: Array, high: Array) -> int:
        """Take out the particles of one kind that are in a box, and count them."""
        self.wake(
            sleeper
            for sleeper in self.asleep.near(low, high)
            if (sleeper.particles.kind[sleeper.inside(low, high)] == kind).any()
        )
        particles = self.awake.particles
        inside = self.awake.inside(low, high)
        taken = inside[particles.kind[inside] == kind]
        if len(taken):
            particles.calm[self.awake.inside(low - 2, high + 2)] = 0
            self.awake = ParticleIndex(particles.take(np.delete(np.arange(len(particles)), taken)))
        return len(taken)

    def wake(self, sleepers: Iterable[Sleeper]) -> bool:
        """Returns whether there were any."""
        woken = set(sleepers)
        if woken:
            particles = Particles.none().joined(*(each.particles for each in self.asleep.all if each in woken))
            particles.calm = np.minimum(particles.calm, HALF_CALM)
            self.add(particles)
            self.asleep = Sleepers(each for each in self.asleep.all if each not in woken)
        return bool(woken)

    def near(self, low: Array, high: Array) -> list[ParticleIndex]:
        """The sets of particles that may have some in a box."""
        return [self.awake.around(low, high), *self.asleep.near(low, high)]

    def update(self, dt: float, bodies: list[tuple[Body, Array]], within: Array | None) -> None:
        """Bodies of liquid that lie wholly outside the box `within` are paused."""
        # A step may not be long beside the time that it takes to fall one cell.
        longest = min(STEP, 0.4 / self._ripple_speed) * 1.05
        steps = math.ceil(dt / longest)
        if steps > MAX_STEPS:
            steps = MAX_STEPS
            dt = steps * longest / 1.05
        self.last_dt = dt
        for wall in self.walls:
            wall.start_move(dt)
        stirred = self.bodies.start_moves(bodies, self.walls, dt)
        if self.asleep.all:
            self._wake_what_is_disturbed(stirred)
        if self.asleep.paused:
            reached = self.asleep.all if within is None else self.asleep.disturbed_by(within)
            self.wake(sleeper for sleeper in reached if sleeper.is_paused)
        for _ in range(steps):
            if len(self.awake.particles):
                self._step(dt / steps, within)
            self.spray.advance(self.walls, self.physics.gravity, dt / steps)
        for wall in self.walls:
            wall.corner = wall.goal
        for each in self.bodies.boxes:
            each.outline = each.goal

    def _wake_what_is_disturbed(self, stirred: list[Array]) -> None:
        asleep = self.asleep
        struck = [sleeper for wall in self.walls for sleeper in asleep.struck_by(wall)]
        self.wake([*asleep.by_edited_tiles(), *struck, *(each for box in stirred for each in asleep.disturbed_by(box))])
        for wall in self.walls:
            if wall.has_stopped:
                self.asleep = self.asleep.after_move_of(wall)

    @property
    def _ripple_speed(self) -> float:
        """About how fast a wave one cell deep travels, which is the scale of all speeds near rest."""
        return math.sqrt(np.abs(self.physics.gravity).max() or 25)

    def _step(self, dt: float, within: Array | None) -> None:
        grid = Grid(self.awake.particles.position)
        while self.wake(self.asleep.touching(grid)):
            grid = Grid(self.awake.particles.position)
        particles = self.awake.particles
        walls = walls_near(self.walls, particles.position, 2)
        boxes = boxes_near(self.bodies.boxes, particles.position, 2 + MAX_SPEED * dt)
        moves = Step(particles, grid, self.physics, walls, boxes).advance(dt, self._rng)

        for each in self.bodies.boxes:
            each.outline = each.outline + each.velocity * dt
        if boxes:
            moves += pushes_out(boxes, walls, particles.position + moves)
        start = particles.position.copy()
        stopped, is_lost = move_together(self.walls, particles.position, moves, dt)
        deflect(walls, particles.position, particles.velocity, stopped, (particles.position - start) / dt)
        lose_calm(particles, self._ripple_speed)
        self.spray.throw_from_foam(particles, self.physics, dt)
        for each in boxes:
            self.spray.throw_from_body(particles, each, self.physics, dt)

        is_lost |= self._is_off_the_map(particles)
        self.lost += np.bincount(particles.kind[is_lost], minlength=len(self.lost))
        is_gone = is_lost
        self._since_check += dt
        if self._since_check > CHECK_INTERVAL - 1e-6:
            is_gone = is_lost | self._put_to_sleep(particles, grid.parts(), is_lost, within)
            self._since_check = 0
        self.awake = ParticleIndex(particles.take(~is_gone) if is_gone.any() else particles)

    def _put_to_sleep(self, particles: Particles, part: Array, is_lost: Array, within: Array | None) -> Array:
        """Make sleepers of the bodies that are calm, or outside `within`. Returns which particles those have."""
        check_calm(
            particles,
            part,
            elapsed=self._since_check,
            ripple_speed=self._ripple_speed,
            is_upright=self.physics.is_upright,
        )
        sleeps = (particles.calm >= 1) & ~is_lost
        pauses = np.zeros_like(sleeps)
        if within is not None:
            is_near = in_box(within + [[-_PAUSE_MARGIN], [_PAUSE_MARGIN]], particles.position)
            pauses = (np.bincount(part, is_near) == 0)[part] & ~sleeps & ~is_lost
        for chosen, is_paused in (sleeps, False), (pauses, True):
            if chosen.any():
                self.asleep = self.asleep.with_more(
                    particles.take(chosen), part[chosen], self.walls, is_paused=is_paused
                )
        return np.asarray(sleeps | pauses)

    def _is_off_the_map(self, particles: Particles) -> Array:
        """Past the box around all the terrain, with neither its own speed nor gravity bringing it back."""
        boxes = np.array([wall.box for wall in self.walls])
        low = boxes[:, 0].min(axis=0)[:, None] - _OFF_THE_MAP
        high = boxes[:, 1].max(axis=0)[:, None] + _OFF_THE_MAP
        outward = (particles.position > high).astype(int) - (particles.position < low)
        if not outward.any():
            return np.zeros(len(particles), bool)
        is_leaving = (outward * particles.velocity > 0) & (outward * self.physics.gravity[:, None] >= 0)
        return np.asarray((is_leaving | (np.abs(particles.position) > FARTHEST)).any(axis=0))
