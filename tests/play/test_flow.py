"""What a flow promises, whatever is done to it: no leaks, a true count, sleep, and clear errors."""

import copy
import os
import subprocess
import sys

import numpy as np
import pytest
from flow_support import STEP, Box, level, run, settle, tank
from hypothesis import given, settings
from hypothesis import strategies as st

import renderer as rn
from renderer.play import Flow, Terrain

EVERYWHERE = -1e6, -1e6, 2e6, 2e6


def sealed_room(tiles, tile, position=(0, 0)):
    """Its inside starts at `position`."""
    cells = np.pad(np.zeros((tiles, tiles), np.uint8), 1, constant_values=1)
    return Terrain(cells, tile, position=np.subtract(position, tile))


@settings(max_examples=25)
@given(
    tile=st.sampled_from([1, 3, 4, 7, 16]),
    offset=st.floats(0, 4),
    speed=st.sampled_from([300, 3000, 1e30]),
    dt=st.sampled_from([1 / 240, 1 / 60, 0.1]),
    seed=st.integers(0, 99),
)
def test_nothing_leaks_through_one_tile(tile, offset, speed, dt, seed):
    side = 48 // tile * tile
    terrain = sealed_room(48 // tile, tile, (offset, offset))
    terrain.cells[[0, 0, -1, -1], [0, -1, 0, -1]] = 0  # walls that meet only at their corners
    flow = Flow(terrain, seed=seed)
    water = flow.add(None)
    rng = np.random.default_rng(seed)
    body = Box(0, 0, 20, 20)
    for _ in range(12):
        water.pour(offset + rng.uniform(0.01, side - 0.01, 2), rng.normal(0, speed, 2), 150)
        body.rect = *rng.uniform(0, 30, 2), 20, 20
        flow.update(dt, [body])
    assert water.drain((offset, offset, side, side)) == 1800 and water.lost == 0


@pytest.mark.parametrize("speed", [40, 900, 6000])
def test_a_moving_vessel_carries_its_liquid(speed):
    vessel = sealed_room(4, 8)
    flow = Flow(vessel)
    water = flow.add(None)
    water.fill((0, 16, 32, 16))
    settle(flow, 1)
    for step in range(1, 30):
        corner = np.array([step, 10 - abs(step - 10)]) * speed * STEP
        vessel.position = corner - 8
        flow.update(STEP)
    assert water.drain((*corner, 32, 32)) == 512


def test_a_gate_that_closes_on_it_loses_none():
    gate = Terrain([[1]] * 15, 16, position=(48, -40))
    flow = Flow([tank(128, 240), gate])
    water = flow.add(None)
    water.fill((0, 208, 128, 32))
    for y in np.linspace(-40, 0, 12):
        gate.position = 48, y
        flow.update(STEP)
    settle(flow, 20)
    assert water.drain((48, 0, 16, 240)) == 0 and water.area == 128 * 32
    water.drain((0, 0, 48, 240))
    run(flow, 1)
    assert water.drain((0, 0, 64, 240)) == 0


def test_building_in_it_moves_it_aside_and_never_through_a_wall():
    terrain = tank(192, 128)
    terrain.cells[:, 7] = 1
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 96, 96, 32))
    settle(flow, 1)
    terrain.cells[4:, 4:7] = 1
    settle(flow, 20)
    assert level(water, 24) == pytest.approx(64, abs=2) and water.drain((0, 0, 96, 128)) == 96 * 32


def test_what_is_walled_in_or_leaves_the_map_is_counted():
    room = sealed_room(2, 16)
    flow = Flow(room)
    water = flow.add(None)
    assert water.fill((-50, 0, 100, 32)) == (100 - 32) * 32
    assert water.pour((-8, 8), (0, 0), 50) == 0
    run(flow, 2)
    assert (water.area, water.lost) == (32 * 32, 36 * 32)
    room.cells[:] = 1
    flow.update(STEP)
    assert (water.area, water.lost, water.poured) == (0, 68 * 32, 68 * 32) and flow.asleep


def test_a_fountain_above_the_map_comes_back():
    flow = Flow(tank(320, 64))
    water = flow.add(None)
    water.pour((160, 10), (0, -600), 40)
    run(flow, 3)
    assert water.drain((0, 0, 320, 64)) == 40


def test_pours_smaller_than_a_particle_add_up():
    flow = Flow(tank(64, 64))
    water = flow.add(None)
    for _ in range(100):
        water.pour((32, 10), (0, 0), 0.3)
    assert water.area == pytest.approx(30) and water.drain(EVERYWHERE) == pytest.approx(30) and water.area == 0


def test_filling_twice_adds_nothing_and_draining_takes_one_kind():
    flow = Flow(tank(64, 64))
    water, oil = flow.add(None), flow.add(None, density=0.7)
    assert [water.fill((0, 32, 64, 32)), water.fill((0, 32, 64, 32)), oil.fill((0, 16, 64, 48))] == [2048, 0, 1024]
    settle(flow, 5)
    assert oil.drain(EVERYWHERE) == 1024 and water.area == 2048
    assert water.wet([(5, 60), (5, 20), (-1, 60)]).tolist() == [True, False, False]
    assert water.wet(np.zeros((0, 2))).shape == (0,) and flow.velocity((1e30, 0)).tolist() == [0, 0]


def test_one_way_and_passable_tiles_let_it_through():
    cells = tank(64, 96).cells
    cells[2, 1:-1] = 2 | rn.FLIP_X
    cells[3, 1:-1] = 3
    flow = Flow(Terrain(cells, 16, position=(-16, 0), one_way=[2], passable=[3]))
    water = flow.add(None)
    water.fill((0, 8, 64, 16))
    settle(flow, 15)
    assert water.drain((0, 76, 64, 20)) == 1024


def test_only_the_body_that_is_disturbed_wakes():
    terrain = tank(208, 96)
    terrain.cells[:, 7] = 1
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 64, 208, 32))
    settle(flow, 0.3)
    terrain.cells[0, 3] = 1  # far from the liquid
    flow.update(STEP, [Box(20, 0, 10, 10)])
    assert flow.asleep
    water.pour((40, 40), (0, 200), 60)
    run(flow, 0.5)
    assert len(flow._simulation.awake.particles) == (96 * 32 + 60) / 4
    assert flow.velocity((40, 70)).any() and not flow.velocity((150, 70)).any()


def test_terrain_may_be_added_and_taken_away():
    ground, lid = tank(64, 96), Terrain([[1] * 4], 16, position=(0, 32))
    flow = Flow(ground)
    flow.terrain = [ground, lid]
    water = flow.add(None)
    water.fill((0, 16, 64, 32))
    settle(flow, 1)
    flow.terrain = ground
    run(flow, 3)
    assert water.drain((0, 64, 64, 32)) == 1024


def test_contacts_are_not_through_walls():
    terrain = tank(64, 32, tile=4)
    terrain.cells[:, 9] = 1
    flow = Flow(terrain)
    water, lava = flow.add(None), flow.add(None, density=2.5, viscosity=1)
    water.fill((0, 16, 32, 16))
    lava.fill((36, 16, 28, 16))
    settle(flow, 1)
    assert flow.contacts(water, lava).shape == (0, 2)
    terrain.cells[:-1, 9] = 0
    run(flow, 0.3)
    touching = flow.contacts(lava, water)
    assert len(touching) >= 3 and np.abs(touching[:, 0] - 32).max() < 16


SPLASH = """
import numpy as np, zlib
from renderer.play import Flow, Terrain
flow = Flow(Terrain(np.pad(np.zeros((8, 10), int), 1, constant_values=1), 16), seed={})
water, honey = flow.add(None), flow.add(None, density=1.4, viscosity=1)
water.fill((16, 40, 80, 104))
for _ in range(150):
    honey.pour((140, 30), (-40, 0), 7)
    flow.update(1 / 60)
print(zlib.crc32(flow.velocity(np.indices((160, 144)).T.reshape(-1, 2)).tobytes()))
"""


def test_a_seed_repeats_exactly_even_with_an_older_processors_arithmetic():
    def result(seed, **variables):
        command = [sys.executable, "-c", SPLASH.format(seed)]
        return subprocess.run(command, env=os.environ | variables, check=True, capture_output=True).stdout

    assert result(1) == result(1, OPENBLAS_CORETYPE="Nehalem", OPENBLAS_NUM_THREADS="1") != result(2)


def test_a_copy_goes_on_as_the_original_does():
    flow, box = Flow(tank(96, 96)), Box(40, 30, 10, 10)
    flow.add(None).fill((0, 48, 96, 48))
    run(flow, 0.5, [box])
    results = []
    for each, body in (flow, box), copy.deepcopy((flow, box)):
        for y in range(32, 70, 2):
            body.rect = 40, y, 10, 10
            each.update(STEP, [body])
        results.append(each.velocity([(30, 60), (60, 70)]))
    assert results[0].all() and np.array_equal(*results)


@pytest.mark.parametrize("gravity", [(0, 0), (0, 40_000)])
@pytest.mark.parametrize("dt", [0, 1e-12, 1e-5, 1e30])
def test_any_step_is_safe(dt, gravity):
    flow = Flow(sealed_room(4, 16), gravity=gravity)
    water = flow.add(None, viscosity=1e4 if dt > 1 else 0)
    water.fill((0, 0, 32, 64))
    water.pour((50, 10), (1e30, -1e30), 400)
    for y in 0, 30:
        flow.update(dt, [Box(10, y, 20, 20)])
    assert np.isfinite(flow.velocity([(8, 60), (40, 60)])).all() and water.drain((0, 0, 64, 64)) == 2448


def test_the_limit_holds_half_a_large_view_and_refusing_loses_nothing():
    flow = Flow(tank(1280, 720))
    water = flow.add(None)
    assert water.fill((0, 360, 1280, 360)) == 1280 * 360
    for too_much in lambda: water.pour((99, 99), (0, 0), 1e30), lambda: water.fill((0, 0, 1280, 720)):
        with pytest.raises(rn.ArgumentError, match="limit of 200,000 particles.* room for 339,200 more"):
            too_much()
    with pytest.raises(rn.ArgumentError, match="limit for one fill"):
        water.fill(EVERYWHERE)
    assert water.area == water.drain(EVERYWHERE) == 1280 * 360


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda flow, water: Flow([[1]]), "expected a Terrain"),
        (lambda flow, water: Flow([]), "terrain must be"),
        (lambda flow, water: Flow(flow.terrain, cell=0), "cell must be"),
        (lambda flow, water: Flow(flow.terrain, cell=999), "cell must be at most 128"),
        (lambda flow, water: Flow(flow.terrain, gravity=600), "gravity must be a pair"),
        (lambda flow, water: Flow(flow.terrain, seed=-1), "seed"),
        (lambda flow, water: flow.add("water"), "liquid must be"),
        (lambda flow, water: flow.add(None, density=0), "density"),
        (lambda flow, water: flow.add(None, viscosity=-1), "viscosity"),
        (lambda flow, water: [flow.add(None) for _ in range(16)], "at most 16"),
        (lambda flow, water: flow.update(float("nan")), "dt"),
        (lambda flow, water: flow.update(STEP, [(1, 2)]), "needs a `rect`"),
        (lambda flow, water: flow.contacts(water, water), "different"),
        (lambda flow, water: flow.contacts(water, Flow(flow.terrain).add(None)), "b must be"),
        (lambda flow, water: water.fill((0, 0, -5, 5)), "rect's width"),
        (lambda flow, water: water.pour((0, 0), (0, 0), -1), "area"),
        (lambda flow, water: water.pour((0, 0), (0, float("inf")), 1), "velocity"),
        (lambda flow, water: water.wet([1, 2, 3]), "points"),
    ],
)
def test_bad_arguments_are_named(call, message):
    flow = Flow(tank(64, 64))
    with pytest.raises(rn.ArgumentError, match=message):
        call(flow, flow.add(None))


def test_a_moving_layer_wakes_only_what_its_tiles_come_to_and_is_watched_where_it_stops():
    layer = Terrain(np.zeros((10, 12), int), 16)
    layer.cells[1, 2:5] = 1
    flow = Flow([tank(192, 160), layer])
    water = flow.add(None)
    water.fill((0, 128, 192, 32))
    settle(flow, 1)
    for x in [*range(33), 32]:
        layer.position = x, 0
        flow.update(STEP)
        assert flow.asleep
    layer.cells[9, 0] = 1
    flow.update(STEP)
    assert not flow.asleep
    settle(flow, 20)
    layer.cells[9, 0] = 0
    settle(flow, 20)
    layer.position = 32, 100
    flow.update(STEP)
    assert not flow.asleep


@pytest.mark.parametrize(("tile", "cell", "offset"), [(1, 4, 0), (1, 4, 2), (2, 8, 3), (4, 16, 0)])
def test_walls_thinner_than_half_a_cell_hold_it_up(tile, cell, offset):
    terrain = tank(128, 128, tile)
    terrain.position = offset - tile, offset
    flow = Flow(terrain, cell=cell)
    water = flow.add(None)
    water.fill((offset, 64 + offset, 128, 64))
    settle(flow, 15)
    assert level(water, 64) == pytest.approx(64 + offset, abs=cell * 0.6)


def test_it_does_not_sleep_in_the_air_however_gently_it_falls():
    flow = Flow(tank(64, 160), gravity=(0, 1))
    flow.add(None).fill((16, 16, 24, 24))
    run(flow, 3)
    assert flow.velocity((28, 32))[1] > 1


def two_collapsing_columns():
    cells = np.ones((14, 100), np.uint8)
    cells[:12, 1:21] = cells[:12, 79:99] = 0
    flow = Flow(Terrain(cells, 4))
    water = flow.add(None)
    water.fill((4, 8, 24, 40))
    water.fill((316, 8, 24, 40))
    return flow, water


def test_liquid_outside_within_stops_as_it_is_and_then_carries_on():
    flow, water = two_collapsing_columns()
    left_tank = 0, 0, 100, 60
    probes = np.column_stack([np.arange(320, 392, 4), np.full(18, 45)])
    for _ in range(20):
        flow.update(STEP, within=left_tank)
    stopped = flow.velocity(probes)
    assert np.abs(stopped).max() > 50

    for _ in range(2400):
        flow.update(STEP, within=left_tank)
        if not len(flow._simulation.awake.particles):
            break
    assert not len(flow._simulation.awake.particles)
    assert (flow.velocity(probes) == stopped).all()
    assert not flow.asleep
    assert water.area == 2 * 24 * 40

    flow.update(STEP, within=(300, 0, 100, 60))
    carried_on = flow.velocity(probes)
    assert 0 < np.abs(carried_on - stopped).mean() < np.abs(stopped).mean() / 2


def test_liquid_that_was_paused_finds_its_level_without_within():
    flow, water = two_collapsing_columns()
    for _ in range(20):
        flow.update(STEP, within=(1000, 0, 10, 10))
    assert not len(flow._simulation.awake.particles)
    run(flow, 6)
    for x in 10, 78, 322, 390:  # 960 square units lie 12 deep in a tank that is 80 wide
        assert water.wet((x, 48 - 8)) and not water.wet((x, 48 - 16))


def test_a_stream_poured_outside_within_loses_nothing_and_lands_afterwards():
    flow, water = two_collapsing_columns()
    for _ in range(120):
        water.pour((360, 2), (0, 100), 400 * STEP)
        flow.update(STEP, within=(0, 0, 100, 60))
    run(flow, 2)
    assert water.drain((316, 16, 80, 32)) == pytest.approx(960 + 800, abs=8)


def test_within_is_checked():
    flow, _ = two_collapsing_columns()
    with pytest.raises(rn.ArgumentError, match="within's width"):
        flow.update(STEP, within=(0, 0, -1, 1))
