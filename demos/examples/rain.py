"""Rain on a pond. All the drops that land in a step disturb its ripples in one call."""

import numpy as np

import renderer as rn

ART = rn.ASSETS / "liquids"
LILIES = np.array([(104, 104), (122, 92), (118, 120), (262, 196), (284, 186), (372, 96), (390, 112), (196, 70)])
FALL = np.array([-60, 330])  # pixels a second
FALL_SECONDS = 0.3


class Example:
    """Click to throw a stone."""

    def __init__(self, r: rn.Renderer) -> None:
        self.land = r.load_image(ART / "pond.png")
        self.water = r.load_image(ART / "pond_water.png")
        self.koi = r.load_image(ART / "koi.png").split((24, 12))
        self.lilies = r.load_image(ART / "lilies.png").split(24)
        self.waves = r.load_state("ripples", (0, 0, 480, 270)).update(speed=26, damping=0.984)
        self.waves["basin"] = r.load_texture(ART / "pond_water.png")
        self.pond = r.load_liquid("sea").update(waves=self.waves, surf=0, lap=0, swell=0, glints=0, current=(0, 0))
        self.pond.update(shallow="#78d0b8", middle="#2f8c88", deep="#1c5870", opacity=0.55, caustics=0.06, ripple=0.5)
        self.rng = np.random.default_rng(0)
        self.targets = self.rng.uniform(0, (480, 270), (26, 2))  # where each drop will land
        self.seconds_left = self.rng.uniform(0, FALL_SECONDS, len(self.targets))

    def update(self, dt: float, input: rn.Input) -> None:
        self.seconds_left -= dt
        landed = self.seconds_left < 0
        self.waves.disturb(self.targets[landed], radius=3, amount=-self.rng.uniform(0.8, 3.5, landed.sum()))
        self.targets[landed] = self.rng.uniform(0, (480, 270), (landed.sum(), 2))
        self.seconds_left[landed] += FALL_SECONDS
        if input.pressed("mouse_left"):
            self.waves.disturb(input.mouse, radius=8, amount=-14)
        self.waves.step()

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.land, (0, 0))
        fish = np.arange(6)
        turns = np.exp(1j * (f.time * (0.34 - 0.03 * fish) + fish * 2.4))
        places = np.column_stack([150 + 34 * fish + 46 * turns.real, 136 + 46 * turns.imag])
        frames = fish % 3 * 4 + (int(f.time * 6) + fish) % 4
        f.sprites(self.koi, places, index=frames, angle=np.angle(turns, deg=True) + 90, anchor=0.5, depth=1)
        f.mask(self.pond, (0, 0), image=self.water, depth=1)
        f.sprites(self.lilies, LILIES, index=np.arange(len(LILIES)) % 3, anchor=0.5, depth=2)
        f.rect((0, 0), (480, 270), color="#c8d4e8", blend="multiply", depth=3)
        drops = self.targets - FALL * self.seconds_left[:, None]
        f.lines(drops - FALL * 0.04, drops, color="#d8ecff70", depth=4)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
