"""A normal map gives a flat picture relief. This one is worked out from a height map."""

import math

import numpy as np

import renderer as rn


class Example:
    """Two lights that circle over a wall of plain grey tiles."""

    def __init__(self, r: rn.Renderer) -> None:
        y, x = np.indices((30, 30)) - 14.5
        bevel = np.minimum(15 - np.maximum(abs(x), abs(y)), 3)
        dome = np.sqrt(np.clip(64 - x * x - y * y, 0, None)) * 0.6
        down, across = np.gradient(bevel + dome)
        normals = np.dstack([-across, down, np.ones_like(down)])  # green is up
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        grey = np.full((30, 30, 3), 150, np.uint8)
        tiles = r.load_tileset(grey, 30, normals=(normals * 127 + 128).astype(np.uint8))
        self.wall = rn.Tilemap(tiles, np.ones((9, 16), int))

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        f.tilemap(self.wall)
        for turn, color in (f.time, "#ff9050"), (f.time + math.pi, "#50a0ff"):
            position = 240 + 130 * math.sin(turn), 135 + 60 * math.cos(turn)
            f.light(position, 230, color=color, intensity=1.3, height=70)
        f.lighting("#181820")


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
