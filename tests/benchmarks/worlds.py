"""Views into Build worlds."""

import itertools
import json
from pathlib import Path

import numpy as np
from harness import our_frames

import renderer as rn
from renderer.sectors import Builder, Pose, World, z_of

FULL_HD = 1920, 1080


def rooms(count):
    """Rows of ten stepped rooms with a sprite in each. Only the first row can be seen."""
    builder, r = Builder(), rn.Renderer(FULL_HD)
    for row, place in (divmod(number, 10) for number in range(count)):
        x, y = place * 1024, row * 3000
        room = builder.room(
            [(x, y), (x + 1024, y), (x + 1024, y + 2048), (x, y + 2048)], floor=place * 32, ceiling=2000
        )
        builder.sprite(0, (x + 512, y + 300), room=room, texel=4)
    world = builder.build((100, 1024))

    def frame():
        with r.frame() as f:
            f.world(world, world.start)

    return our_frames(r, frame)


def plaza(side):
    """A square with `side` rows of as many raised inlays, nearly all in sight, at 640x480."""
    builder, r = Builder(), rn.Renderer((640, 480))
    step = 27_000 // side
    corners = itertools.product(range(1000, 28_000, step), repeat=2)
    inlays = [np.add(corner, np.multiply([(0, 0), (1, 0), (1, 1), (0, 1)], step // 2)) for corner in corners]
    builder.room([(0, 0), (29_000, 0), (29_000, 29_000), (0, 29_000)], holes=inlays, ceiling=6000)
    for inlay in inlays:
        builder.room(inlay, floor=64, ceiling=6000)
    world = builder.build((300, 400))

    def frame():
        with r.frame() as f:
            f.world(world, Pose(300, 400, z_of(2500), 256))

    return our_frames(r, frame)


def kens_poses(argument):
    """Each in turn, or only the one that takes longest."""
    corpus, only_worst = Path(argument[0]), argument[1]
    r, poses = (
        rn.Renderer(FULL_HD),
        [p for p in json.loads((corpus / "poses.json").read_text())["poses"] if "kenbuild" in p["map"]],
    )
    worlds = {
        name: World.load(corpus / name, art=corpus / "data/kenbuild/stuff.dat") for name in {p["map"] for p in poses}
    }

    def draw(pose):
        with r.frame() as f:
            f.world(worlds[pose["map"]], Pose(*(pose[key] for key in ("x", "y", "z", "ang", "horiz", "sector"))))

    turns = itertools.cycle(poses)
    frames = our_frames(r, lambda: draw(next(turns)))
    if only_worst:
        times = np.array(list(itertools.islice(frames, 5 * len(poses))))[:, 0].reshape(5, -1)
        turns = itertools.repeat(poses[np.median(times, axis=0).argmax()])
    return frames
