"""Sprites that move and are sorted by their feet, all in one call.

Hold up or + for more, and down or - for fewer, until the frame rate falls. With no input the crowd grows by itself.
"""

import numpy as np

import renderer as rn

TITLE = "Crowd"
SIZE = 960, 540

FEWEST, AT_FIRST, MOST_BY_ITSELF, MOST = 16, 1500, 12_000, 1 << 21
RUN = slice(2, 8)  # of the diver's frames


class Game:
    clear = "#141a2c"

    def __init__(self, r: rn.Renderer) -> None:
        self.frames = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))[RUN]
        self.font = r.load_font(size=22)
        self.count, self.time, self.frame_seconds = float(AT_FIRST), 0.0, 0.0
        self.size = np.array(r.size, np.float32)
        self.recruit(MOST_BY_ITSELF)

    def recruit(self, count: int) -> None:
        """Each runs round a ring of its own. The first ones stay as they were, whatever the count."""
        ring, self.start, pace = np.random.default_rng(0).random((count, 3), np.float32).T.copy()
        self.radius = np.sqrt(ring) * 0.62 + 0.05
        band = (self.radius * 14).astype(int)
        self.speed = np.where(band % 2, 1, -1).astype(np.float32) * (0.006 + 0.004 * pace) / self.radius
        hues = np.array([(255, 255, 255), (140, 230, 255), (255, 170, 150), (190, 255, 150), (230, 170, 255)], np.uint8)
        self.tints = np.column_stack([hues[band % len(hues)], np.full(count, 255, np.uint8)])

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        self.frame_seconds += (input.frame_seconds - self.frame_seconds) * 0.05
        if input.untouched:
            self.count = min(self.count * 1.2**dt, MOST_BY_ITSELF)
        change = input.held("up", "equal", "pad_up") - input.held("down", "minus", "pad_down")
        self.count = min(max(self.count * 3 ** (change * dt), FEWEST), MOST)
        if self.count > len(self.start):
            self.recruit(min(int(self.count * 2), MOST))

    def render(self, f: rn.Frame) -> None:
        some = slice(int(self.count))
        turn = (self.start[some] + self.speed[some] * self.time) * np.float32(2 * np.pi)
        sine = np.sin(turn)
        feet = (np.column_stack([np.cos(turn), sine]) * self.radius[some, None] + 0.5) * self.size
        steps = (self.start[some] * 977 + self.time * 10).astype(np.intp) % len(self.frames)
        leftwards = sine * self.speed[some] > 0
        f.sprites(
            self.frames, feet, index=steps, depth=feet[:, 1], anchor=(0.5, 1), flip_x=leftwards, tint=self.tints[some]
        )

        rate = f"   {1 / self.frame_seconds:.0f} frames a second" if self.frame_seconds else ""
        words = f"{int(self.count):,} sprites{rate}   up: more, down: fewer"
        f.screen.rect((8, 8), np.add(self.font.measure(words), (20, 8)), color="#0b0e1ae0", radius=4)
        f.screen.text(words, (18, 12), font=self.font)
