"""MAP, ART, palettes and GRP: read, written and damaged."""

import struct

import numpy as np
import pytest
from support import at
from world_support import box, draw

import renderer as rn
from renderer.app.cli.command import main
from renderer.play import Walker
from renderer.sectors import Builder, Pose, World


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
    """The bytes of a GRP archive that holds these files."""
    table = b"".join(struct.pack("<12sI", name.encode(), len(data)) for name, data in files.items())
    return b"KenSilverman" + struct.pack("<I", len(files)) + table + b"".join(files.values())


@pytest.mark.parametrize("form", ["folder", "archive", "old palette"])
def test_palette_art_shades_with_distance_and_animates(r, write, tmp_path, game_files, form):
    builder = Builder()
    builder.room(box(-100, -9000, 5000, 9000), wall_image=0, floor_image=1, ceiling_image=1)
    builder.build((0, 0)).save(tmp_path / "a.map")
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
    good = (tmp_path / "a.map").read_bytes()
    walls = 20 + 2 + 80 + 2

    def patched(offset, value):
        return good[:offset] + struct.pack("<h", value) + good[offset + 2 :]

    for data, message in [
        (b"", "cut short"), (good[:-40], "cut short in its walls"), (b"BLM\x1a" + good, "Blood"), (patched(0, 3), "version"),
        (patched(20, 5000), "5,000 sectors"), (good[:20] + bytes(6), "no sectors"),
        (good[: walls - 2] + bytes(4), "sector 0 has walls .* no sector can be drawn"),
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


@pytest.mark.filterwarnings("ignore:.*the map is damaged")
def test_any_damage_to_a_map_gives_a_picture_or_an_error(r, two_rooms, write, tmp_path):
    two_rooms.sprite(0, (900, 0))
    two_rooms.build((0, 0)).save(tmp_path / "a.map")
    good = (tmp_path / "a.map").read_bytes()
    rng = np.random.default_rng(0)
    drawn = 0
    for _ in range(300):
        data = np.frombuffer(good, np.uint8).copy()
        data[rng.integers(len(good), size=8)] = rng.choice([0, 1, 2, 127, 128, 255], 8)
        try:
            world = World.load(write("b.map", data.tobytes()))
        except rn.AssetError:
            continue
        drawn += bool(draw(r, world).sectors)
    assert drawn > 200


@pytest.mark.parametrize(
    ("array", "field", "value", "message"),
    [
        ("walls", "nextsector", 77, "wall 1 has the nextsector 77"),
        ("walls", "nextwall", 900, "wall 1 has the nextwall 900"),
        ("walls", "point2", -3, "wall 1 has the point2 -3"),
        ("walls", "point2", 0, "sector 0 .* do not close"),
        ("sectors", "wallnum", 0, "sector 1 has walls 6 to 5"),
        ("sectors", "wallptr", 2, "wall 2 belongs to both sector 0 and sector 1"),
    ],
)
def test_a_bad_link_is_named_and_the_world_stays_as_it_was(r, two_rooms, tmp_path, array, field, value, message):
    world = two_rooms.build((0, 0))
    draw(r, world)
    before = r.read()
    getattr(world, array)[field][1] = value
    for action in world.rebuild, lambda: world.rebuild([]), lambda: world.save(tmp_path / "a.map"):
        with pytest.raises(rn.ArgumentError, match=message):
            action()
    draw(r, world)
    assert (r.read() == before).all() and not (tmp_path / "a.map").exists()


def test_what_a_map_cannot_hold_is_named(two_rooms, tmp_path):
    two_rooms.sprite(0, (900, 0))
    for name, value, message in [
        ("start", Pose(0, 0, 0, sector=70000), "the start's sector .* 70000"),
        ("start", Pose(2**31, 0, 0), "the start's x .* 2147483648"),
        ("start", Pose(0, 0, 0, float("nan")), "the start's ang .* nan"),
        ("start", (0, 0), "must be a Pose"),
        ("sprites", two_rooms.build((0, 0)).sprites.repeat(70000), "70,000 sprites"),
    ]:
        world = two_rooms.build((0, 0))
        setattr(world, name, value)
        with pytest.raises(rn.ArgumentError, match=message):
            world.save(tmp_path / "a.map")


def test_anything_written_to_the_arrays_works_or_is_refused(r, two_rooms, tmp_path):
    two_rooms.sprite(0, (200, 0), solid=True)
    two_rooms.sprite(0, (100, 0), form="floor", solid=True)
    rng = np.random.default_rng(0)
    refused = 0
    for _ in range(200):
        world = two_rooms.build((0, 0))
        walker = Walker(world)
        for array in [world.sectors, world.walls, world.sprites] * 3:
            field = rng.choice(array.dtype.names)
            limits = np.iinfo(array.dtype[field])
            array[field][rng.integers(len(array))] = rng.choice([limits.min, limits.max, 0, 1, 2, 7, 33])
        for action, arguments in [
            (draw, (r, world)), (world.rebuild, ()), (world.move_point, (int(rng.integers(10)), (50, 50))),
            (draw, (r, world)), (walker.update, (0.1,)), (world.save, (tmp_path / "a.map",)),
        ]:  # fmt: skip
            try:
                action(*arguments)
            except rn.RendererError:
                refused += 1
    assert 50 < refused < 600
