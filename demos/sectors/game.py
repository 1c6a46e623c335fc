"""Puts the town, the robots and the player together."""

import numpy as np

import renderer as rn
from renderer.play import Walker, draw_overhead, first_person
from renderer.sectors import Builder

from .art import FIGURE_TEXEL, STUNNED, load_walk
from .hud import LABEL_SECONDS, POINTS, Hud
from .places import approach, place_of, put_sprite, raised, xy
from .robots import BEATS, CHEST, Robot, set_cstat
from .scenery import Scenery
from .screen import Screen
from .shots import WRECK_SECONDS, Gun, Wreck
from .tour import START, Tour
from .town import Town

STOPS_SHOTS = 256  # a bit of a sprite's `cstat`


class Game:
    capture_mouse = True
    clear = "black"

    def __init__(self, r: rn.Renderer) -> None:
        b = Builder()
        self.screen = Screen(r)
        self.town = Town(r, b, screen=self.screen.canvas)
        self.scenery = Scenery(r, b)
        robot_walk = load_walk(r, b, "robot.png")
        self.robots = [Robot(b, robot_walk, beat) for beat in BEATS]
        # The player's own sprite is at the eye, so only the mirror shows it.
        self.player_walk = load_walk(r, b, "player.png")
        self.player_sprite = b.sprite(self.player_walk[0], xy(START), texel=FIGURE_TEXEL)

        self.world = b.build(xy(START), angle=-12)
        self.world.art.set_lookup(STUNNED, tint="#60e0ff")
        set_cstat(self.world, self.player_sprite, STOPS_SHOTS)
        self.town.finish(self.world)
        self.scenery.light_lamps(self.world)
        for robot in self.robots:
            robot.stand_in(self.world)

        self.walker = Walker(self.world)
        self.tour = Tour(self.walker)
        self.gun = Gun(r)
        self.hud = Hud(r)
        self.wrecks: list[Wreck] = []
        self.rng = np.random.default_rng(1)
        self.score = 0
        self.time = 0.0
        self.walked = 0.0
        self.pain = 0.0  # from 1, as an ember hits, to 0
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
        self.walked += abs(place_of(eye) - before)
        put_sprite(self.world, self.player_sprite, raised(eye, -self.walker.eye_height))
        self.world.sprites["picnum"][self.player_sprite] = self.player_walk[int(self.walked / 220) % 4]

        self._shoot(dt, trigger)
        self._update_robots(dt)
        self.town.update(dt, self.world, eye, self.time)
        self.fog += (self.town.fog_at(eye) - self.fog) * min(dt * 2, 1)

    def _shoot(self, dt: float, trigger: bool) -> None:
        hit = self.gun.update(dt, self.world, self.walker.pose, trigger=trigger, holder=self.player_sprite)
        for robot in self.robots:
            if hit and hit.sprite == robot.sprite:
                robot.take_hit()
                if robot.health == 0:
                    self.score += POINTS
                    self.wrecks.append(Wreck(robot.pose, self.rng))

    def _update_robots(self, dt: float) -> None:
        self.pain = approach(self.pain, 0, dt * 2.5)
        for robot in self.robots:
            robot.update(dt, self.world, self.walker.pose)
            if robot.ember.update(dt, self.world, thrower=robot.sprite) == self.player_sprite:
                self.pain = 1.0
        for wreck in self.wrecks:
            wreck.age += dt
        self.wrecks = [wreck for wreck in self.wrecks if wreck.age < WRECK_SECONDS]

    def render(self, f: rn.Frame) -> None:
        eye = self.walker.pose
        self.town.street.follow_eye(eye)
        view = f.world(self.world, eye, fog=tuple(self.fog.astype(int)))
        if self.town.hall in view.sectors:
            self.screen.redraw(self.world, eye, self.robots, f.time)
        self.scenery.render(view, f.time)
        for wreck in self.wrecks:
            wreck.render(view, self.scenery.models["cog"])

        if self.overhead:
            draw_overhead(f, view)
            return
        self._render_labels(f, view)
        self.gun.render(f, view, walked=self.walked)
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
