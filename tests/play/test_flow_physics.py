"""Flowing liquid against experiment and theory."""

import math

import numpy as np
import pytest
from flow_support import STEP, Box, level, run, settle, tank

from renderer.play import Flow, Platformer, Terrain

G = 600


def front(fluid, floor, width):
    xs = np.arange(0.5, width)
    return xs[fluid.wet(np.column_stack([xs, np.full(len(xs), floor - 0.5)]))].max()


def test_a_dam_break_runs_as_martin_and_moyce_measured_and_comes_to_rest():
    a = 80
    flow = Flow(tank(480, 272))
    water = flow.add(None)
    water.fill((0, 272 - 2 * a, a, 2 * a))
    fronts = []
    for _ in range(66):
        flow.update(STEP)
        fronts.append(front(water, 272, 480) / a)
    times = np.arange(1, 67) * STEP * math.sqrt(2 * G / a)
    found = np.interp([0.83, 1.22, 2.00, 2.55, 3.35, 4.03], times, fronts)
    assert found == pytest.approx([1.22, 1.47, 2.29, 3.00, 4.13, 4.94], rel=0.2)

    settle(flow, 28.9)
    levels = [level(water, x) for x in range(2, 480, 7)]
    assert np.ptp(levels) < 3 and np.mean(levels) == pytest.approx(272 - water.area / 480, abs=1)


def test_joined_vessels_reach_one_level():
    terrain = tank(304, 208)
    terrain.cells[:, 10] = 1
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 80, 144, 128))
    settle(flow, 1)
    terrain.cells[-2, 10] = 0
    run(flow, 20)
    assert abs(level(water, 70) - level(water, 230)) < 1.5
    assert level(water, 230) == pytest.approx(208 - (144 * 128 - 256) / 288, abs=1.5)


@pytest.mark.parametrize("head", [56, 152])
def test_a_jet_leaves_at_torricellis_speed(head):
    terrain = tank(400, 256)
    terrain.cells[:, 13] = terrain.cells[13, :13] = 1
    terrain.cells[11, 13] = 0  # its middle is at y = 184
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 184 - head, 192, 24 + head))
    run(flow, 0.6)
    depth = 184 - level(water, 40)
    across = np.column_stack([np.full(8, 210), np.linspace(178, 192, 8)])
    assert np.hypot(*flow.velocity(across).T).max() == pytest.approx(math.sqrt(2 * G * depth), rel=0.2)


@pytest.mark.parametrize(("length", "depth"), [(160, 64), (320, 32)])
def test_a_tank_sloshes_with_the_period_of_theory(length, depth):
    flow = Flow(tank(length, 128))
    water = flow.add(None)
    for x in range(0, length, 8):
        height = 2 * round((depth + 8 * math.cos(math.pi * (x + 4) / length)) / 2)
        water.fill((x, 128 - height, 8, height))
    k = math.pi / length
    period = 2 * math.pi / math.sqrt(G * k * math.tanh(k * depth))
    currents = []
    for _ in range(round(1.35 * period / STEP)):
        flow.update(STEP)
        currents.append(flow.velocity([(length / 2, 128 - y) for y in range(4, depth - 8, 4)])[:, 0].mean())
    turns = np.flatnonzero(np.diff(np.sign(currents[10:]))) + 11
    assert turns[1] * STEP == pytest.approx(period, rel=0.1)


def test_a_box_raises_the_level_by_the_area_that_it_displaces():
    flow = Flow(tank(128, 160))
    water = flow.add(None)
    water.fill((0, 96, 128, 64))
    box = Box(40, 40, 48, 40)
    for y in np.linspace(40, 110, 90):
        box.rect = 40, y, 48, 40
        flow.update(STEP, [box])
    settle(flow, 15, [box])
    assert level(water, 16) == pytest.approx(96 - 48 * 40 / 128, abs=1)
    assert water.wet((64, 130)), "a body is wet up to the waterline"
    settle(flow, 20)  # without it
    assert level(water, 16) == pytest.approx(96, abs=1) and water.area == 128 * 64


def test_oil_ends_on_top_of_water():
    flow = Flow(tank(128, 128))
    water, oil = flow.add(None), flow.add(None, density=0.7, viscosity=0.05)
    oil.fill((0, 104, 128, 24))
    water.fill((0, 56, 112, 48))
    settle(flow, 30)
    boundary = 128 - 112 * 48 / 128
    touching = flow.contacts(water, oil)
    assert np.abs(touching[:, 1] - boundary).max() < 6 and np.ptp(touching[:, 0]) > 112
    assert oil.drain((0, boundary + 4, 128, 99)) == 0 and water.drain((0, 0, 128, boundary - 4)) == 0


def test_thicker_liquids_creep_more_slowly_and_fall_as_fast():
    fronts, speeds = [], []
    for viscosity in 0, 0.05, 1, 10:
        flow = Flow(tank(480, 208))
        fluid = flow.add(None, viscosity=viscosity)
        fluid.fill((0, 160, 48, 48))
        fluid.fill((400, 0, 24, 24))
        run(flow, 0.5)
        speeds.append(flow.velocity((412, 12 + G * 0.5**2 / 2))[1])
        fluid.drain((390, 0, 90, 208))
        run(flow, 0.5)
        fronts.append(front(fluid, 208, 480))
    assert np.all(np.diff(fronts) < -15) and fronts[2] < 0.6 * fronts[0]
    assert speeds == pytest.approx([G * 0.5] * 4, rel=0.05)


def test_a_full_sealed_tank_rests_and_then_empties_through_a_hole():
    terrain = tank(96, 160)
    terrain.cells[[0, 5]] = terrain.cells[1, :3] = 1
    flow = Flow(terrain)
    water = flow.add(None)
    area = water.fill((0, 16, 96, 64))
    settle(flow, 3)
    terrain.cells[5, 3] = 0
    run(flow, 5)
    assert water.drain((0, 96, 96, 64)) > 0.9 * area


def test_a_piston_lifts_it():
    piston = Terrain([[1] * 6], 16, position=(0, 144))
    flow = Flow([tank(96, 160), piston])
    water = flow.add(None)
    water.fill((0, 104, 96, 40))
    settle(flow, 1)
    for y in np.linspace(144, 91, 60):
        piston.position = 0, y
        flow.update(STEP)
    settle(flow, 15)
    assert level(water, 48) == pytest.approx(51, abs=1.5)
    assert water.drain((0, 0, 96, 91)) == 96 * 40


@pytest.mark.parametrize(("gravity", "corner"), [((-600, 0), (0, 0, 28, 96)), ((0, -600), (0, 0, 96, 28))])
def test_gravity_may_point_anywhere(gravity, corner):
    flow = Flow(Terrain(np.pad(np.zeros((6, 6), int), 1, constant_values=1), 16, position=(-16, -16)))
    water = flow.add(None)
    water.fill((0, 72, 96, 24))
    settle(flow, 1)
    flow.gravity = gravity
    settle(flow, 20)
    assert water.drain(corner) > 0.98 * 96 * 24


def test_a_platformer_plunges_floats_swims_and_lets_the_pool_sleep():
    terrain = tank(192, 160)
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 96, 192, 64))
    hero = Platformer((60, 20), (10, 20))

    def play(seconds, **keys):
        for _ in range(round(seconds / STEP)):
            hero.update(STEP, terrain, water=[water], **keys)
            flow.update(STEP, [hero])
            yield hero.y

    assert 110 < max(play(2)) < 158
    assert any(flow.asleep for _ in play(25))
    assert hero.swimming and hero.y - 10 == pytest.approx(level(water, 180) + 2.5, abs=1.5)
    x = hero.x
    list(play(0.7, move=1, down=True))
    assert hero.x > x + 25 and hero.y > 130 and not flow.asleep


def test_a_current_carries_a_swimmer_but_its_own_wake_does_not():
    terrain = tank(480, 128)
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((0, 48, 128, 80))
    hero = Platformer((110, 90), (10, 12))
    for _ in range(90):
        hero.update(STEP, terrain, water=water)
        flow.update(STEP, [hero])
    assert hero.x > 160

    pipe = tank(480, 64)
    pipe.cells[:3, 4:-4] = 1
    flow = Flow(pipe)
    water = flow.add(None)
    hero = Platformer((100, 64), (10, 14))
    flow.update(STEP, [hero])
    water.fill((0, 24, 480, 40))
    speeds = []
    for _ in range(90):
        hero.update(STEP, pipe, move=1, water=water)
        flow.update(STEP, [hero])
        speeds.append(hero.vx)
    assert 60 < max(speeds) <= hero.tuning.swim_speed * 1.3


@pytest.mark.parametrize("width", [12, 15])
def test_a_platformer_floats_in_a_well_that_it_nearly_fills(width):
    well = tank(16, 208)
    flow = Flow(well)
    water = flow.add(None)
    water.fill((0, 112, 16, 96))
    hero = Platformer((8, 90), (width, 20))
    for _ in range(300):
        hero.update(STEP, well, water=flow)
        flow.update(STEP, [hero])
    assert hero.swimming and 105 < hero.y < 130 and water.wet(hero.rect.center) and water.lost == 0


@pytest.mark.parametrize(("density", "viscosity"), [(2.5, 0.8), (1.3, 0)])
def test_flat_layers_that_are_filled_upside_down_turn_over(density, viscosity):
    flow = Flow(tank(96, 96))
    water, heavy = flow.add(None), flow.add(None)
    water.fill((0, 72, 96, 24))
    heavy.fill((0, 48, 96, 24))
    settle(flow, 1)
    heavy.density, heavy.viscosity = density, viscosity
    settle(flow, 40)
    assert heavy.wet((48, 84)) and water.wet((48, 60)) and heavy.drain((0, 0, 96, 66)) == 0


def test_honey_levels_out_before_it_sleeps():
    flow = Flow(tank(128, 96))
    honey = flow.add(None, viscosity=1.5)
    honey.fill((0, 48, 48, 48))
    settle(flow, 50)
    assert np.ptp([level(honey, x) for x in range(2, 128, 6)]) <= 3
