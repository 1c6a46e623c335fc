"""A Tiled map with slopes, a half tile, a ladder and a lake, and a name to type."""

import renderer as rn
from renderer.play import Lake, Platformer, Terrain

LONGEST_NAME = 12


class Example:
    """Type a name and press Enter. Then the arrows run, climb and swim, space jumps, and Tab shows what is solid."""

    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "hills/hills.tmx")
        self.ground = Terrain.from_layer(self.level.layer("Ground"), shapes="editor", ladders=["ladder"])
        self.lake = Lake.from_layer(r.load_liquid("water"), self.level.layer("Lake"), depth=1.5)
        self.poses = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))
        self.hero = Platformer(self.level.objects(type="start")[0].position, size=(10, 20))
        self.name = ""
        self.is_typing = True
        self.shows_solid = False

    def update(self, dt: float, input: rn.Input) -> None:
        if self.is_typing:
            self.type_name(input)
            self.hero.update(dt, self.ground)
        else:
            self.hero.update(
                dt,
                self.ground,
                move=input.held("right") - input.held("left") or input.pads[0].axis("left_x"),
                jump=input.held("space", "pad_a"),
                up=input.held("up", "pad_up"),
                down=input.held("down", "pad_down"),
                water=self.lake,
            )
            if not 0 < self.hero.x < self.level.bounds.width:
                self.hero.place(self.level.objects(type="start")[0].position)
        self.lake.update(dt, [self.hero])
        self.shows_solid ^= input.pressed("tab")

    def type_name(self, input: rn.Input) -> None:
        for event in input.events:
            if event.kind == "text":
                self.name = (self.name + event.text)[:LONGEST_NAME]
            elif event.key == "backspace" and event.kind != "release":
                self.name = self.name[:-1]
            elif event.key in ("enter", "pad_a") and event.kind == "press":
                self.is_typing = False
                break

    def render(self, f: rn.Frame) -> None:
        hero = self.hero
        f.level(self.level, layers=["Distance", "Ground"])
        f.render([self.lake])
        # On a slope its box rests on one corner, so it is drawn where the ground is under its middle.
        under = hero.ground and hero.ground.ray(hero.position, (hero.x, hero.y + 5.5), through_one_way=False)
        feet = under.position if under else hero.position
        f.sprite(self.pose(f.time), feet, anchor=(0.5, 1), flip_x=hero.facing < 0, depth=1 if hero.swimming else 5)
        if self.is_typing:
            f.text(f"What is your name? {self.name}_", (120, 50), depth=5)
        else:
            f.text(self.name, (hero.x, hero.y - 26), anchor=(0.5, 1), depth=5)
        if self.shows_solid:
            self.ground.render(f)

    def pose(self, time: float) -> rn.Image:
        hero = self.hero
        if hero.swimming:
            return self.poses[10 + int(time * 6) % 4]
        if hero.climbing:
            return self.poses[8 + int(hero.y / 8) % 2]
        if not hero.ground:
            return self.poses[8 + (hero.vy > 0)]
        return self.poses[2 + int(hero.x / 9) % 6 if hero.vx else int(time * 2) % 2]


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
