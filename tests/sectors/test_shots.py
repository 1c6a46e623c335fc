"""Shots and lines of sight, against a ray caster that meets triangles in space."""

import itertools
import math
import warnings

import numpy as np
import pytest
from shot_support import random_poses, two_storeys
from support import CORPUS, needs_corpus
from world_support import IMAGES, YELLOW, box, draw, hall_and_alcove, room

import renderer as rn
from renderer.sectors import Builder, Pose, World, z_of

EYE = z_of(512)


class Soup:
    """A world as triangles in space: floors, ceilings, portals, and the parts of walls that are not open.

    Sectors may fill the same space, so a ray meets only the triangles of the one that it is in.
    """

    def __init__(self, world, barred):
        self.labels = []
        triangles = []

        def add(label, *corners):
            for fan in range(1, len(corners) - 1):
                triangles.append([corners[0], corners[fan], corners[fan + 1]])
                self.labels.append(label)

        for sector in range(len(world.sectors)):
            for corners in world.triangles(sector):
                for side, kind in enumerate(("ceiling", "floor")):
                    add((kind, sector, None), *((x, y, world.heights(x, y, sector)[side]) for x, y in corners))
            for number in world.walls_of(sector):
                wall = world.walls[number]
                a, b = world.walls[["x", "y"]][[number, wall["point2"]]].tolist()
                own = np.array([world.heights(*end, sector) for end in (a, b)])
                bands = [(own, ("wall", sector, number))]
                if wall["nextsector"] >= 0 and not barred(wall["cstat"]):
                    far = np.array([world.heights(*end, wall["nextsector"]) for end in (a, b)])
                    bands = [
                        (np.column_stack([own[:, 0], far[:, 0]]), ("wall", sector, number)),
                        (np.column_stack([far[:, 1], own[:, 1]]), ("wall", sector, number)),
                        (own, ("portal", sector, wall["nextsector"])),
                    ]
                for band, label in bands:
                    tall = band[:, 1] - band[:, 0]
                    if tall.max() > 0:
                        ends = np.column_stack([[a, b], band])
                        if tall.min() < 0:  # slopes cross, and it ends in a point
                            ends[tall.argmin()] = ends[0] + (ends[1] - ends[0]) * tall[0] / (tall[0] - tall[1])
                        corners = ends[0, [0, 1, 2]], ends[1, [0, 1, 2]], ends[1, [0, 1, 3]], ends[0, [0, 1, 3]]
                        add(label, *corners)
        triangles = np.array(triangles, float) / (1, 1, 16)
        self.corner = triangles[:, 0]
        self.u = triangles[:, 1] - self.corner
        self.v = triangles[:, 2] - self.corner
        self.normal = np.cross(self.u, self.v)
        kinds, self.owners, _ = map(np.array, zip(*self.labels, strict=True))
        self.is_portal = kinds == "portal"
        down = np.sign(self.normal[:, 2])
        self.outward = np.where(kinds == "ceiling", -down, down)
        self.outward[down == 0] = 1

    def cast(self, origin, step, sector, reach=math.inf):
        """How many steps away the first solid triangle is, and its label. Each is met only from its front.

        If there is none within `reach`, the label is the sector that the ray is in by then.
        """
        away = np.divide(origin, (1, 1, 16)) - self.corner
        step = np.divide(step, (1, 1, 16))
        turned = np.cross(away, step)
        with np.errstate(all="ignore"):
            facing = -(self.normal @ step)
            u, v, t = (
                (one * other).sum(1) / facing
                for one, other in [(self.v, turned), (-self.u, turned), (self.normal, away)]
            )
            t[~((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0)) | (facing * self.outward > 0)] = np.inf
        t += self.is_portal * 1e-9  # so that a step comes before the portal that it is part of
        passed = 0
        for met in t.argsort()[: (t < reach).sum()]:
            if self.owners[met] == sector and t[met] > passed:
                if not self.is_portal[met]:
                    return t[met], self.labels[met]
                sector = self.labels[met][2]
                passed = t[met]
        return reach, sector


def disagreements(world, count):
    """The shots and the lines of sight on which the soup differs, and what was hit and seen."""
    world.sprites = world.sprites[:0]
    for side in "ceilingstat", "floorstat":
        world.sectors[side] &= 0xFFFE  # no sky
    world.rebuild()
    for_shots = Soup(world, lambda stat: stat & (32 | 64) or stat & 17 == 17)
    for_sight = Soup(world, lambda stat: stat & 32)
    rng = np.random.default_rng(0)
    poses = list(random_poses(world, rng, count))
    wrong = []
    outcomes = set()
    for pose in poses:
        origin = np.array([pose.x, pose.y, pose.z])
        angle = pose.ang * math.tau / 2048
        step = np.array([math.cos(angle), math.sin(angle), (100 - pose.horiz) / 8])
        distance, label = for_shots.cast(origin, step, pose.sector)
        hit = world.hitscan(pose)
        if (
            not hit
            or (hit.kind, hit.sector, hit.wall) != label
            or math.dist(hit.position, origin + step * distance) > 16
        ):
            wrong.append((pose, hit, label))
        other = sorted(poses, key=lambda each: math.hypot(each.x - pose.x, each.y - pose.y))[
            rng.integers(1, count // 4)
        ]
        is_clear = for_sight.cast(origin, (other.x, other.y, other.z) - origin, pose.sector, 1) == (1, other.sector)
        if world.can_see(pose, other) != is_clear:
            wrong.append((pose, other))
        outcomes |= {label[0], bool(is_clear)}
    assert outcomes == {"wall", "floor", "ceiling", True, False}
    return wrong


def test_slopes_and_storeys_agree_with_a_ray_caster():
    assert not disagreements(two_storeys(), 300)


@needs_corpus
@pytest.mark.parametrize("name", ["kenbuild/boards", "kenbuild/kensig", "kenbuild/evilal", "eduke32-samples/trueror1"])
def test_real_maps_agree_with_a_ray_caster(name):
    with warnings.catch_warnings(action="ignore"):
        assert not disagreements(World.load(CORPUS.parent / f"build/data/{name}.map"), 150)


@pytest.mark.parametrize("form", ["facing", "wall", "floor"])
def test_a_shot_hits_a_sprite_where_it_is_drawn(make_renderer, form):
    r = make_renderer((64, 64))
    b = Builder()
    room(b, box(-3000, -3000, 0, 3000), ceiling=3000)
    room(b, box(0, -3000, 3000, 3000), ceiling=3000)
    b.sprite(IMAGES[YELLOW], (50, 0), form=form, height=500, angle=30, texel=40, solid=True, shade=-100)
    world = b.build((-2000, 0))
    world.sprites[["xoffset", "yoffset"]] = 3, -2
    rng = np.random.default_rng(0)
    outcomes = []
    for _ in range(60):
        world.sprites["cstat"] ^= rng.choice([4, 8, 64, 128]).astype("u2")  # flips, one-sided and centred
        place = 1500 * np.exp(1j * rng.uniform(0, math.tau))
        height = rng.choice([100, 1300])
        aim = np.angle(-place) * 2048 / math.tau + rng.normal(0, 50)
        pose = Pose(place.real, place.imag, z_of(height), aim, round(100 + (550 - height) / 12 + rng.normal(0, 8)))
        draw(r, world, pose, fov=10)
        middle = (r.read()[30:34, 31:34] == YELLOW).all(axis=2)
        if middle.all() == middle.any():  # or it is on the very edge
            outcomes.append(middle.all())
            assert (world.hitscan(pose).sprite == 0) == middle.all(), pose
    assert 10 < sum(outcomes) < len(outcomes) - 10


@pytest.mark.parametrize("count", [5, 8])
def test_a_shot_hits_the_side_of_a_sprite_that_is_seen(make_renderer, count):
    r = make_renderer((64, 64))
    b = Builder()
    room(b, box(-3000, -3000, 3000, 3000), ceiling=3000)
    shapes = (40, 8), (30, 30), (20, 90), (30, 40), (44, 10), (9, 30), (20, 70), (50, 20)
    b.sprite([np.full((*shape, 4), YELLOW, np.uint8) for shape in shapes[:count]], (0, 0), solid=True, shade=-100)
    world = b.build((-2000, 0))
    world.sprites["xoffset"] = 6
    outcomes = []
    for ang, y, height in itertools.product(range(0, 2048, 256), (-700, -250, 250), (100, 400)):
        world.sprites["ang"] = ang
        pose = Pose(-2500, y, z_of(height))
        draw(r, world, pose, fov=5)
        outcomes.append(tuple(r.read()[32, 32]) == YELLOW)
        assert (world.hitscan(pose).sprite == 0) == outcomes[-1], (ang, y, height)
    assert 5 < sum(outcomes) < len(outcomes) - 5


def test_what_stops_a_shot():
    b = hall_and_alcove()
    b.wall(0, (1100, -500), (1100, 500), masked=1)
    ghost = b.sprite(0, (300, 0))
    near = b.sprite(0, (600, 0), solid=True)
    poster = b.sprite(0, (3300, 0), form="wall", solid=True, room=1)
    world = b.build((0, 0))
    eye = world.start
    hit = world.hitscan(eye)
    assert hit[1:] == (0, "sprite", None, near) and hit.position == pytest.approx((600, 0, EYE), abs=0.01)
    assert world.hitscan(eye, reach=599) is None
    assert world.hitscan(Pose(600, 0, EYE)).kind == "wall"  # a sprite does not shoot itself
    grate = world.hitscan(eye, ignore=near).wall
    assert world.walls["nextsector"][grate] == 1 and world.can_see(eye, Pose(3000, 0, EYE))
    assert world.hitscan(eye, solid=False).position[0] == pytest.approx(3300)
    world.sprites["cstat"][poster] |= 256
    assert world.hitscan(eye, solid=False).sprite == poster
    world.sprites["cstat"][ghost] |= 256 | 1 << 15  # unseen, as round a model
    assert world.hitscan(eye).sprite == ghost
    world.set_heights(1, ceiling_z=EYE, floor_z=EYE)
    assert not world.can_see(eye, Pose(3000, 0, EYE))


def test_a_sprite_is_hit_only_in_its_own_one_of_two_rooms_in_the_same_place():
    b = Builder()
    b.room(box(0, 0, 4000, 4000))
    b.room(box(100, 100, 4100, 4100))
    b.sprite(0, (2000, 2000), room=1, solid=True)
    world = b.build((50, 50))
    assert [world.hitscan(Pose(500, 2000, EYE, sector=sector)).sprite for sector in (0, 1)] == [None, 0]
    assert not world.can_see(Pose(500, 500, EYE, sector=0), Pose(900, 900, EYE, sector=1))


def test_the_sky_is_not_hit_and_does_not_hide_a_tower():
    b = Builder()
    b.room(box(0, 0, 2000, 2000), sky=True)
    b.room(box(2000, 0, 4000, 2000), sky=True, ceiling=700)
    b.room(box(4000, 0, 6000, 2000), sky=True, floor=3000, ceiling=5000)
    world = b.build((1000, 1000))
    assert world.hitscan(Pose(1000, 1000, EYE, horiz=164)).position == pytest.approx((4000, 1000, z_of(2012)), abs=0.1)
    assert world.hitscan(Pose(1000, 1000, EYE, horiz=300)) is None
    assert world.can_see(world.start, Pose(4100, 1000, z_of(3500)))


@pytest.mark.parametrize("step", [300, 5000])
def test_a_flying_shot_passes_over_a_low_sky_and_ends_at_the_highest(step):
    b = Builder()
    b.room(box(-2000, 0, 0, 2000), ceiling=2000)
    b.room(box(0, 0, 2000, 2000), sky=True)
    b.room(box(2000, 0, 4000, 2000), sky=True, ceiling=700)
    b.room(box(4000, 0, 6000, 2000), sky=True, floor=3000, ceiling=5000)
    world = b.build((1000, 1000))

    def fly(pose, by):
        return next(filter(None, (world.move(pose, by, radius=8, shot=True) for _ in range(99))))

    aim = Pose(1000, 1000, EYE, horiz=164)
    seen = world.hitscan(aim)
    hit = fly(aim, (step, 0, z_of(step / 2)))
    assert hit.wall == seen.wall and hit.position == pytest.approx(seen.position, abs=80)
    assert fly(Pose(1000, 1000, EYE), (0, 0, z_of(step))).position[2] == pytest.approx(z_of(5000))
    assert fly(Pose(-1000, 1000, z_of(1500)), (step, 0)).position[0] == pytest.approx(0)  # from indoors it is a wall


def test_lines_through_corners_and_along_walls_do_not_leak():
    b = Builder()
    for x, y in np.ndindex(4, 4):
        b.room(box(x * 512, y * 512, x * 512 + 512, y * 512 + 512))
    world = b.build((512, 512))
    for ang in range(0, 2048, 256):
        x, y, _ = world.hitscan(Pose(1024, 1024, EYE, ang)).position
        assert max(abs(x - 1024), abs(y - 1024)) == pytest.approx(1024)
    feet = [Pose(x, y, 0) for x in (0, 512, 2048) for y in (0, 1024, 2048)]
    assert all(world.can_see(one, other) for one in feet for other in feet)


def test_a_hint_of_the_wrong_storey_gives_way():
    world = two_storeys()
    cellar = Pose(6000, 3000, z_of(200), sector=3)
    assert world.hitscan(cellar).sector == 4
    assert not world.can_see(cellar, Pose(6000, 3000, z_of(2000)))
    assert world.can_see(cellar, Pose(6000, 3000, z_of(400)))


def test_outside_the_world_and_bad_arguments():
    world = two_storeys()
    outside = Pose(-500, 500, EYE)
    assert world.hitscan(outside) is None and not world.can_see(world.start, outside)
    assert not world.can_see(world.start, Pose(600, 600, z_of(-100)))
    for call, message in [
        (lambda: world.hitscan((0, 0, 0)), "must be a Pose"),
        (lambda: world.hitscan(world.start, reach=-1), "reach"),
        (lambda: world.hitscan(world.start, ignore=0), "no sprite 0"),
        (lambda: world.hitscan(world.start, ignore=[0, 1]), "ignore must be an integer"),
        (lambda: world.can_see(world.start, Pose(math.nan, 0, 0)), "the other pose's x"),
    ]:
        with pytest.raises(rn.ArgumentError, match=message):
            call()
