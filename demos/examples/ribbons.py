"""A rope and a comet's trail are ribbons, and a flag is a mesh. All three bend without cracks."""

import numpy as np

import renderer as rn

COLUMNS, ROWS = 16, 9
# The flag's points, row by row, as fractions of its image; and two triangles for each cell between them.
UV = np.mgrid[0 : 1 : ROWS * 1j, 0 : 1 : COLUMNS * 1j].reshape(2, -1)[::-1].T
CELLS = np.arange(ROWS * COLUMNS).reshape(ROWS, COLUMNS)[:-1, :-1].reshape(-1, 1)
TRIANGLES = (CELLS + [0, 1, COLUMNS, 1, COLUMNS + 1, COLUMNS]).reshape(-1, 3)


class Example:
    """A flag on a swaying rope, and a comet that loops over it."""

    def __init__(self, r: rn.Renderer) -> None:
        y, x = np.indices((7, 8))
        twist = (0.45 + (x + y) % 8 / 13) * np.sin((y + 1) / 8 * np.pi) ** 0.5
        self.rope = r.load_image((twist[..., None] * (240, 200, 140)).astype(np.uint8), smooth=True)
        self.flag = r.make_canvas((120, 84), smooth=True)
        with self.flag.frame(clear="#c83a32") as cloth:
            cloth.rect((5, 9), (110, 70), color="#f4e4b8", outline=3)
            diver = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))[0]
            cloth.sprite(diver, (60, 43), anchor=0.5, scale=2)

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        f.mesh([(0, 0), (480, 0), (480, 270), (0, 270)], [(0, 1, 2), (0, 2, 3)], tint=["#101830"] * 2 + ["#50466e"] * 2)

        def on_rope(x: np.ndarray) -> np.ndarray:
            return np.column_stack([x, 70 + np.sin(x / 480 * np.pi) * (60 + 8 * np.sin(2 * f.time + x / 90))])

        across, down = UV.T
        wave = across * 7 + down * 4 - f.time * 5
        points = on_rope(180 + 120 * across) + down[:, None] * np.column_stack(
            [8 * np.sin(wave), 84 + 6 * np.cos(wave)]
        )
        shade = (210 + 45 * np.cos(wave + 1)).astype(np.uint8)
        f.mesh(points, TRIANGLES, image=self.flag, uv=UV, tint=np.column_stack([shade] * 3), depth=1)
        f.ribbon(on_rope(np.linspace(-4, 484, 40)), image=self.rope, repeat=True, depth=2)

        fresh = np.linspace(0, 1, 60)
        when = f.time - 1.3 * (1 - fresh)
        trail = np.column_stack([240 - 190 * np.cos(1.6 * when), 60 - 42 * np.sin(5 * when)])
        colors = np.array([255, 60, 90, 0]) + np.outer(fresh, [0, 180, 70, 230]).astype(int)
        f.ribbon(trail, width=16 * fresh, tint=colors, depth=3)
        f.circle(trail[-1], 8, color="#fff8d8", smooth=True, depth=3)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
