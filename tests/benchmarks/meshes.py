"""Meshes, and images that change."""

import numpy as np
from harness import SIZE, our_frames, peer_frames

import renderer as rn


def cloth(triangle_count):
    """One grid over the screen, whose points all move."""
    r = rn.Renderer(SIZE)
    rng = np.random.default_rng(0)
    image = r.load_image(rng.integers(256, size=(64, 64, 3), dtype=np.uint8))
    columns = 251
    rows = triangle_count // 2 // (columns - 1) + 1
    uv = np.mgrid[0 : 1 : rows * 1j, 0 : 1 : columns * 1j].reshape(2, -1)[::-1].T.copy()
    cells = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    triangles = (cells + [0, 1, columns, 1, columns + 1, columns]).reshape(-1, 3)
    points = uv * SIZE

    def move():
        points[:] = uv * SIZE + rng.random(uv.shape)

    def frame():
        with r.frame() as f:
            f.mesh(points, triangles, image=image, uv=uv)

    return our_frames(r, frame, move)


def ropes(count):
    """Each has 30 points, and a depth of its own."""
    r = rn.Renderer(SIZE)
    rng = np.random.default_rng(0)
    along = np.linspace(0, 120, 30)
    paths = np.column_stack([along, 12 * np.sin(along / 20)]) + rng.random((count, 1, 2)) * SIZE

    def frame():
        with r.frame() as f:
            for depth, path in enumerate(paths):
                f.ribbon(path, width=4, depth=depth)

    return our_frames(r, frame)


def whole_image(how):
    """A translucent picture as large as the screen is written, or loaded and released."""
    r = rn.Renderer(SIZE)
    pixels = np.random.default_rng(0).integers(256, size=(*SIZE[::-1], 4), dtype=np.uint8)
    image = r.load_image(pixels)
    change = (lambda: image.write(pixels)) if how == "write" else (lambda: r.load_image(pixels).release())
    return peer_frames(change, r.ctx.finish)
