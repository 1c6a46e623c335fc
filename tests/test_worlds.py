import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from renderer.demos import sectors as demo
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, desktop, solid, wait_for

import renderer as rn
from renderer.app.cli import main
from renderer.play import Walker
from renderer.sectors import Builder, Pose, World, z_of
from renderer.testing import Tolerance, moments

YELLOW = 255, 255, 0, 255
IMAGES = {color: solid(color, 16) for color in (RED, GREEN, BLUE, WHITE, YELLOW)}


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def room(builder, points, walls=RED, floor_color=GREEN, **options):
    """Too bright to fade, so that colours come out as they are."""
    images = {"wall_image": IMAGES[walls], "floor_image": IMAGES[floor_color], "ceiling_image": IMAGES[BLUE]}
    return builder.room(points, shade=-100, **images | options)


def draw(r, world, pose=None, time=0, **options):
    with r.frame(time=time) as f:
        view = f.world(world, pose or world.start, **options)
    return view


def column(r, x=32):
    """The colours down a column, with how many rows each has."""
    colors = [tuple(pixel) for pixel in r.read()[:, x].tolist()]
    starts = [y for y in range(48) if not y or colors[y] != colors[y - 1]]
    return [(colors[y], end - y) for y, end in zip(starts, [*starts[1:], 48], strict=True)]


@pytest.fixture
def two_rooms():
    b = Builder()
    room(b, box(-1000, -3000, 1100, 3000))
    room(b, box(1100, -500, 3300, 500), WHITE, YELLOW, floor=200, ceiling=800)
    return b


def test_the_projection_through_a_portal(r, two_rooms):
    # A height h at depth d is on row 24 + 32 * (512 - h) / d, and a pixel is sampled at its bottom.
    view = draw(r, two_rooms.build((0, 0)))
    assert column(r) == [(BLUE, 9), (RED, 6), (BLUE, 6), (WHITE, 6), (YELLOW, 6), (RED, 5), (GREEN, 10)]
    assert (view.sectors, [len(bunch) for bunch in view.bunches], r.stats.draws) == ([0, 1], [3, 3], 2)


def test_any_pose_equals_a_ray_caster_where_rooms_overlap(make_renderer):
    r, b = make_renderer((96, 64)), Builder()
    room(b, box(0, 0, 3000, 3000), holes=[box(1200, 1200, 1600, 1700)], ceiling=1500, floor_slope=0.05)
    room(b, box(3000, 500, 4000, 2500), WHITE, YELLOW, floor=100, ceiling=1200)
    room(
        b,
        [(3000, 2500), (4000, 2500), (4000, 4000), (500, 4000), (500, 2000), (2000, 2000), (2000, 3500), (3000, 3500)],
        YELLOW,
        WHITE,
    )
    world, palette = b.build((500, 500)), {b.tile(image): color for color, image in IMAGES.items()}
    corners = world.walls["x"] + 1j * world.walls["y"]

    def cast(sector, origin, ray, z, dives):
        colors, open_rows, near = np.zeros((64, 4)), np.ones(64, bool), 0
        while open_rows.any():
            hits = []
            for wall in world.walls_of(sector):
                start, step = corners[wall] - origin, corners[world.walls["point2"][wall]] - corners[wall]
                if (facing := (ray.conjugate() * step).imag) > 0 and 0 <= (start.conjugate() * ray).imag / facing <= 1:
                    hits += [(depth, wall)] if (depth := (start.conjugate() * step).imag / facing) > near else []
            near, wall = min(hits)
            place, zs, beyond = origin + ray * near, z + dives * near * 16, world.walls["nextsector"][wall]
            ceiling, floor = world.heights(place.real, place.imag, sector)
            lintel, sill = world.heights(place.real, place.imag, beyond) if beyond >= 0 else (np.inf, 0)
            own = world.sectors[sector]
            for rows, tile in (
                (zs < ceiling, own["ceilingpicnum"]),
                (zs > floor, own["floorpicnum"]),
                ((zs < lintel) | (zs > sill), world.walls["picnum"][wall]),
            ):
                colors[rows & open_rows], open_rows = palette[tile], open_rows & ~rows
            sector = beyond
        return colors

    @settings(max_examples=25)
    @given(
        st.sampled_from([(700, 2500, 0), (700, 2500, 2), (3500, 3000, 2), (3400, 900, 1), (2700, 400, 0)]),
        st.integers(0, 2047),
        st.integers(40, 160),
    )
    def check(place, angle, horiz):
        (x, y, sector), forward = place, np.exp(2j * np.pi * angle / 2048)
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
        view.sprites["y"], view.sprites["xrepeat"] = 450, 255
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
    first, cut = r.stats.bytes_uploaded, world._geometry.triangle_versions.copy()
    world.set_heights(1, ceiling=z_of(200))
    assert (
        draw(r, world).sectors == [0]
        and r.stats.bytes_uploaded < first / 4
        and world._geometry.triangle_versions == cut
    )
    world.set_heights(1, ceiling=z_of(800))
    corner = next(wall for wall in world.walls_of(1) if tuple(world.walls[["x", "y"]][wall]) == (1100, -500))
    for place in (1100, -900), (4000, 700), (1100, -500):  # the second folds the sector over itself
        world.move_point(corner, place)
        assert ((world.walls["x"] == place[0]) & (world.walls["y"] == place[1])).sum() == 2 and draw(r, world).sectors
    assert column(r)[3] == (WHITE, 6)


def walk(walker, seconds, **keys):
    for _ in range(round(seconds * 60)):
        walker.update(1 / 60, **keys)
    return walker.pose


def test_walking(two_rooms):
    world = two_rooms.build((0, -2000), angle=30)
    pose = walk(Walker(world), 0.8, forward=1)
    assert pose.x == pytest.approx(1100 - 164) and pose.y > -1300  # it slid along the wall
    walker = Walker(world, Pose(0, 0, z_of(512)))
    world.set_heights(1, ceiling=z_of(600))
    assert walk(walker, 1, forward=1).sector == 0 and walk(walker, 1, forward=1, crouch=True).sector == 1
    assert walker.pose.z == pytest.approx(z_of(200 + 256), abs=20)
    world.set_heights(1, floor=z_of(500), ceiling=z_of(2000))
    world.set_heights(0, ceiling=z_of(2000))
    assert walk(walker, 2, forward=-1).z == pytest.approx(z_of(512), abs=20)
    assert walk(walker, 2, forward=1).sector == 0 and walk(walker, 1, forward=1, jump=True).sector == 1


@pytest.fixture
def game_files(write):
    """A grey palette whose shade rows subtract and whose blend is the mean, and two tiles of which the first animates."""
    levels = np.arange(256)
    palette = (levels // 4).repeat(3).astype("u1").tobytes() + struct.pack("<h", 32)
    palette += (levels - 4 * np.arange(32)[:, None]).clip(0).astype("u1").tobytes() + (
        (levels[:, None] + levels) // 2
    ).astype("u1").tobytes()
    art = struct.pack("<4i4h2I", 1, 0, 0, 1, 8, 8, 8, 8, 1 | 2 << 6 | 5 << 24, 0) + bytes([200] * 64 + [100] * 64)
    return {"palette.dat": palette, "Tiles000.Art": art}


def grp(files):
    table = b"".join(struct.pack("<12sI", name.encode(), len(data)) for name, data in files.items())
    return b"KenSilverman" + struct.pack("<I", len(files)) + table + b"".join(files.values())


@pytest.mark.parametrize("form", ["folder", "archive", "old palette"])
def test_palette_art_shades_with_distance_and_animates(r, write, tmp_path, game_files, form):
    b = Builder()
    b.room(box(-100, -9000, 5000, 9000), wall_image=0, floor_image=1, ceiling_image=1)
    b.build((0, 0)).save(tmp_path / "a.map")
    if form == "old palette":
        game_files["palette.dat"] = game_files["palette.dat"][:768] + bytes(32 * 256 + 32640)
    for name, data in game_files.items():
        write(f"game/{name}", data)
    archive = write("g.grp", grp(game_files | {"B.MAP": (tmp_path / "a.map").read_bytes()}))
    world = (
        World.load("b.map", art=archive) if form == "archive" else World.load(tmp_path / "a.map", art=tmp_path / "game")
    )
    row = 3 + 5000 // 2048  # the builder's shade for this wall, and its fading
    for time, texel in (0, 200), (0.3, 100):
        draw(r, world, time=time)
        assert at(r, 32, 24)[0] == pytest.approx(
            texel * (32 - row) / 32 if form == "old palette" else texel - 4 * row, abs=3
        )
    draw(r, world, smooth=True)
    assert at(r, 32, 24)[0] == pytest.approx(200 * (32 - row) / 32, abs=3)


def test_bad_files_are_named(two_rooms, write, tmp_path, game_files, capsys):
    two_rooms.build((0, 0)).save(tmp_path / "a.map")
    good, walls = (tmp_path / "a.map").read_bytes(), 20 + 2 + 80 + 2

    def patched(offset, value):
        return good[:offset] + struct.pack("<h", value) + good[offset + 2 :]

    for data, message in [
        (b"", "cut short"), (good[:-40], "cut short in its walls"), (b"BLM\x1a" + good, "Blood"), (patched(0, 3), "version"),
        (patched(20, 2000), "2,000 sectors"), (patched(walls + 8, 2), "sector 0 .* do not close"),
        (patched(walls + 12, 77), "wall 0 has the nextsector 77"), (patched(24, 900), "sector 0 has walls"),
    ]:  # fmt: skip
        with pytest.raises(rn.AssetError, match=f"b.map: .*{message}"):
            World.load(write("b.map", data))
    for data, message in [
        (grp(game_files)[:-9], "cut short in TILES000"), (grp({}), "no TILES000.ART"),
        (grp(game_files | {"Tiles000.Art": game_files["Tiles000.Art"][:-9]}), "tile 1, of 8x8, runs past"),
        (grp(game_files | {"palette.dat": b"12"}), "PALETTE.DAT has 2 bytes"),
    ]:  # fmt: skip
        with pytest.raises(rn.AssetError, match=message):
            World.load(tmp_path / "a.map", art=write("g.grp", data))
    stacked = write("c.map", b"\x09" + patched(22 + 12, 1 << 10)[1:])
    assert main(["run", str(stacked), "--pose=9999,0,0,0", "-o", str(tmp_path / "a.png")]) == 1
    assert "outside every sector" in capsys.readouterr().err
    assert (
        main(["run", str(stacked), "-o", str(tmp_path / "a.png")]) == 0 and "stacked rooms" in capsys.readouterr().err
    )


def test_any_damage_to_a_map_gives_a_picture_or_an_error(r, two_rooms, write, tmp_path):
    two_rooms.sprite(0, (900, 0))
    two_rooms.build((0, 0)).save(tmp_path / "a.map")
    good, rng, drawn = (tmp_path / "a.map").read_bytes(), np.random.default_rng(0), 0
    for _ in range(300):
        data = np.frombuffer(good, np.uint8).copy()
        data[rng.integers(len(good), size=8)] = rng.choice([0, 1, 2, 127, 128, 255], 8)
        try:
            world = World.load(write("b.map", data.tobytes()))
        except rn.AssetError:
            continue
        drawn += bool(draw(r, world).sectors)
    assert drawn > 30


def test_the_demo_tours_its_world(make_renderer, golden):
    r = make_renderer((320, 180))
    game, visited = demo.Game(r), set()
    for time in moments(game, r, range(34)):
        visited.add(game.walker.pose.sector)
        if time in (0, 3, 12):
            golden(r, time, tolerance=Tolerance(levels=8, share=0.01, cluster=12))
    assert game.laps == 1 and {game.lab.lift, 3, 6, 8} <= visited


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
        world.set_heights(1, floor=z_of(450))
    during = r.read()
    draw(r, world)
    assert (during == r.read()).all()


def walked(walker, updates=180):
    for _ in range(updates):
        walker.update(1 / 60, forward=1)
    return walker.pose


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("half", [0, 1024])
@pytest.mark.parametrize("dressing", [{"masked": 1}, {"solid": True}])
def test_a_barred_stretch_of_a_portal_stops_the_walker(side, half, dressing):
    b = Builder()
    b.room(box(0, 0, 2048, 2048))
    b.room(box(2048, 0, 4096, 2048))
    b.wall(side, (2048, half), (2048, half + 1024), **dressing)
    assert walked(Walker(b.build((1000, 1300 if half else 748)))).x == pytest.approx(2048 - 164)


def test_the_walker_stops_where_a_slope_leaves_no_headroom():
    b = Builder()
    b.room([(0, 0), (0, 2048), (4096, 2048), (4096, 0)], ceiling_slope=-0.25)
    assert walked(Walker(b.build((200, 1000)))).x == pytest.approx((1024 - 512 - 64) * 4, abs=40)


def test_the_walker_is_found_again_when_it_or_a_wall_is_moved(two_rooms):
    world = two_rooms.build((900, 2000))
    walker = Walker(world)
    for wall in np.flatnonzero((world.walls["x"] == 1100) & (world.walls["y"] > 0)):
        world.move_point(wall, (600, world.walls["y"][wall]))
    assert walked(walker, 30).x == pytest.approx(600 - 164)
    walker.pose.x, walker.pose.y = 2000, 0
    assert (walked(walker).sector, round(walker.pose.x)) == (1, 3300 - 164)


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
    world.set_heights(1, ceiling=z_of(200))
    assert draw(r, world, Pose(1100, 0, z_of(512), 1024, sector=hint)).sector == 0
