"""The sandbox: its liquids, its tools, and what lava does to water."""

import numpy as np

import renderer as rn
from renderer.play import Emitter, Flow

from . import show
from .crates import Crates
from .ground import AIR, SOIL, STONE, TILE, Ground

SIZE = 480, 270

CRATES, LIQUID, GROUND, STEAM, LIGHTING, HAND = range(1, 7)  # depths
TOOLS = {
    "water": "#6fe3f0",
    "oil": "#c06aa4",
    "honey": "#f5ae45",
    "lava": "#e8502e",
    "acid": "#9acb5a",
    "dig": "#c3dde0",
    "build": "#d9a07c",
    "crate": "#ffe9a8",
}
POUR_RATE = 1500  # square pixels a second
MOST_AREA = 70_000
MOST_QUENCHED = 4  # places in a step
BRUSH = 10  # its radius
BUTTON_WIDTH = 56
BAR_TOP = 256


class Game:
    """The left button uses the tool, and the right digs. The bar, the wheel and 1 to 8 choose one; R starts again."""

    clear = "#0b0e1a"

    def __init__(self, r: rn.Renderer) -> None:
        self.size = r.size
        self.camera = rn.Camera((240, 135), zoom=min(r.size[0] / SIZE[0], r.size[1] / SIZE[1]))
        self.back = r.load_image(rn.ASSETS / "liquids/cave_back.png")
        self.font = r.load_font(size=11)
        self.ground = Ground(r, GROUND)
        self.crates = Crates(r, CRATES)
        self.steam = Emitter(
            image=r.load_image(rn.ASSETS / "platformer/glow.png", smooth=True), life=(0.8, 1.8), speed=(10, 40),
            angle=(230, 310), gravity=(0, -45), sizes=[8, 40], colors=["#ffffff70", "#d0d8f030", "#d0d8f000"],
            depth=STEAM,
        )  # fmt: skip

        honey = r.load_liquid("blood").update(thin="#ffc838", thick="#9a4a08", sheen="#fff4c0", clots=0.15)
        # The cave is bright already, so they give off less light than usual.
        lava = r.load_liquid("lava").update(emission=(0.55, 0.2, 0.05))
        acid = r.load_liquid("acid").update(emission=(0.18, 0.3, 0.04))
        self.flow = Flow(self.ground.terrain)
        self.liquids = {
            "water": self.flow.add(r.load_liquid("water"), depth=LIQUID),
            "oil": self.flow.add(r.load_liquid("oil"), density=0.7, viscosity=0.05, depth=LIQUID),
            "honey": self.flow.add(honey, density=1.4, viscosity=1.5, depth=LIQUID),
            "lava": self.flow.add(lava, density=2.5, viscosity=0.8, depth=LIQUID),
            "acid": self.flow.add(acid, density=1.2, depth=LIQUID),
        }
        self.tool = "water"
        self.hand = 0j
        self.was_using = False
        self.start_again()

    def start_again(self) -> None:
        self.time = 0.0
        self.ground.reset()
        self.crates.clear()
        for liquid in self.liquids.values():
            liquid.drain((-1000, -1000, 3000, 3000))
        self.liquids["water"].fill((8, 52, 102, 72))
        self.liquids["water"].fill((208, 232, 184, 28))

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        if input.pressed("r") or (input.untouched and self.time > show.SECONDS):
            self.start_again()
        before = self.hand
        if input.untouched:
            self.tool, self.hand, is_using = show.hand_at(self.time)
        else:
            is_using = self.follow_player(input)
        if is_using:
            self.use_tool(dt, (self.hand - before) / dt)
        self.was_using = is_using

        self.crates.update(dt, self.ground.terrain, list(self.liquids.values()))
        self.flow.update(dt, bodies=self.crates.bodies)
        self.quench_lava()
        self.steam.update(dt)
        self.ground.update()

    def follow_player(self, input: rn.Input) -> bool:
        """Move the hand and choose the tool. Returns whether the tool is in use."""
        self.hand = complex(*self.camera.to_world(input.mouse, self.size))
        names = list(TOOLS)
        number = (names.index(self.tool) - round(input.wheel)) % len(names)
        number = next((each for each in range(len(names)) if input.pressed(str(each + 1))), number)
        is_on_bar = self.hand.imag >= BAR_TOP
        if is_on_bar and input.pressed("mouse_left"):
            number = int(np.clip((self.hand.real - 16) // BUTTON_WIDTH, 0, len(names) - 1))
        self.tool = names[number]
        if input.held("mouse_right"):
            self.ground.paint(self.hand, BRUSH, AIR)
        return input.held("mouse_left") and not is_on_bar

    def use_tool(self, dt: float, hand_velocity: complex) -> None:
        hand = self.hand
        if self.tool in ("dig", "build"):
            self.ground.paint(hand, BRUSH if self.tool == "dig" else BRUSH * 0.6, AIR if self.tool == "dig" else SOIL)
        elif self.tool == "crate":
            if not self.was_using:
                self.crates.drop(hand, self.ground.terrain)
        elif sum(liquid.area for liquid in self.liquids.values()) < MOST_AREA:
            velocity = hand_velocity / max(2, abs(hand_velocity) / 250) + 90j
            rate = POUR_RATE if self.tool == "water" else POUR_RATE / 2.5
            self.liquids[self.tool].pour((hand.real, hand.imag), (velocity.real, velocity.imag), rate * dt)

    def quench_lava(self) -> None:
        """Where lava meets water, the one turns to stone and the other to steam."""
        water, lava = self.liquids["water"], self.liquids["lava"]
        for x, y in self.flow.contacts(water, lava)[:MOST_QUENCHED].tolist():
            tile = rn.Rect(x // TILE * TILE, y // TILE * TILE, TILE, TILE)
            around = rn.Rect(tile.x - 2, tile.y - 2, TILE + 4, TILE + 4)
            water.drain(tile)
            self.steam.burst(1, (x, y))
            # Stone forms only against the ground, so that none hangs in the air.
            has_support = self.ground.terrain.overlaps(around)
            if has_support and not any(crate.rect.overlaps(around) for crate in self.crates.bodies):
                lava.drain(around)
                self.ground.paint(complex(*tile.center), 1, STONE)
            else:
                lava.drain((x - 1, y - 1, 2, 2))

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.back, (0, 0))
        f.render([self.crates, self.flow, self.ground, self.steam])
        f.light((250, 20), 420, color="#ffe8d0", intensity=0.5, shadows=False)
        f.lighting("#a8a8c0", depth=LIGHTING)

        color = TOOLS[self.tool]
        f.circle((self.hand.real, self.hand.imag), BRUSH * 0.7, color=color, outline=1, smooth=True, depth=HAND)
        for number, name in enumerate(TOOLS):
            left = 16 + number * BUTTON_WIDTH
            is_chosen = name == self.tool
            f.rect(
                (left + 2, BAR_TOP + 1), (BUTTON_WIDTH - 4, 12), color=color if is_chosen else "#0b0e1ac0", depth=HAND
            )
            label_color = "#0b0e1a" if is_chosen else TOOLS[name]
            middle = left + BUTTON_WIDTH / 2, BAR_TOP + 7
            f.text(f"{number + 1} {name}", middle, font=self.font, anchor=0.5, color=label_color, depth=HAND + 1)
