"""Models: culling a field of quads, many moving copies, and loading."""

import tempfile
from pathlib import Path

import numpy as np
from harness import SIZE, our_frames, peer_frames

import renderer as rn


def quads(side):
    y, x = np.indices((side + 1, side + 1)) - side / 2
    points = np.dstack([x, y, np.sin(x * 0.3) * np.cos(y * 0.2)])
    return np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]], axis=2).reshape(-1, 4, 3)


def field(share):
    """1,000,000 quads, all within the frustum, so that only the view distance drops any."""
    r, height = rn.Renderer(SIZE), 300
    distance = None if share is None else np.sqrt(share * 1e6 / np.pi + height**2)
    model, camera = r.load_model(quads(1000)), rn.Camera3D((0, 0, height), fov=120, view_distance=distance)

    def frame():
        with r.frame() as f:
            f.stage(camera).model(model)
        assert abs(r.stats.faces_drawn / 1e6 - (share or 1)) < 0.002 and not r.stats.faces_out_of_view

    return our_frames(r, frame)


def copies(count):
    rng, r = np.random.default_rng(0), rn.Renderer(SIZE)
    cube, camera = r.load_model(rn.ASSETS / "models/cube.raw"), rn.Camera3D((0, -150, 0), view_distance=170)
    places, speeds, angles = rng.uniform(-50, 50, (3, count, 3))

    def move():
        places[:] = (places + speeds / 100 + 50) % 100 - 50
        angles[:] += 1

    def frame():
        with r.frame() as f:
            f.stage(camera).models(cube, places, angle=angles, scale=0.4, culling="dynamic")
        assert r.stats.draws == 1 and r.stats.copies_culled

    return our_frames(r, frame, move)


def loading(ours):
    """100,000 faces as Blender writes them. Ours includes the normals and the cells for culling."""
    with tempfile.TemporaryDirectory() as folder:
        path, r = Path(folder, "field.raw"), rn.Renderer(SIZE)
        np.savetxt(path, quads(317)[:100_000].reshape(-1, 12), "%.6f", newline=" \n")
        yield from peer_frames(
            (lambda: r.load_model(path).release()) if ours else lambda: np.loadtxt(path), lambda: None
        )
