"""Models that stand in a world."""

import numpy as np
import pytest
from support import BLUE, GREEN, RED, WHITE, at, solid
from world_support import IMAGES, YELLOW, box, cloister, room, way_out

import renderer as rn
from renderer.sectors import Builder, Pose, World, z_of
from renderer.sectors.standing import sectors_at

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
# A unit cube that stands on its origin, and one upright face across the x axis.
CUBE = np.array([np.insert(SQUARE, axis, side, axis=1) for axis in range(3) for side in (-0.5, 0.5)]) + (0, 0, 0.5)
PANE = np.insert(SQUARE, 0, 0, axis=1)[None] + (0, 0, 0.5)


@pytest.fixture
def cube(r):
    return r.load_model(CUBE)


def hall(**options):
    b = Builder()
    room(b, box(-4000, -4000, 4000, 4000), **options)
    return b


def draw(r, world, *models, pose=None, **options):
    """Each of `models` is a model, its position, and keywords."""
    with r.frame(time=0) as f:
        view = f.world(world, pose or world.start, **options)
        for model, position, keywords in models:
            view.model(model, position, **{"tint": "magenta"} | keywords)
    return view


def magenta(r):
    red, green, blue, _ = np.moveaxis(r.read().astype(int), -1, 0)
    return (green == 0) & (red > 20) & (abs(red - blue) < 2)


def traced(world, pose, size, boxes):
    """Which pixels see one of the boxes (low corner, high corner, its sectors), by following each through portals."""
    corners = world.walls["x"] + 1j * world.walls["y"]
    width, height = size
    dives = (np.arange(height) + 1 - height / 2) / (width / 2)
    found = np.zeros((height, width), bool)
    for column in range(width):
        ray = pose.forward * (1 + 1j * (column + 1 / 64 - width / 2) / (width / 2))
        origin = complex(pose.x, pose.y)
        sector = world.update_sector(pose.x, pose.y, pose.sector)
        near = 0
        is_open = np.ones(height, bool)

        def within(sector, depths, origin=origin, ray=ray):
            """Whether each row is between a sector's floor and ceiling at its depth."""
            first, second = (np.array(world.heights(p.real, p.imag, sector)) for p in (origin, origin + ray))
            ceiling, floor = first[:, None] + (second - first)[:, None] * depths
            z = pose.z + dives * depths * 16
            return (ceiling <= z) & (z <= floor)

        while sector >= 0 and is_open.any():
            far, wall = way_out(world, corners, sector, origin, ray, near)
            rays = np.column_stack([np.full(height, ray.real), np.full(height, ray.imag), dives + 1e-9])
            for low, high, sectors in boxes:
                limits = (np.array([low, high])[:, None] - (pose.x, pose.y, pose.z / 16)) / rays
                enters, leaves = limits.min(axis=0).max(axis=1), limits.max(axis=0).min(axis=1)
                for face in (enters, leaves) if sector in sectors else ():
                    found[:, column] |= (
                        is_open & (enters < leaves) & (near < face) & (face <= far) & within(sector, face)
                    )
            is_open &= within(sector, np.full(height, far))
            sector = world.walls["nextsector"][wall]
            if sector >= 0:
                is_open &= within(sector, np.full(height, far))
            near = far
    return found


def test_any_pose_equals_a_ray_caster_among_steps_slopes_and_overlapping_rooms(make_renderer):
    r = make_renderer((96, 64))
    cube = r.load_model(CUBE)
    b = Builder()
    room(b, box(0, 0, 3000, 3000), holes=[box(1200, 1200, 1600, 1700)], ceiling=1500, floor_slope=0.05)
    room(b, box(3000, 500, 4000, 2500), WHITE, YELLOW, floor=300, ceiling=1000)
    loop = [
        (3000, 2500),
        (4000, 2500),
        (4000, 4000),
        (500, 4000),
        (500, 2000),
        (2000, 2000),
        (2000, 3500),
        (3000, 3500),
    ]
    room(b, loop, YELLOW, WHITE)
    world = b.build((500, 500))
    # Where two rooms overlap, in each; across a portal and its step; in a wall; sunk; and through a ceiling.
    placed = [
        ((900, 2500), 0, {0}, 0),
        ((1600, 2600), 0, {2}, 2),
        ((2900, 1200), 50, {0, 1}, 0),
        ((1100, 1400), 0, {0}, 0),
        ((2200, 500), -250, {0}, 0),
        ((3500, 2000), 400, {1}, 1),
    ]
    boxes = []
    for (x, y), height, sectors, own in placed:
        base = world.heights(x, y, own)[1] / 16 - height
        boxes.append(((x - 250, y - 250, base - 500), (x + 250, y + 250, base), sectors))
    models = [(cube, place, {"scale": 500, "height": height, "sector": own}) for place, height, _, own in placed]

    random = np.random.default_rng(3)
    covered = wrong = 0
    for x, y, sector in (2400, 2600, 0), (300, 1500, 0), (3700, 900, 1), (3500, 3000, 2), (1200, 3700, 2):
        for ang in random.uniform(0, 512) + np.arange(4) * 512:
            pose = Pose(x, y, z_of(800), ang, sector=sector)
            draw(r, world, *models, pose=pose)
            expected = traced(world, pose, (96, 64), boxes)
            covered += expected.sum()
            wrong += (magenta(r) != expected).sum()
    assert covered > 4000 and wrong < covered * 0.005


def test_storeys_each_have_their_own_models(r, cube):
    b = Builder()
    room(b, box(-4000, -4000, 4000, 4000))
    room(b, box(-4000, -4001, 4001, 4000), floor=2000, ceiling=3000)
    world = b.build((0, 0))
    seen = []
    for sector in 0, 1, None:
        for eye in Pose(0, 0, z_of(512), sector=0), Pose(0, 0, z_of(2512), sector=1):
            draw(r, world, (cube, (2000, 0), {"sector": sector, "scale": 900}), pose=eye)
            seen.append(bool(magenta(r).any()))
    assert seen == [True, False, False, True, False, True]


def test_it_turns_clockwise_and_is_not_mirrored(r):
    # Seen from above, with y up: one arm along the model's x, and a higher one along its y.
    arms = r.load_model(np.concatenate([CUBE * 0.3 + (1, 0, 0), CUBE * 0.3 + (0, 1, 1)]))
    world = hall().build((0, 0))
    for angle, low_arm, high_arm in (0, (2512, 0), (2000, -512)), (90, (2000, 512), (2512, 0)):
        view = draw(r, world, (arms, (2000, 0), {"angle": angle}))
        for x, y in view.to_screen([low_arm, high_arm], height=[80, 590]).astype(int):
            assert magenta(r)[y, x]


@pytest.mark.parametrize("alpha", [255, 128])
def test_sprites_and_masked_walls_come_before_and_behind(r, alpha):
    pane = r.load_model(PANE)
    b = Builder()
    room(b, box(-99, -4000, 2000, 4000))
    room(b, box(2000, -4000, 4000, 4000), walls=(0, 0, 255, 255))
    b.wall(0, (2000, -4000), (2000, 4000), masked=solid((0, 255, 0, 128), 16))
    b.sprite(solid((255, 0, 0, 128), 16), (1000, 0), height=400, shade=-100)
    world = b.build((0, 0))

    def over(under, color, opacity):
        return under * (1 - opacity) + np.array(color) * opacity

    for x in 500, 1500, 3000:
        draw(r, world, (pane, (x, 0), {"scale": 900, "tint": (0, 0, 0, alpha)}))
        expected = np.array(BLUE[:3])
        for _, color, opacity in sorted([(-2000, GREEN[:3], 128), (-1000, RED[:3], 128), (-x, (0, 0, 0), alpha)]):
            expected = over(expected, color, opacity / 255)
        assert at(r, 32, 23)[:3] == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("extra", [0, 200])
def test_translucent_copies_and_textures_blend_from_far_to_near(r, extra):
    uv = (SQUARE + 0.5)[None]
    glass = r.load_model(PANE, uv=uv, texture=solid((0, 0, 0, 128), 4))
    holed = r.load_model(PANE, uv=uv, texture=np.hstack([solid((0, 0, 0, 0), 32), solid((0, 0, 0, 255), 32)]))
    pane = r.load_model(PANE)
    world = hall(walls=WHITE).build((0, 0))
    with r.frame() as f:
        view = f.world(world, world.start)
        view.models(glass, [(1000, 0), (3000, 0)], scale=900)
        view.models(pane, [(1500, 0), (2500, 0)], scale=900, tint=(0, 0, 0, 128))
        view.model(holed, (2000, 0), scale=900)
        view.models(glass, np.column_stack([np.linspace(900, 3500, extra), np.full(extra, -800)]), scale=10)
    sides = sorted(at(r, x, 23)[0] for x in (29, 35))
    assert sides == pytest.approx([0, 16], abs=2) and r.stats.draws < 100


def test_the_translucent_faces_of_one_model_are_sorted(r):
    faces = np.concatenate([PANE + (0.5, 0, 0), PANE - (0.5, 0, 0)])
    uv = np.array([[(0.25, 0.5)] * 4, [(0.75, 0.5)] * 4])
    panes = r.load_model(faces, uv=uv, texture=np.hstack([solid((255, 0, 0, 200), 8), solid((0, 255, 0, 200), 8)]))
    world = hall(walls=BLUE).build((0, 0))
    for angle, nearer in (0, 1), (180, 0):
        draw(r, world, (panes, (2000, 0), {"scale": 900, "angle": angle, "tint": "white"}))
        assert at(r, 32, 23)[nearer] > 3 * at(r, 32, 23)[1 - nearer] > 0


def test_it_has_the_shade_and_the_fog_of_its_sector(r):
    pane = r.load_model(PANE)
    seen = []
    for shade, fog in (0, None), (16, None), (0, "lime"):
        b = Builder()
        b.room(box(-99, -4000, 5000, 4000), shade=shade, view_distance=8192)
        draw(r, b.build((0, 0)), (pane, (2048, 0), {"scale": 900, "tint": "red"}), fog=fog)
        seen.append(at(r, 32, 23))
    plain, dark, foggy = seen
    lit = plain[0] / (1 - 7.5 / 32)  # a quarter of the way is 8 shades
    assert 190 < lit < 255 and dark[0] == pytest.approx(lit * (1 - 23.5 / 32), abs=2)
    assert foggy[:3] == pytest.approx((lit * 0.75, 64, 0), abs=2)


def test_a_mirror_shows_it_as_a_doubled_room_would(r, cube):
    b = Builder()
    room(b, box(-2000, -3000, 1500, 3000))
    b.wall(0, (1500, -3000), (1500, 3000), mirror=True)
    draw(r, b.build((0, 0)), (cube, (-700, 900), {"angle": 20}), (cube, (1400, -700), {}))
    reflected = magenta(r)

    b = Builder()
    room(b, box(-2000, -3000, 5000, 3000))
    places = [(3700, 900), (1400, -700), (1600, -700)]
    draw(r, b.build((0, 0)), *((cube, place, {"angle": -20 * (place[1] > 0)}) for place in places))
    assert reflected[:, 32:].sum() > 10 and (reflected != magenta(r)).sum() <= 2


@pytest.mark.parametrize("smooth", [False, True])
def test_in_a_games_art_it_changes_only_its_own_pixels(make_renderer, smooth):
    r = make_renderer((160, 100))
    world = cloister()
    draw(r, world, smooth=smooth)
    plain = r.read()
    ahead = complex(world.start.x, world.start.y) + world.start.forward * 900
    draw(r, world, (r.load_model(CUBE), (ahead.real, ahead.imag), {"scale": 200}), smooth=smooth)
    assert magenta(r).sum() > 200 and ((r.read() != plain).any(axis=2) == magenta(r)).all()

    behind = complex(world.start.x, world.start.y) + world.start.forward * (1350 - 100j)  # the translucent sprite
    draw(r, world, (r.load_model(PANE), (behind.real, behind.imag), {"tint": "lime", "angle": 22}), smooth=smooth)
    _, green, blue, _ = at(r, 70, 70)
    assert blue > 5 and blue + 30 < green < 100  # a third of the pane shows through


def test_a_liquid_floor_hides_what_is_under_it_and_shows_through_glass(r, cube, tmp_path):
    (tmp_path / "ink.glsl").write_text("vec4 liquid(Liquid l) { return vec4(1.0, 1.0, 0.0, 1.0); }")
    world = hall().build((0, 0))
    sunk = cube, (1500, -500), {"height": -400}
    glass = cube, (1500, 500), {"tint": (0, 0, 0, 128)}
    draw(r, world, sunk)
    dry = magenta(r)
    world.liquids[0] = r.load_liquid(tmp_path / "ink.glsl")
    view = draw(r, world, sunk, glass)
    x, y = view.to_screen((1300, 500), height=50).astype(int)
    assert (magenta(r) == dry).all() and dry.any() and at(r, 32, 46) == YELLOW
    assert at(r, x, y) == pytest.approx((127, 127, 0, 255), abs=1)


def test_bulk_equals_single_calls_and_the_inspector_replays_it(r, cube):
    world = hall(floor_slope=0.02).build((0, 0))
    random = np.random.default_rng(0)
    places = random.uniform(-4500, 4500, (60, 2))
    columns = {
        "height": random.uniform(0, 400, 60),
        "angle": random.uniform(0, 360, (60, 3)),
        "scale": random.uniform(100, 400, 60),
        "tint": random.integers(100, 256, (60, 4)),
    }
    rows = [{name: column[row].tolist() for name, column in columns.items()} for row in range(60)]
    draw(r, world, *zip([cube] * 60, places, rows, strict=True), position=(8, 4), size=(48, 40))
    singly = r.read()
    with r.frame(time=0) as f:
        view = f.world(world, world.start, position=(8, 4), size=(48, 40))
        view.models(cube, places, **columns)
    assert (r.read() == singly).all() and 0 < r.stats.copies_culled < 60
    assert r.stats.faces_drawn + r.stats.faces_out_of_view == 360
    assert [hit.name for hit in r.pick((30, 24))] == ["world"] and not r.pick((2, 2))
    assert r.explain()[0].kind == "view" and (r.read() == singly).all()


def test_views_share_a_frame_and_heed_clips(r, cube):
    world = hall().build((0, 0))
    world.liquids[0] = r.load_liquid("oil")
    with r.frame(clear=WHITE) as f:
        f.world(world, world.start, size=(32, 48)).model(cube, (900, 0), tint="magenta")
        with f.clip((32, 0, 32, 26)):
            f.world(world, world.start, position=(32, 0), size=(32, 48)).model(cube, (900, 0), tint="black", height=200)
    assert magenta(r)[28, 16] and at(r, 48, 23) == (0, 0, 0, 255) and (r.read()[26:, 32:] == WHITE).all()


def test_a_light_falls_on_a_view_with_models_fog_and_a_liquid(r, cube):
    world = hall().build((0, 0))
    world.liquids[0] = r.load_liquid("oil")
    pictures = []
    for ambient in None, "gray":
        with r.frame(time=0) as f:
            f.world(world, world.start, fog="teal", depth=1).model(cube, (900, 0), tint="#ff00ff80")
            if ambient:
                f.lighting(ambient, depth=2, above=0)
        pictures.append(r.read()[..., :3].astype(int))
    assert abs(pictures[0] / 2 - pictures[1]).max() <= 2


def test_to_screen(r):
    b = hall(floor=100)
    b.sprite(IMAGES[WHITE], (1000, 300), height=600, shade=-100)
    world = b.build((0, 0))
    view = draw(r, world, position=(10, 5), size=(48, 40))
    rows, columns = np.nonzero((r.read() == WHITE).all(axis=2))
    middle = columns.mean() + 0.5, rows.mean() + 0.5
    assert view.to_screen((1000, 300), height=728) == pytest.approx(middle, abs=0.5)
    assert view.to_screen((1000, 300, z_of(828))) == pytest.approx(view.to_screen((1000, 300), height=728))
    assert np.isnan(view.to_screen([(-500, 0), (9000, 0), (500, 0)])).all(axis=1).tolist() == [True, True, False]
    assert view.to_screen([]).shape == view.to_screen(np.empty((0, 3))).shape == (0, 2)


def test_many_points_are_located_as_one_is():
    world = cloister()
    xs, ys = world.walls["x"], world.walls["y"]
    points = np.random.default_rng(0).uniform((xs.min(), ys.min()), (xs.max(), ys.max()), (400, 2))
    expected = [world.update_sector(x, y) for x, y in points]
    assert sectors_at(world._geometry, points @ (1, 1j)).tolist() == expected and len(set(expected)) > 3
    assert (sectors_at(world._geometry, (xs + 1j * ys + world._geometry.wall_ends[1]) / 2) >= 0).all()


def test_mistakes_are_named(r, cube):
    world = hall().build((0, 0))
    with r.frame() as f:
        view = f.world(world, world.start)
        for call, message in (
            (lambda: view.model("barrel.obj", (0, 0)), "load_model"),
            (lambda: view.model(cube, (0, 0, 0)), "position"),
            (lambda: view.model(cube, (0, 0), heigth=1), "height"),
            (lambda: view.model(cube, (0, 0), sector=1), "no sector 1"),
            (lambda: view.models(cube, [(0, 0)], sector=[-2]), "no sector -2"),
            (lambda: view.models(cube, [(0, 0)], height=[1, 2]), "unequal"),
            (lambda: view.models(cube, [(0, np.nan)]), "positions"),
            (lambda: view.to_screen([(0, 0)], height=[1, 2]), "unequal"),
            (lambda: view.to_screen("here"), "points"),
        ):
            with pytest.raises(rn.ArgumentError, match=message):
                call()
        f.world(world, world.start).models(cube, [])
        view.model(cube, (1e30, 0), scale=1e30)
        view.model(cube, (500, 0), scale=0)
    with pytest.raises(rn.ArgumentError, match="has ended"):
        view.model(cube, (0, 0))


def test_in_a_script_models_stand_in_the_map_and_walk_in_it(r, tmp_path):
    hall(floor=300).build((0, 0), angle=90).save(tmp_path / "room.map")
    lines = [
        "load room.map fog gray",
        f'load "{rn.ASSETS}/models/cube.raw" as cube',
        "place cube 0 2000 200\nscale cube 300\ntint cube red\nspeed cube 1000\nbindKey cube k right",
    ]
    (tmp_path / "a.scene").write_text("\n".join(lines))
    scene = rn.Scene(r, tmp_path / "a.scene")
    rn.simulate(scene, r, seconds=0.5, keys="k:0-9")
    scripted = r.read()
    position = scene["cube"].position
    assert position == pytest.approx((-500, 2000, 200), abs=20)  # facing +y, the right is -x
    model = r.load_model(rn.ASSETS / "models/cube.raw")
    keywords = {"height": 200, "scale": 300, "tint": "red"}
    draw(r, World.load(tmp_path / "room.map"), (model, position[:2], keywords), fog="gray")
    assert (scripted == r.read()).all() and r.stats.faces_drawn


@pytest.mark.parametrize(
    ("lines", "keys", "eye"),
    [
        ("camera follow cube\nbindInput cube", "w:0-9", (-536, 0, 812, 0)),
        ("camera follow cube\nbindPath cube 0 0 0  0 900 0 speed 9000 once", "", (-1536, 900, 812, 0)),
        ("camera 0 -1500 -16000 follow cube\nbindInput cube", "w:0-9", (0, -500, 1000, 512)),
        ("camera follow cube", "w:0-9,space:0-9", (-1536, 0, 812, 0)),  # its own keys cannot take it away
        ("camera follow cube\nplace cube -1500 0 0", "", (-1936, 0, 812, 0)),  # the wall is in the way
        ("camera follow cube\nplace cube 0 9000 0", "", (0, 0, 812, 512)),  # it is outside the map
        ("camera follow cube\nbindPath camera 0 0 -9600  0 -900 -9600 speed 9000 once", "", (0, -900, 600, 512)),
    ],
)
def test_in_a_script_the_camera_follows_a_model_through_a_map(r, tmp_path, lines, keys, eye):
    b = Builder()
    room(b, box(-2000, -3000, 500, 3000), floor=300, ceiling=2000)
    room(b, box(500, -3000, 3000, 3000), floor=300, ceiling=2000)
    b.build((0, 0)).save(tmp_path / "room.map")
    start = f'load room.map\nload "{rn.ASSETS}/models/cube.raw" as cube\nscale cube 100\nspeed cube 2000\n'
    (tmp_path / "a.scene").write_text(start + lines)
    scene = rn.Scene(r, tmp_path / "a.scene")
    rn.simulate(scene, r, seconds=0.5, keys=keys)
    pose = scene._playback._worlds[0].pose
    assert (pose.x, pose.y, pose.z / -16) == pytest.approx(eye[:3], abs=40) and pose.ang == pytest.approx(eye[3])


def test_in_a_script_the_camera_turns_with_the_model_that_it_follows(r, tmp_path):
    hall().build((0, 0)).save(tmp_path / "room.map")
    lines = (
        f'load room.map\nload "{rn.ASSETS}/models/cube.raw" as cube\nscale cube 100\ntint cube red\nbindInput cube\n'
    )
    (tmp_path / "a.scene").write_text(lines + "place cube 0 0 500\ncamera follow cube")
    scene = rn.Scene(r, tmp_path / "a.scene")
    rn.simulate(scene, r, seconds=0.5, keys="right:0-9,w:0-9")
    pose = scene._playback._worlds[0].pose
    assert scene["cube"].angle[2] > 20 and pose.ang * 360 / 2048 == pytest.approx(scene["cube"].angle[2])
    assert complex(pose.x, pose.y) + pose.forward * 1536 == pytest.approx(complex(*scene["cube"].position[:2]))
