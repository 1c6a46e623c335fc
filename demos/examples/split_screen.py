"""A canvas is an image with frames of its own. Two make a split screen, and a third a map."""

import math

import renderer as rn


class Example:
    """Two views of one level, and a map that outlines what each of them sees."""

    clear = "black"

    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.halves = [r.make_canvas((238, 270)) for _ in range(2)]
        self.map = r.make_canvas((208, 48))

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        cameras = [rn.Camera((x + 60 * math.sin(f.time), 220), snap=True) for x in (200, 1200)]
        for left, half, camera in zip((0, 242), self.halves, cameras, strict=True):
            with half.frame(camera=camera) as view:
                view.level(self.level)
            f.sprite(half, (left, 0))
        map_camera = rn.Camera(self.level.bounds.center, zoom=1 / 8)
        with self.map.frame(camera=map_camera, clear="#9fc8d8") as small:
            small.level(self.level, layers="Ground")
            for camera in cameras:
                seen = camera.view(self.halves[0].size)
                small.rect(seen.position, seen.size, outline=8, color="gold", depth=50)
        f.sprite(self.map, (136, 8), tint="#ffffffe0")


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
