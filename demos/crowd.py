"""Sprites that move and are sorted by their feet, all in one call.

Hold up or + for more, and down or - for fewer, until the frame rate falls. With no input the crowd grows by itself.
"""

import numpy as np

import renderer as rn

TITLE = "Crowd"
SIZE = 960, 540

MIN_COUNT = 16
START_COUNT = 1500
MAX_UNATTENDED_COUNT = 12_000
MAX_COUNT = 1 << 21
RUN_FRAMES = slice(2, 8)
HUES = np.array([(255, 255, 255), (140, 230, 255), (255, 170, 150), (190, 255, 150), (230, 170, 255)], np.uint8)


class Game:
    """The runners are rows of arrays, not objects, so no Python runs for each one."""

    clear = "#141a2c"

    def __init__(self, r: rn.Renderer) -> None:
        self.frames = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))[RUN_FRAMES]
        self.font = r.load_font(size=22)
        self.size = np.array(r.size, np.float32)
        self.count = float(START_COUNT)
        self.time = 0.0
        self.frame_seconds = 0.0  # smoothed
        self.make_runners(MAX_UNATTENDED_COUNT)

    def make_runners(self, count: int) -> None:
        """Each runs round a ring of its own. The first ones stay as they were, whatever the count."""
        chances = np.random.default_rng(0).random((count, 3), np.float32)
        ring, self.start, pace = chances.T.copy()
        self.radius = np.sqrt(ring) * 0.62 + 0.05
        band = (self.radius * 14).astype(int)
        direction = np.where(band % 2, 1, -1).astype(np.float32)
        self.speed = direction * (0.006 + 0.004 * pace) / self.radius
        self.tints = np.column_stack([HUES[band % len(HUES)], np.full(count, 255, np.uint8)])

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        self.frame_seconds += (input.frame_seconds - self.frame_seconds) * 0.05
        if input.untouched:
            self.count = min(self.count * 1.2**dt, MAX_UNATTENDED_COUNT)
        change = input.held("up", "equal", "pad_up") - input.held("down", "minus", "pad_down")
        self.count *= 3 ** (change * dt)
        self.count = min(max(self.count, MIN_COUNT), MAX_COUNT)
        if self.count > len(self.start):
            self.make_runners(min(int(self.count * 2), MAX_COUNT))

    def render(self, f: rn.Frame) -> None:
        shown = slice(int(self.count))
        angle = (self.start[shown] + self.speed[shown] * self.time) * np.float32(2 * np.pi)
        sine = np.sin(angle)
        from_middle = np.column_stack([np.cos(angle), sine]) * self.radius[shown, None]
        feet = (from_middle + 0.5) * self.size
        steps = (self.start[shown] * 977 + self.time * 10).astype(np.intp) % len(self.frames)
        leftwards = sine * self.speed[shown] > 0
        f.sprites(
            self.frames, feet, index=steps, depth=feet[:, 1], anchor=(0.5, 1), flip_x=leftwards, tint=self.tints[shown]
        )
        self.render_caption(f)

    def render_caption(self, f: rn.Frame) -> None:
        rate = f"   {1 / self.frame_seconds:.0f} frames a second" if self.frame_seconds else ""
        words = f"{int(self.count):,} sprites{rate}   up: more, down: fewer"
        f.screen.rect((8, 8), np.add(self.font.measure(words), (20, 8)), color="#0b0e1ae0", radius=4)
        f.screen.text(words, (18, 12), font=self.font)
