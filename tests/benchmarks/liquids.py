"""Pools, vials, lakes and states."""

import itertools
import tempfile
from pathlib import Path

import numpy as np
from harness import SIZE, our_frames, peer_frames

import renderer as rn


def water(vials):
    """Over a busy backdrop: one pool that fills the screen, or vials of 32x48 at a depth each."""
    rng, r = np.random.default_rng(0), rn.Renderer(SIZE)
    backdrop, liquid = r.load_image(rng.integers(256, size=(90, 160, 3), dtype=np.uint8)), r.load_liquid("water")
    places = rng.random((vials, 2)) * np.subtract(SIZE, (32, 48))

    def frame():
        with r.frame(time=1) as f:
            f.sprite(backdrop, (0, 0), size=SIZE, depth=-1)
            if vials:
                f.masks(liquid, places, size=(32, 48), depth=np.arange(vials))
            else:
                f.mask(liquid, (0, 0), size=SIZE)

    return our_frames(r, frame)


def lake(cells):
    """A square of that many cells, which fills a scrolling view. With 0 it is a pool instead."""
    from renderer.play import Lake, Pool

    r = rn.Renderer(SIZE)
    liquid = r.load_liquid("water")
    body = Lake(liquid, np.ones((cells, cells)), 16) if cells else Pool(liquid, (0, 0, 1600, 1600))
    steps = itertools.count()

    def frame():
        body.update(1 / 60)
        r.render([body], camera=rn.Camera((700 + next(steps) % 100, 400)), time=1, clear="grey")

    return our_frames(r, frame)


def small_step(name):
    """At 480x270: one step of a built-in state, or with None, two effects that only copy each pixel."""
    r = rn.Renderer((480, 270))
    if name:
        state = r.load_state(name, (0, 0, 480, 270))
        state.write(np.random.default_rng(0).random((270, 480, 4)))
        return peer_frames(state.step, r.ctx.finish)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "copy.glsl").write_text("vec4 liquid(Liquid l) { return scene(l.position); }")
        copy = r.load_effect(Path(folder, "copy.glsl"))

    def frame():
        with r.frame() as f:
            f.effect(copy)
            f.effect(copy)

    return our_frames(r, frame)
