"""Step by step what the walk does."""

import numpy as np
import pytest
from world_support import box, draw, hall_and_alcove

from renderer.sectors import Builder, Pose, View, bunches, spans, z_of
from renderer.sectors.bunches import Bunch
from renderer.sectors.waiting import Waiting

SIZE = 320, 200


def look(world, pose=None):
    return View(world, pose or world.start, SIZE)


def starts(world, bunch):
    """Where each of these walls starts."""
    return world.walls[["x", "y"]][bunch].tolist()


def times_closed(view):
    """For each column, how many solid walls took it."""
    counts = np.zeros(SIZE[0], int)
    for taken in view._eye_views[0].walk.slices:
        counts[taken.left : taken.right] += view.world.walls["nextsector"][taken.wall] < 0
    return counts


def test_bunches_come_near_to_far_and_hidden_ones_are_left_out():
    builder = Builder()
    pillars = [box(3000, 200, 3200, 900), box(2000, -50, 2100, 50), box(1000, -200, 1200, 200)]
    builder.room(box(-100, -3000, 5000, 3000), holes=pillars)
    world = builder.build((0, 0))
    assert [starts(world, bunch) for bunch in look(world).bunches] == [
        [(1000, -200)],
        [(3200, 200), (3000, 200)],
        [(-100, -3000), (5000, -3000), (5000, 3000)],  # joined across the end of the loop
    ]


def test_a_sector_behind_two_portals_is_gathered_and_consumed_once():
    builder = Builder()
    builder.room(box(-100, -2000, 2000, 2000))
    builder.room(box(2000, -900, 2500, -300))
    builder.room(box(2000, 300, 4000, 900))
    far = builder.room([(2500, -2000), (6000, -2000), (6000, 2000), (4000, 2000), (4000, 0), (2500, 0)])
    view = look(builder.build((0, 0)))
    consumed = view._eye_views[0].walk.consumed
    assert view.sectors == [0, 1, 2, 3] and (times_closed(view) == 1).all()
    assert [bunch.sector for bunch in consumed][-1] == far and len(consumed) == len(set(consumed))


def test_narrowed_bounds_end_the_walk():
    builder = Builder()
    for number, (floor, ceiling) in enumerate([(0, 1024), (700, 1024), (0, 1024), (0, 1024), (0, 1024)]):
        builder.room(box(number * 1000, -500, number * 1000 + 1000, 500), floor=floor, ceiling=ceiling)
    world = builder.build((100, 0))
    # Over a sill 188 above the eye and 900 away, a ceiling 512 above it is seen as far as 2451.
    assert look(world).sectors == [0, 1, 2]
    assert look(world, Pose(100, 0, z_of(800))).sectors == [0, 1, 2, 3, 4]


def test_a_grid_of_sectors_does_not_splinter_the_windows():
    builder = Builder()
    for x, y in np.ndindex(16, 16):
        builder.room(box(x * 500, y * 500, x * 500 + 500, y * 500 + 500))
    view = look(builder.build((100, 130), angle=40))
    assert (times_closed(view) == 1).all() and len(view._eye_views[0].walk.slices) < 4 * len(view.sectors)


@pytest.mark.parametrize("leads_to", [0, 1])
def test_portals_that_lead_in_a_circle_end(leads_to):
    world = hall_and_alcove().build((0, 0))
    hall = world.walls_of(0)
    alcove = world.walls_of(1)
    world.walls[["x", "y"]][alcove.start : alcove.stop] = [(-1000, -3000), (1100, -3000), (1100, 3000), (-1000, 3000)]
    world.walls["nextsector"][hall] = leads_to
    world.walls["nextsector"][alcove] = 0
    world.rebuild()
    view = look(world)
    assert view.sectors == sorted({0, leads_to}) and len(view._eye_views[0].walk.slices) < 200


def test_where_walls_cross_each_column_gets_the_nearer():
    builder = Builder()
    builder.room(
        box(-100, -3000, 3000, 3000),
        holes=[[(1000, -500), (2000, 500), (2500, 0)], [(1000, 500), (2000, -500), (2600, 0)]],
    )
    world = builder.build((0, 0))
    view = look(world)
    seen = [(each.left, each.right, *starts(world, [each.wall])) for each in sorted(view._eye_views[0].walk.slices)]
    assert [each for each in seen if 80 <= each[0] < 240] == [(80, 160, (1000, -500)), (160, 240, (2000, -500))]


def walls_along(world, sector, origin, ray):
    """A ray caster, for rooms whose portals are all wide open."""
    corners = world.walls["x"] + 1j * world.walls["y"]
    met = []
    near = 0
    while sector >= 0:
        hits = []
        for wall in world.walls_of(sector):
            start = corners[wall] - origin
            step = corners[world.walls["point2"][wall]] - corners[wall]
            facing = (ray.conjugate() * step).imag
            if facing > 0 and 0 <= (start.conjugate() * ray).imag / facing <= 1:
                depth = (start.conjugate() * step).imag / facing
                if depth > near:
                    hits.append((depth, wall))
        if not hits:
            break
        near, wall = min(hits)
        met.append(wall)
        sector = world.walls["nextsector"][wall]
    return met


def test_folded_and_overlapping_sectors_show_what_a_ray_would_meet():
    for seed in *range(30), 140, 168, 172, 276, 281:  # in the last few, bunches cover each other in a ring
        builder = Builder()
        rng = np.random.default_rng(seed)
        for x, y in np.mgrid[:3000:1000, :3000:1000].reshape(2, -1).T.tolist():
            builder.room(box(x, y, x + 1000, y + 1000), holes=[box(x + 400, y + 600, x + 500, y + 750)])
        world = builder.build((200, 230), angle=40)
        for wall in rng.integers(8, len(world.walls), size=25):
            world.move_point(wall, np.add(world.walls[["x", "y"]][wall].tolist(), rng.normal(0, 900, 2)))
        view = look(world)
        for eye_view in view._eye_views:
            eye = eye_view.eye
            slices = sorted(eye_view.walk.slices)
            for x in range(0, SIZE[0], 8):
                ray = eye.forward + eye.right * (x + 1 / 64 - 160) / 160
                met = [each.wall for each in slices if each.left <= x < each.right]
                assert met == walls_along(world, view.sector, eye.position, ray)


def plaza(side):
    builder = Builder()
    step = 27_000 // side
    inlays = [
        box(x, y, x + step // 2, y + step // 2) for x in range(1000, 28_000, step) for y in range(1000, 28_000, step)
    ]
    builder.room(box(0, 0, 29_000, 29_000), holes=inlays, ceiling=6000, floor_slope=0.002)
    for number, inlay in enumerate(inlays):
        builder.room(inlay, floor=100 + number % 3 * 100, ceiling=6000)
    return builder.build((300, 400))


def test_the_work_in_a_plaza_grows_with_what_is_seen(monkeypatch):
    calls = []
    for owner, name in (Bunch, "covers"), (Waiting, "add"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real: calls.append(1) or real(*args))
    view = look(plaza(15), Pose(300, 400, z_of(2500), 256))
    assert len(view.sectors) == 226 and len(calls) < 8 * len(view.bunches)


def test_the_short_cuts_change_neither_the_order_nor_the_picture(make_renderer, monkeypatch):
    r = make_renderer((160, 120))
    world = plaza(9)
    rng = np.random.default_rng(0)
    poses = [Pose(*rng.uniform(0, 29_000, 2), z_of(rng.uniform(400, 3000)), ang) for ang in range(0, 2048, 256)]

    def looks():
        return [(draw(r, world, pose).bunches, r.read()) for pose in poses]

    def covering(waiting, bunch, sector=None):
        sharing = [other for other in waiting.ranked if other.left < bunch.right and bunch.left < other.right]
        return [other for other in sharing if other is not bunch and other.covers(bunch)]

    monkeypatch.setattr(spans, "_MOST_PIECES", 0)
    quick = looks()
    monkeypatch.setattr(spans, "_MOST_PIECES", 1 << 30)
    monkeypatch.setattr(Waiting, "add_passed", lambda waiting, passed: [waiting.add(bunch) for bunch in passed])
    monkeypatch.setattr(Waiting, "_covering", covering)
    monkeypatch.setattr(bunches, "_CROWD", 1 << 30)
    for (order, picture), (plain_order, plain_picture) in zip(quick, looks(), strict=True):
        # The driver's rounding leaves a rare crack between a floor's own triangles and its walls.
        assert order == plain_order and (picture != plain_picture).any(axis=2).sum() <= 4


def test_an_edge_that_meets_two_storeys_gives_a_warning():
    builder = Builder()
    builder.room(box(0, 0, 2000, 2000))
    builder.room(box(0, 0, 2000, 2000), floor=1536, ceiling=2560)
    builder.room(box(2000, 0, 3000, 2000))
    builder.build((2500, 500))  # one that passes under the upper storey shuts nothing out
    builder.room(box(-1000, 0, 0, 2000), ceiling=2560)
    with pytest.warns(UserWarning, match="room 1 is walled off from room 3, .* leads to room 0") as warned:
        builder.build((2500, 500))
    assert [warning.filename for warning in warned] == [__file__]
