"""A cast in motion."""

import math
from dataclasses import dataclass, replace

import numpy as np

from renderer.api.frame import Frame
from renderer.base.input import Input
from renderer.base.rect import Rect
from renderer.features.models.stage import Stage
from renderer.play import Pool, Terrain
from renderer.script.cameras import FlatCamera, ModelCamera
from renderer.script.cast import Cast
from renderer.script.controls import SCHEMES, STATES, read_intent
from renderer.script.drivers import Driver, FlatDriver, JumperDriver, ModelDriver, WalkerDriver, body_of
from renderer.script.things import Basin, Lighting, Sectors, Solid, Sprite, Thing, Tiles
from renderer.sectors.plan import TURN

_FALL = 1000  # below the lowest level, where a jumper is brought back


@dataclass(slots=True)
class _Swimmer:
    thing: Sprite

    @property
    def rect(self) -> Rect:
        return body_of(self.thing)


class Performance:
    """If no object has the standard keys and the camera has no path, the camera gets them."""

    def __init__(self, cast: Cast, size: tuple[int, int]) -> None:
        self.cast, self.time, self.done = cast, 0.0, False
        self.flat, self.deep = FlatCamera(cast, size), ModelCamera(cast, size)
        self._mode, self._basins, self._pools = cast.mode, cast.all(Basin), list[Pool]()
        self._ground = cast.ground
        self._terrains = [Terrain.from_layer(layer, passable=cast.passable) for _, layer in self._ground]
        self._swimmers = [_Swimmer(each) for each in cast.all(Sprite) if each.standard_keys or each.keys or each.route]
        self._starts = {thing: (thing.position, thing.angle, thing.on_route) for thing in (*cast.things, cast.camera)}
        self._set_ground()

        camera, maps = cast.camera, cast.all(Sectors)
        camera.standard_keys |= not camera.route and not any(thing.standard_keys for thing in cast.things)
        for each in maps:
            if camera.eye or camera.center:
                x, y, *z = camera.eye or camera.center or ()
                each.pose = replace(each.pose, x=x, y=y, z=z[0] if z else each.pose.z, sector=-1)
            each.pose.ang += camera.angle[2] * TURN / 360
            each.fov = camera.fov or each.fov
        self._drivers = {thing: self._driver(thing) for thing in cast.things if thing.standard_keys or thing.keys}
        walker = maps and (self._drivers.get(maps[0]) or WalkerDriver(maps[0], camera.speed))
        self._eye = walker if isinstance(walker, WalkerDriver) else self.deep if cast.all(Solid) else self.flat
        self._drivers[camera] = self._eye
        self._advance(0, None)

    @property
    def captures_mouse(self) -> bool:
        return self._mode == "fps" and any(thing.standard_keys for thing in self._drivers)

    def update(self, dt: float, input: Input) -> None:
        self.time += dt
        self._set_ground()
        for thing, driver in self._drivers.items():
            keys = (SCHEMES[self._mode] if thing.standard_keys else {}) | thing.keys
            intent = read_intent(keys, self._mode if thing.standard_keys else None, dt, input)
            driver.steer(intent, self._mode, dt)
            thing.visible ^= "toggle" in intent.pressed
            self.done |= "quit" in intent.pressed
            if "reset" in intent.pressed:
                driver.reset()
                thing.position, thing.angle, thing.on_route = self._starts[thing]
        self._advance(dt, input)
        for pool in self._pools:
            pool.update(dt, self._swimmers)

    def render(self, f: Frame) -> None:
        stages: dict[float, Stage] = {}  # models of one depth share a depth buffer
        for thing in filter(lambda thing: thing.visible, self.cast.things):
            if isinstance(thing, Solid):
                if thing.depth not in stages:
                    stages[thing.depth] = f.stage(self.deep.camera, depth=thing.depth, smooth=True)
                thing.put_on(stages[thing.depth])
            elif isinstance(thing, Lighting):
                for tiles, layer in self._ground:
                    f.occluder(layer, tiles.place[:2])
            thing.render(f)

    def _advance(self, dt: float, input: Input | None) -> None:
        """Paths, animations, and cameras that follow."""
        for thing in self.cast.things:
            if thing.route:
                point = np.append(thing.route.at(self.time * thing.route_speed), 0)[:3]
                step, aside = point - thing.on_route, thing.position - thing.on_route  # what moves it moves its path
                thing.position, thing.on_route = point + aside, point
                thing.state, thing.flipped = (
                    "running" if step.any() else "idle",
                    step[0] < 0 if step[0] else thing.flipped,
                )
            for anim in thing.anims:
                trigger = anim.trigger
                was_playing = anim.playing
                anim.playing = trigger is None or (
                    thing.state == trigger if trigger in STATES else bool(input and input.held(trigger))
                )
                if anim.playing:  # frames start afresh each time, while a spin or a bob goes on from where it stopped
                    anim.clock = anim.clock + dt if was_playing or anim.kind != "frames" else 0
        if route := self.cast.camera.route:
            self._eye.go_to(np.append(route.at(self.time * self.cast.camera.route_speed), 0)[:3])
        self.flat.follow(dt)
        self.deep.follow(dt)

    def _set_ground(self) -> None:
        for terrain, (tiles, layer) in zip(self._terrains, self._ground, strict=True):
            terrain.position = tuple((tiles.place[:2] + layer.offset).tolist())
        self._pools[:] = (pool for basin in self._basins for pool in basin.placed())

    def _driver(self, thing: Thing) -> Driver:
        if isinstance(thing, Solid):
            return ModelDriver(thing, self.deep.camera)
        if isinstance(thing, Sectors):
            return WalkerDriver(thing, thing.speed)
        walks = thing.standard_keys or not {"left", "right", "jump"}.isdisjoint(thing.keys.values())
        if isinstance(thing, Sprite) and self._mode == "platformer" and walks:
            lowest = max((t.level.bounds.bottom + t.position[1] for t in self.cast.all(Tiles)), default=math.inf)
            return JumperDriver(thing, self._terrains, self._pools, max(lowest, thing.position[1]) + _FALL)
        return FlatDriver(thing, self._terrains)
