"""Liquid that flows, and a physics engine's circles in its place."""

import itertools

import numpy as np
from harness import our_frames, peer_frames

STEP = 1 / 60
_RUN_UP = 50  # steps before any is timed
_STEPS_TIMED = 15  # and then it starts again, so that the liquid is always in full motion


def _tank(tiles):
    """A tank of 480x272, alone or in the middle of a map that is that many tiles square."""
    from renderer.play import Terrain

    cells = np.ones((tiles or 18, tiles or 32), np.uint32)
    first = tiles // 2
    cells[: first + 17, first + 1 : first + 31] = 0
    return Terrain(cells, 16, position=(-16 * (first + 1), -16 * first))


def _collapse(terrain, liquid=None):
    """A quarter of 480x270, as a block that has begun to fall: 8,100 particles."""
    from renderer.play import Flow

    flow = Flow(terrain)
    flow.add(liquid).fill((0, 92, 180, 180))
    for _ in range(_RUN_UP):
        flow.update(STEP)
    return flow


def moving(tiles):
    terrain = _tank(tiles)
    while True:
        flow = _collapse(terrain)
        yield from itertools.islice(peer_frames(lambda flow=flow: flow.update(STEP), lambda: None), _STEPS_TIMED)


def asleep(_):
    flow = _collapse(_tank(0))
    while not flow.asleep:
        flow.update(0.25)
    return peer_frames(lambda: flow.update(STEP), lambda: None)


def beside_a_lake(_):
    """The same collapse, with twenty times as much liquid asleep in the next tank."""
    from renderer.play import Flow, Terrain

    cells = np.ones((18, 200), np.uint32)
    cells[:17, 1:31] = cells[:17, 32:199] = 0
    flow = Flow(Terrain(cells, 16, position=(-16, 0)))
    water = flow.add(None)
    water.fill((496, 28, 2672, 244))
    flow.update(0.25)
    assert flow.asleep
    while True:
        water.drain((-16, -1000, 496, 1300))
        water.fill((0, 92, 180, 180))
        for _ in range(_RUN_UP):
            flow.update(STEP)
        yield from itertools.islice(peer_frames(lambda: flow.update(STEP), lambda: None), _STEPS_TIMED)


def drawn(_):
    """The collapse as water at 480x270. Its update is not timed."""
    import renderer as rn

    r = rn.Renderer((480, 270))
    while True:
        flow = _collapse(_tank(0), r.load_liquid("water"))
        frames = our_frames(r, lambda flow=flow: r.render([flow], clear="grey"), lambda flow=flow: flow.update(STEP))
        yield from itertools.islice(frames, _STEPS_TIMED)


def circles(count):
    """A block of circles, 2 pixels across, collapses in the same tank."""
    import pymunk

    while True:
        rng = np.random.default_rng(0)
        space = pymunk.Space()
        space.gravity = 0, 600
        for ends in itertools.pairwise([(0, -999), (0, 270), (480, 270), (480, -999)]):
            space.add(pymunk.Segment(space.static_body, *ends, 4))
        for number in range(count):
            row, column = divmod(number, 90)
            body = pymunk.Body(1, float("inf"))
            body.position = 6 + 2 * column + rng.random() / 10, 264 - 2 * row
            space.add(body, pymunk.Circle(body, 1))
        space.use_spatial_hash(2, 100_000)
        for _ in range(_RUN_UP):
            space.step(STEP)
        yield from itertools.islice(peer_frames(lambda space=space: space.step(STEP), lambda: None), _STEPS_TIMED)
