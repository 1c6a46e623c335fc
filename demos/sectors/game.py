"""Puts the town, the robots and the player together."""

import numpy as np

import renderer as rn
from renderer.play import Walker, draw_overhead, first_person
from renderer.sectors import Builder

from .hud import LABEL_SECONDS, POINTS, Hud
from .places import approach, place_of, raised, xy
from .robots import BEATS, CHEST, Robot
from .scenery import Scenery
from .screen import Screen
from .shots import WRECK_SECONDS, Gun, Wreck
from .sprites import STOPS_SHOTS, STUNNED, Figure, load_walk
from .tour import START, Tour
from .town import Town


class Game:
    """Each part adds its rooms and sprites to one builder, and keeps their numbers to work them by."""

    capture_mouse = True
    clear = "black"

    def __init__(self, r: rn.Renderer) -> None:
        b = Builder()
        self.screen = Screen(r)
        self.town = Town(r, b, screen=self.screen.canvas)
        self.scenery = Scenery(r, b, self.town)
        robot_walk = load_walk(r, b, "robot.png")
        self.robots = [Robot(b, robot_walk, beat) for beat in BEATS]
        # The player's own sprite is at the eye, so only the mirror shows it.
        self.player = Figure(b, load_walk(r, b, "player.png"), xy(START), step_length=220)

        self.world = b.build(xy(START), angle=-12)
        self.world.art.set_lookup(STUNNED, tint="#60e0ff")
        self.town.fill_pools(self.world)
        self.scenery.light_lamps(self.world)
        for robot in self.robots:
            robot.stand_in(self.world)

        self.walker = Walker(self.world)
        self.tour = Tour(self.walker, own_sprite=self.player.sprite)
        self.gun = Gun(r)
        self.hud = Hud(r)
        self.wrecks: list[Wreck] = []
        self.rng = np.random.default_rng(1)
        self.score = 0
        self.time = 0.0
        self.pain = 0.0  # from 1, as an ember or lava burns, to 0
        self.fog = np.array(self.town.fog_at(self.walker.pose), float)
        self.touring = True
        self.overhead = False

    def update(self, dt: float, input: rn.Input) -> None:
        eye = self.walker.pose
        self.time += dt
        self.touring = input.untouched
        self.overhead ^= input.pressed("tab")
        before = place_of(eye)
        if self.touring:
            trigger = self.tour.steer(dt, self.robots)
        else:
            self.walker.update(dt, **first_person(dt, input))
            trigger = input.held("mouse_left", "f")
        self.player.walked += abs(place_of(eye) - before)
        self.player.show(self.world, raised(eye, -self.walker.eye_height), cstat=STOPS_SHOTS)
        self.pain = 1.0 if eye.sector in self.town.lava_pits else approach(self.pain, 0, dt * 2.5)

        self._shoot(dt, trigger)
        self._update_robots(dt)
        self.town.update(dt, self.world, eye, self.time)
        self.fog += (self.town.fog_at(eye) - self.fog) * min(dt * 2, 1)

    def _shoot(self, dt: float, trigger: bool) -> None:
        hit = self.gun.update(dt, self.world, self.walker.pose, trigger=trigger, holder=self.player.sprite)
        for robot in self.robots:
            if hit and hit.sprite == robot.sprite:
                robot.take_hit()
                if robot.health == 0:
                    self.score += POINTS
                    self.wrecks.append(Wreck(robot.pose, self.rng))

    def _update_robots(self, dt: float) -> None:
        for robot in self.robots:
            robot.update(dt, self.world, self.walker.pose)
            if robot.ember.update(dt, self.world, thrower=robot.sprite) == self.player.sprite:
                self.pain = 1.0
        for wreck in self.wrecks:
            wreck.age += dt
        self.wrecks = [wreck for wreck in self.wrecks if wreck.age < WRECK_SECONDS]

    def render(self, f: rn.Frame) -> None:
        eye = self.walker.pose
        self.town.street.follow_eye(eye)
        view = f.world(self.world, eye, fog=tuple(self.fog.astype(int)))
        if self.town.hall in view.sectors:  # a canvas on a wall is copied whenever it changes
            self.screen.redraw(self.world, eye, self.robots, f.time)
        self.scenery.render(view, f.time)
        for wreck in self.wrecks:
            wreck.render(view, self.scenery.models["cog"])

        if self.overhead:
            draw_overhead(f, view)
            return
        self._render_labels(f, view)
        self.gun.render(f, view, walked=self.player.walked)
        if self.pain:
            f.screen.rect((0, 0), f.view.size, color=(232, 60, 30, round(90 * self.pain)))
        self.hud.render(f, score=self.score, touring=self.touring)

    def _render_labels(self, f: rn.Frame, view: rn.WorldView) -> None:
        """`to_screen` does not heed walls, so each label asks whether its owner can be seen."""
        eye = self.walker.pose
        for robot in self.robots:
            if robot.health > 0 and robot.since_hit < 3 and self.world.can_see(eye, robot.chest):
                self.hud.label_robot(f, view, robot)
        for wreck in self.wrecks:
            if wreck.age < LABEL_SECONDS and self.world.can_see(eye, raised(wreck.pose, CHEST)):
                self.hud.label_wreck(f, view, wreck)
