import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLUE, CLEAR, GREEN, PROJECT, RED, WHITE, at, desktop, solid, wait_for
from world_support import IMAGES, YELLOW, box, draw, room, way_out

import renderer as rn
from renderer.sectors import Builder, Pose, z_of


def column(r, x=32):
    """The colours down a column, with how many rows each has."""
    colors = [tuple(pixel) for pixel in r.read()[:, x].tolist()]
    starts = [y for y in range(48) if not y or colors[y] != colors[y - 1]]
    return [(colors[y], end - y) for y, end in zip(starts, [*starts[1:], 48], strict=True)]


def test_the_projection_through_a_portal(r, two_rooms):
    # A height h at depth d is on row 24 + 32 * (512 - h) / d, and a pixel is sampled at its bottom.
    view = draw(r, two_rooms.build((0, 0)))
    assert column(r) == [(BLUE, 9), (RED, 6), (BLUE, 6), (WHITE, 6), (YELLOW, 6), (RED, 5), (GREEN, 10)]
    assert (view.sectors, [len(bunch) for bunch in view.bunches], r.stats.draws) == ([0, 1], [3, 3], 2)


def test_any_pose_equals_a_ray_caster_where_rooms_overlap(make_renderer):
    r = make_renderer((96, 64))
    b = Builder()
    room(b, box(0, 0, 3000, 3000), holes=[box(1200, 1200, 1600, 1700)], ceiling=1500, floor_slope=0.05)
    room(b, box(3000, 500, 4000, 2500), WHITE, YELLOW, floor=100, ceiling=1200)
    room(
        b,
        [(3000, 2500), (4000, 2500), (4000, 4000), (500, 4000), (500, 2000), (2000, 2000), (2000, 3500), (3000, 3500)],
        YELLOW,
        WHITE,
    )
    world = b.build((500, 500))
    palette = {b.tile(image): color for color, image in IMAGES.items()}
    corners = world.walls["x"] + 1j * world.walls["y"]

    def cast(sector, origin, ray, z, dives):
        colors = np.zeros((64, 4))
        open_rows = np.ones(64, bool)
        near = 0
        while open_rows.any():
            near, wall = way_out(world, corners, sector, origin, ray, near)
            place = origin + ray * near
            zs = z + dives * near * 16
            beyond = world.walls["nextsector"][wall]
            ceiling, floor = world.heights(place.real, place.imag, sector)
            lintel, sill = world.heights(place.real, place.imag, beyond) if beyond >= 0 else (np.inf, 0)
            own = world.sectors[sector]
            for rows, tile in (
                (zs < ceiling, own["ceilingpicnum"]),
                (zs > floor, own["floorpicnum"]),
                ((zs < lintel) | (zs > sill), world.walls["picnum"][wall]),
            ):
                colors[rows & open_rows] = palette[tile]
                open_rows = open_rows & ~rows
            sector = beyond
        return colors

    @settings(max_examples=25)
    @given(
        st.sampled_from([(700, 2500, 0), (700, 2500, 2), (3500, 3000, 2), (3400, 900, 1), (2700, 400, 0)]),
        st.integers(0, 2047),
        st.integers(40, 160),
    )
    def check(place, angle, horiz):
        x, y, sector = place
        forward = np.exp(2j * np.pi * angle / 2048)
        draw(r, world, Pose(x, y, z_of(600), angle, horiz, sector))
        dives = (np.arange(64) + 1 - 1 / 64 - 32 - (horiz - 100) * 48 // 128) / 48
        expected = [
            cast(sector, complex(x, y), forward * (1 + 1j * (i + 1 / 64 - 48) / 48), z_of(600), dives)
            for i in range(96)
        ]
        assert (r.read() != np.stack(expected, axis=1)).any(axis=2).sum() <= 6

    check()


def test_locating(two_rooms):
    room(two_rooms, box(0, 0, 500, 500), floor=2000, ceiling=3000)
    world = two_rooms.build((-500, 0))
    assert [world.update_sector(100, 100, last) for last in (-1, 0, 1, 2)] == [2, 0, 0, 2]
    assert [world.update_sector(100, 100, 2, z=z_of(height)) for height in (500, 1500, 2500)] == [0, -1, 2]
    assert world.inside(1100, 0, 0) != world.inside(1100, 0, 1) and world.update_sector(9000, 0, 0) == -1


def test_sprites_are_handed_over_hidden_by_walls_and_blended(r, two_rooms):
    for place, options in (
        ((2000, 0), {}),
        ((900, 0), {"translucent": True}),
        ((-500, 0), {}),
        ((1100, 1000), {"form": "wall", "angle": 180}),
    ):
        two_rooms.sprite(
            IMAGES[BLUE if options else GREEN], place, texel=40, shade=-100, room=int(place[0] > 1100), **options
        )
    world = two_rooms.build((0, 0))
    assert draw(r, world).sprite_numbers.tolist() == [0, 1, 3]
    assert at(r, 32, 24) == pytest.approx((0, 85, 170, 255), abs=1) and at(r, 60, 30) == BLUE
    with r.frame() as f:
        view = f.world(world, world.start)
        view.sprites = view.sprites[:1]
        view.sprites["y"] = 450
        view.sprites["xrepeat"] = 255
    assert (at(r, 32, 24), at(r, 40, 24), at(r, 47, 24)) == (WHITE, GREEN, RED) and world.sprites["y"][0] == 0


def test_mirrors_grates_and_skies(r):
    b = Builder()
    yard = room(b, box(-1000, -3000, 1000, 3000), sky=True, ceiling_image=IMAGES[WHITE])
    room(b, box(1000, 300, 2000, 900), YELLOW)
    b.wall(yard, (1000, -900), (1000, -100), mirror=True)
    b.wall(yard, (1000, 300), (1000, 900), masked=np.uint8([[BLUE]] * 16 + [[CLEAR]] * 48))
    b.sprite(IMAGES[YELLOW], (-500, -1250), texel=40, shade=-100)
    draw(r, b.build((0, 0)))
    assert [at(r, 16, 26), at(r, 24, 22), at(r, 32, 2), at(r, 46, 10), at(r, 46, 24)] == [
        YELLOW,
        RED,
        WHITE,
        BLUE,
        YELLOW,
    ]


def test_a_view_composes_and_a_floor_can_be_liquid(r, two_rooms, write):
    world = two_rooms.build((0, 0))
    world.liquids[0] = r.load_liquid(
        write("a.glsl", "vec4 liquid(Liquid l) { return vec4(l.position.x / 255.0, scene(l.position).g, 0, 1); }")
    )
    with r.frame(clear="black") as f:
        f.rect((0, 0), (64, 4), depth=-1)
        f.world(world, world.start, position=(0, 2), size=(64, 46))
        f.rect((0, 0), 8, color=YELLOW)
    assert [at(r, 20, 1), at(r, 20, 3), at(r, 3, 3)] == [WHITE, BLUE, YELLOW]
    assert at(r, 32, 44) == pytest.approx((32 * 512 / 20 / 16, 255, 0, 255), abs=1)
    assert draw(r, world, Pose(9000, 0, 0)).sector == -1 and not r.read().any()


def test_doors_and_moving_walls_rebuild_only_what_changed(r, two_rooms):
    for number in range(1, 200):
        room(two_rooms, box(number * 100, 9000, number * 100 + 50, 9050))
    world = two_rooms.build((0, 0))
    draw(r, world)
    first = r.stats.bytes_uploaded
    cut = world._geometry.triangle_versions.copy()
    world.set_heights(1, ceiling_z=z_of(200))
    assert (
        draw(r, world).sectors == [0]
        and r.stats.bytes_uploaded < first / 4
        and world._geometry.triangle_versions == cut
    )
    world.set_heights(1, ceiling_z=z_of(800))
    corner = next(wall for wall in world.walls_of(1) if tuple(world.walls[["x", "y"]][wall]) == (1100, -500))
    for place in (1100, -900), (4000, 700), (1100, -500):  # the second folds the sector over itself
        world.move_point(corner, place)
        assert ((world.walls["x"] == place[0]) & (world.walls["y"] == place[1])).sum() == 2 and draw(r, world).sectors
    assert column(r)[3] == (WHITE, 6)


def test_walking_in_a_window(display, two_rooms, tmp_path):
    two_rooms.build((0, 0)).save(tmp_path / "a.map")
    with desktop(display, "-m", "renderer", "run", tmp_path / "a.map") as app:
        wait_for(lambda: app.screen()[:480, :640, :3].any(axis=2).all(), "the map")
        for action in ("keydown", "w", "sleep", 0.3, "keyup", "w", "sleep", 1), ("mousemove_relative", 40, 0) * 3:
            before = app.screen()
            app.do(*action)
            wait_for(lambda before=before: (app.screen() != before).any(axis=2).sum() > 9000, f"the effect of {action}")
        app.do("key", "Tab")
        wait_for(lambda: at(app.screen(), 320, 324) == (0xF5, 0xAE, 0x45, 255), "the map's arrow")
        app.quit()


@pytest.mark.parametrize("far", [0, 40960, 1_000_000])
def test_an_eye_on_a_wall_a_corner_or_the_floor_leaves_no_holes(r, far):
    b = Builder()
    room(b, box(far, far, far + 2048, far + 2048))
    room(b, box(far + 2048, far, far + 4096, far + 2048), WHITE, floor=100)
    world = b.build((far + 500, far + 500))
    for x, y, height in (2048, 1000, 512), (2048, 0, 512), (0, 0, 512), (700, 0, 512), (900, 900, 0), (900, 900, 2000):
        for angle in range(0, 2048, 192):
            draw(r, world, Pose(far + x, far + y, z_of(height), angle))
            assert r.read()[..., :3].any(axis=2).all(), (x, y, height, angle)


def test_a_world_changed_after_the_view_is_drawn_as_it_stands(r, two_rooms):
    world = two_rooms.build((0, 0))
    with r.frame() as f:
        f.world(world, world.start)
        world.set_heights(1, floor_z=z_of(450))
    during = r.read()
    draw(r, world)
    assert (during == r.read()).all()


def test_the_builder_keeps_what_it_is_told():
    b = Builder()
    b.room([(0, 0), (3000, 0), (4000, 3000), (0, 3000)], wall_image=np.int16(0), ceiling=400)
    b.room([(3000 + 1000 / 3, 1000), (6000, 1000), (6000, 2000), (3000 + 2000 / 3, 2000)])
    b.wall(0, (1000, 0), (2000, 0), masked=2)
    b.wall(0, (0, 0), (3000, 0), image=5)
    for position in (500, 0), (0, 500), (500, 3000), (6000, 1500):
        b.sprite(IMAGES[RED], position, form="wall")
    world = b.build((500, 500))
    assert (world.walls["nextsector"] >= 0).sum() == 2
    assert world.walls[["picnum", "cstat"]][:3].tolist() == [(5, 0), (5, 17), (5, 0)]
    assert world.sprites["sectnum"].tolist() == [0, 0, 0, 1]
    assert b.tile(IMAGES[RED]) != 0
    assert z_of(400) < world.start.z < 0


@pytest.mark.parametrize("hint", [0, -1])
def test_an_eye_against_a_shut_door_stays_on_its_own_side(r, two_rooms, hint):
    world = two_rooms.build((0, 0))
    world.set_heights(1, ceiling_z=z_of(200))
    assert draw(r, world, Pose(1100, 0, z_of(512), 1024, sector=hint)).sector == 0


@pytest.mark.parametrize("angle", [0, 200, 1900])
def test_a_liquid_on_a_slope_knows_its_place_and_finds_the_scene(make_renderer, write, angle):
    r = make_renderer((128, 96))
    b = Builder()
    b.room([(0, 0), (0, 4000), (4000, 4000), (4000, 0)], ceiling=4000, floor_slope=0.3, shade=-100)
    world = b.build((200, 2000))
    pose = Pose(200, 2000, z_of(572), angle)
    forward = np.exp(2j * np.pi * angle / 2048)
    body = "vec4 liquid(Liquid l) { return vec4(%s, 0, 1); }"
    world.liquids[0] = r.load_liquid(write("place.glsl", body % "l.position / 255.0"))
    draw(r, world, pose)
    places = r.read()
    world.liquids[0] = r.load_liquid(write("back.glsl", body % "floor(to_uv(l.position) * vec2(128, 96)) / 255.0"))
    draw(r, world, pose)
    for x, y in (64, 44), (50, 50), (90, 70), (20, 90):  # the first is above the horizon
        ray = forward * (1 + 1j * (x - 64) / 64)
        dive = (y + 1 - 48) / 64
        place = (200 + 2000j + ray * 512 / (dive + 0.3 * ray.real)) / 16
        assert at(places, x, y)[:3] == pytest.approx((place.real, place.imag, 0), abs=1)
        assert at(r, x, y)[:2] == (x, y)


def test_two_views_in_a_frame_keep_their_own_spans(r, two_rooms):
    world = two_rooms.build((0, 0))
    poses = [Pose(0, 0, z_of(512), angle) for angle in (0, 700)]
    alone = []
    for pose in poses:
        draw(r, world, pose, size=(32, 48))
        alone.append(r.read()[:, :32])
    with r.frame() as f:
        for number, pose in enumerate(poses):
            f.world(world, pose, position=(32 * number, 0), size=(32, 48))
    assert (r.read() == np.hstack(alone)).all()


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = (PROJECT / "docs/worlds.md").read_text()
    names = {}
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    with names["r"] as r:
        assert r.read()[..., :3].any(axis=2).all() and len(names["view"].sprites) == 1


def test_liquids_must_be_given_by_sector(r, two_rooms):
    world = two_rooms.build((0, 0))
    lava = r.load_liquid("lava")
    with pytest.raises(rn.ArgumentError, match="liquids must be a dict"):
        world.liquids = [lava]
    world.liquids[9] = lava
    with pytest.raises(rn.ArgumentError, match="no sector 9"):
        draw(r, world)


def count(r, color):
    return (r.read()[..., :3].argmax(axis=2) == np.argmax(color[:3]))[np.ptp(r.read()[..., :3], axis=2) > 40].sum()


@pytest.mark.parametrize("near, far", [((2000, 1020), (2500, 980)), ((3500, 1020), (4500, 900))])
def test_a_distant_masked_wall_leaves_nearer_sprites_as_they_are(r, near, far):
    r.resize((400, 250))
    counts = []
    for masked in None, IMAGES[GREEN]:
        b = Builder()
        hall = box(0, -2000, 5000, 2000), box(5000, 0, 8000, 1000), box(6000, 1000, 7000, 2000)
        rooms = [room(b, points, WHITE, WHITE, ceiling_image=IMAGES[WHITE]) for points in hall]
        b.wall(rooms[1], (6000, 1000), (7000, 1000), masked=masked)
        for color, place in (RED, near), (BLUE, far):
            b.sprite(IMAGES[color], place, texel=40)
        draw(r, b.build((200, 500)))
        counts.append((count(r, RED), count(r, BLUE)))
    assert counts[0] == counts[1] and min(counts[0]) > 0


def test_a_door_opened_during_the_frame_shows_the_sprites_behind_it(r):
    b = Builder()
    for left, right, ceiling in (0, 1000, 1024), (1000, 1100, 0), (1100, 3000, 1024):
        room(b, box(left, 0, right, 1000), WHITE, WHITE, ceiling=ceiling)
    b.sprite(IMAGES[YELLOW], (2000, 500), texel=40)
    world = b.build((200, 500))
    with r.frame() as f:
        assert not len(f.world(world, world.start).sprites)
        world.set_heights(1, ceiling_z=z_of(1024))
    pixels = r.read()
    draw(r, world)
    assert np.array_equal(pixels, r.read()) and at(r, 32, 26)[2] == 0 < at(r, 32, 26)[0]


def test_slips_with_holes_are_named():
    b = Builder()
    pool = box(400, 400, 800, 800)
    for holes, message in (pool, "list of such lists"), ([box(5000, 0, 5100, 100)], "outside its room"):
        with pytest.raises(rn.ArgumentError, match=message):
            b.room(box(0, 0, 2000, 2000), holes=holes)
    b.room(box(0, 0, 2000, 2000))
    b.room(pool, floor=-200)
    with pytest.warns(UserWarning, match="room 1 is inside room 0"):
        b.build((100, 100))


@pytest.mark.parametrize("side, near, far", [("ceiling", 1024, 4000), ("floor", 0, -3000)])
@pytest.mark.parametrize("form, x", [("wall", 4000), ("wall", 4001), ("wall", 4020), ("facing", 4001)])
def test_a_ceiling_or_a_floor_hides_a_sprite_just_beyond_its_edge(r, side, near, far, form, x):
    r.resize((160, 90))
    b = Builder()
    room(b, box(0, -2000, 4000, 2000), **{side: near})
    beyond = room(b, box(4000, -2000, 8000, 2000), **{side: far})
    b.sprite(IMAGES[YELLOW], (x, 0), room=beyond, form=form, angle=180, texel=48, shade=-100)
    world = b.build((500, 0))
    for ang in (0, 37, 150) if form == "wall" else (0,):  # turned, a facing sprite really reaches into the near room
        pose = Pose(500, 0, z_of(512), ang)
        world.sprites["z"] = z_of(1500 if far > 0 else -1300)
        assert len(draw(r, world, pose).sprites) == 1 and not (r.read() == YELLOW).all(axis=2).any()
        world.sprites["z"] = z_of(100)
        draw(r, world, pose)
        assert (r.read() == YELLOW).all(axis=2).sum() > 200


def test_a_floor_sprite_has_no_crack_at_the_edge_of_a_pit(r):
    r.resize((320, 200))
    b = Builder()
    room(b, box(0, -2000, 1500, 2000))
    room(b, box(1500, -2000, 4000, 2000), floor=-1000)
    b.sprite(solid(YELLOW, 64), (1400, 0), form="floor", shade=-100)
    world = b.build((10, 0))
    for ang in range(-100, 100, 23):
        draw(r, world, Pose(10, 0, z_of(512), ang))
        covered = (r.read() == YELLOW).all(axis=2)
        assert np.diff(covered, axis=0, prepend=False, append=False).sum(axis=0).max() == 2


def test_the_liquid_of_a_floor_follows_a_canvas_that_it_samples(r, two_rooms, write):
    body = "uniform sampler2D picture; vec4 liquid(Liquid l) { return texture(picture, vec2(0.5)); }"
    canvas = r.make_canvas((8, 8))
    world = two_rooms.build((0, 0))
    world.liquids[0] = r.load_liquid(write("sampling.glsl", body)).update(picture=canvas)
    for color in YELLOW, WHITE:
        canvas.render([], clear=color)
        draw(r, world)
        assert at(r, 32, 44) == color


@pytest.mark.parametrize("read", ["scene", "scene_smooth"])
def test_the_liquid_of_a_floor_reads_nothing_outside_the_box_of_its_view(r, two_rooms, write, read):
    body = f"vec4 liquid(Liquid l) {{ return {read}(l.position + vec2(-9.0, 20.0 * sign(l.position.y))); }}"
    world = two_rooms.build((0, 0))
    world.liquids[0] = r.load_liquid(write("shifting.glsl", body))
    pictures = []
    for around in "black", "magenta":
        with r.frame(clear=around) as f:
            f.world(world, world.start, position=(10, 6), size=(40, 36))
        pictures.append(r.read()[6:42, 10:50])
    assert np.array_equal(*pictures)
