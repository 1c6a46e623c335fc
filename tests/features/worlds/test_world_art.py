"""Fog, lookups, skies of several tiles, live images and sprites with sides."""

import shutil
import struct

import numpy as np
import pytest
from PIL import Image
from support import BLUE, GREEN, RED, WHITE, at, load, solid, wait_for
from world_support import CLOISTER, IMAGES, YELLOW, box, cloister, draw, room

import renderer as rn
from renderer.app.cli.command import main
from renderer.formats.build.art import Tile
from renderer.sectors import Builder, Pose, z_of
from renderer.sectors.art import Art

REVERSED = np.arange(255, -1, -1)


def hall(length=4096, **options):
    b = Builder()
    room(b, box(-length, -9000, length, 9000), **options)
    return b


def picture(r, world, *arguments, **options):
    draw(r, world, *arguments, **options)
    return r.read()


def with_pal(world, pal):
    for records, field in (world.walls, "pal"), (world.sprites, "pal"), (world.sectors, "floorpal"):
        records[field] = pal
    world.sectors["ceilingpal"] = pal
    world.rebuild()
    return world


@pytest.fixture
def art_with_lookups(tmp_path):
    art = shutil.copytree(CLOISTER, tmp_path / "art")
    (art / "lookup.dat").write_bytes(bytes([2, 9, *range(256), 21, *[40] * 256]) + bytes(768 * 5))
    return art


@pytest.mark.parametrize("distance, share", [(2048, 0.25), (4096, 0.5), (8192, 1)])
def test_fog_thickens_with_distance_and_shade_still_darkens(r, distance, share):
    for shade, left in (-3, 1), (13, 16.5 / 32):  # the builder adds 3 to a wall that runs this way
        b = Builder()
        b.room(box(-99, -9000, distance, 9000), wall_image=IMAGES[RED], shade=shade, view_distance=8192)
        draw(r, b.build((0, 0)), fog="blue")
        assert at(r, 32, 23) == pytest.approx((255 * left * (1 - share), 0, 255 * share, 255), abs=1.5)


def test_fog_covers_palette_art_sprites_and_liquids(r, write):
    b = Builder()
    b.room(box(-99, -9000, 9000, 9000), wall_image=0, floor_image=1, ceiling_image=2, view_distance=2056)
    b.sprite(3, (3000, 0), translucent=True)
    world = b.build((0, 0))
    world.art = cloister().art
    world.liquids[0] = r.load_liquid(write("ink.glsl", "vec4 liquid(Liquid l) { return vec4(1.0, 0.0, 0.0, 1.0); }"))
    pixels = picture(r, world, fog="blue")
    share = 512 * 32 / 24 / 2056  # the last row sees the floor this far away
    assert (pixels[17:31] == BLUE).all() and at(r, 5, 47) == pytest.approx(
        (255 - 255 * share, 0, 255 * share, 255), abs=2
    )


def test_clear_fog_leaves_palette_colours_exact(r):
    world = cloister()
    world.sectors["visibility"] = 240
    world.rebuild()
    world.sprites["cstat"] &= ~np.uint16(2)
    assert (picture(r, world) == picture(r, world, fog="red")).all()


@pytest.mark.parametrize("smooth", [False, True])
def test_a_lookup_file_shows_only_when_it_is_asked_for(r, art_with_lookups, smooth):
    plain = picture(r, cloister(), smooth=smooth)
    world = with_pal(cloister(art_with_lookups), 21)
    assert (picture(r, world, smooth=smooth) == plain).all()

    world.art.load_lookups(art_with_lookups)
    changed = picture(r, world, smooth=smooth)
    assert (changed != plain).any(axis=2).mean() > 0.9
    if not smooth:
        palette = world.art.palette
        shades_of_40 = {tuple(color) for color in palette.colors[palette.shades[:, 40]].tolist()}
        assert np.mean([tuple(color) in shades_of_40 for color in changed[..., :3].reshape(-1, 3).tolist()]) > 0.95
    for pal in 9, 77:  # one that changes nothing, and one that the file lacks
        assert (picture(r, with_pal(world, pal), smooth=smooth) == plain).all()


def test_lookups_come_from_a_file_or_an_archive_and_a_short_one_is_refused(art_with_lookups, tmp_path):
    data = (art_with_lookups / "lookup.dat").read_bytes()
    (tmp_path / "game.grp").write_bytes(b"KenSilverman" + struct.pack("<I12sI", 1, b"LOOKUP.DAT", len(data)) + data)
    for path in tmp_path / "game.grp", art_with_lookups / "lookup.dat":
        art = cloister().art
        art.load_lookups(path)
        assert {pal: lookup.indices[7] for pal, lookup in art.lookups.items()} == {9: 7, 21: 40}
    (tmp_path / "short.dat").write_bytes(data[:400])
    with pytest.raises(rn.AssetError, match="cut short"):
        art.load_lookups(tmp_path / "short.dat")
    with pytest.raises(rn.AssetError, match=r"no LOOKUP\.DAT"):
        art.load_lookups(CLOISTER)


def test_a_lookup_neither_makes_nor_fills_holes():
    art = Art({0: Tile(np.array([255, 0], np.uint8), (2, 1), 0)}, cloister().art.palette)
    art.set_lookup(1, REVERSED)
    assert (art.indices(0, 1)[:2] == 255).tolist() == [True, False] and art.colors(0, 1)[0, :, 3].tolist() == [0, 255]


def test_a_tint_lookup_colours_ordinary_images_and_can_be_undone(r):
    b = hall(walls=WHITE)
    b.sprite(IMAGES[WHITE], (1000, 0), height=400)
    world = b.build((0, 0))
    world.sprites["pal"] = 2
    world.sprites["shade"] = -100
    world.art.set_lookup(2, tint="yellow")
    draw(r, world)
    assert (at(r, 32, 23), at(r, 10, 23)) == (YELLOW, WHITE)
    world.art.set_lookup(2)
    draw(r, world)
    assert at(r, 32, 23) == WHITE


@pytest.mark.parametrize("smooth", [False, True])
def test_the_tiles_of_a_sky_go_once_round(r, smooth):
    colors = [RED, WHITE, YELLOW]
    world = hall(sky=True).build((0, 0))
    world.sky_bits = 3
    world.art.set_sky(IMAGES[BLUE], [solid(color, 20) for color in colors])
    for degrees in 10, 110, 130, 230, 250, 350:
        draw(r, world, Pose(0, 0, z_of(512), ang=degrees * 2048 / 360), smooth=smooth)
        assert at(r, 32, 2) == colors[degrees // 120]
    world.art.set_sky(IMAGES[BLUE], None)
    draw(r, world)
    assert at(r, 32, 2) == BLUE


def test_a_sky_of_one_tile_repeated_equals_sky_bits_with_panning_too(r):
    world = cloister()
    world.sectors["ceilingstat"] |= 1
    world.sectors["ceilingpicnum"] = tile = int(world.walls["picnum"][0])
    world.sectors["ceilingxpanning"] = 21
    world.rebuild()
    once = picture(r, world)
    world.sky_bits = 2
    expected = picture(r, world)
    world.sky_bits = 0
    world.art.set_sky(tile, [tile] * 4)
    assert (picture(r, world) == expected).all() and (once != expected).any()


def test_images_frames_and_canvases_show_their_changes(r, tmp_path):
    r._reloader.enabled = True
    Image.fromarray(solid(GREEN, 16)).save(tmp_path / "floor.png")
    floor = r.load_image(tmp_path / "floor.png")
    sheet = r.load_image(np.hstack([solid(RED, 16), solid(WHITE, 16)]))
    canvas = r.make_canvas((16, 16))
    canvas.render([], clear=RED)
    b = hall(wall_image=canvas, floor_image=floor)
    b.sprite(sheet.split(16)[1], (1000, 0), height=400, shade=-100)
    world = b.build((0, 0))

    def seen():
        draw(r, world)
        return at(r, 10, 23), at(r, 10, 45), at(r, 32, 23)

    assert seen() == (RED, GREEN, WHITE)
    assert seen()
    with_no_change = r.stats.bytes_uploaded
    canvas.render([], clear=YELLOW)
    sheet.write(solid(BLUE, 16), (16, 0))
    assert seen() == (YELLOW, GREEN, BLUE)
    assert seen() and r.stats.bytes_uploaded == with_no_change
    canvas.resize((40, 8))
    canvas.render([], clear=WHITE)
    Image.fromarray(solid(RED, 16)).save(tmp_path / "floor.png")
    wait_for(lambda: seen() == (WHITE, RED, BLUE), "the saved floor")
    assert (world.art.colors(world.art.tile(canvas)) == canvas.read()).all()

    floor.release()
    with pytest.raises(rn.ArgumentError, match="has been released"):
        seen()


def test_a_reloaded_sheet_shows_on_a_wall_and_on_a_model(r, tmp_path):
    def save(side, *colors):
        first, *rest = (Image.fromarray(solid(color, side)) for color in colors)
        first.save(tmp_path / "a.gif", save_all=True, append_images=rest)

    def seen():
        with r.frame() as f:
            f.world(world, world.start).model(screen, (1000, 0), height=512, scale=200)
        return at(r, 10, 23), tuple(np.greater(at(r, 32, 23), 128) * 255)

    r._reloader.enabled = True
    save(16, RED, BLUE)
    sheet = r.load_sheet(tmp_path / "a.gif")
    world = hall(wall_image=sheet[0]).build((0, 0))
    corners = np.array([[(0, -1, -1), (0, 1, -1), (0, 1, 1), (0, -1, 1)]])
    screen = r.load_model(corners, texture=sheet[1], uv=np.array(box(0, 0, 1, 1)))
    assert seen() == (RED, BLUE)
    for side, *colors in (16, GREEN, YELLOW), (40, WHITE, RED):
        save(side, *colors)
        wait_for(lambda: seen() == tuple(colors), "the saved sheet")  # noqa: B023 - it is called at once


def test_a_canvas_on_a_wall_can_show_the_world_that_it_is_in(r):
    screen = r.make_canvas((64, 48))
    world = hall(wall_image=screen).build((0, 0))
    with screen.frame() as f:
        f.world(world, world.start)
    wall = {tuple(color) for color in picture(r, world)[21:27].reshape(-1, 4).tolist()}
    assert any(green > 100 for _, green, _, _ in wall) and any(blue > 100 for _, _, blue, _ in wall)


@pytest.mark.parametrize("count", [5, 8])
def test_a_sprite_shows_the_side_that_the_eye_sees(r, count):
    sides = [np.hstack([solid((side * 30, 0, 0, 255), 16), solid(WHITE, 16)]) for side in range(count)]
    b = hall(walls=BLUE)
    b.sprite(sides, (1000, 0), height=400, shade=-100)
    world = b.build((0, 0))
    for eighths in range(8):
        for error in -120, 120:
            world.sprites["ang"] = (1024 + eighths * 256 + error) % 2048
            draw(r, world)
            halves = at(r, 28, 23), at(r, 36, 23)
            mirrored = eighths >= count
            assert halves[:: -1 if mirrored else 1] == (((8 - eighths if mirrored else eighths) * 30, 0, 0, 255), WHITE)


def test_a_mirror_shows_the_other_side_mirrored(r):
    sides = [np.hstack([solid((side * 30, 0, 0, 255), 16), solid(WHITE, 16)]) for side in range(8)]
    b = hall(length=200, walls=BLUE)
    b.wall(0, (200, -9000), (200, 9000), mirror=True)
    b.sprite(sides, (-190, 0), height=400, angle=90, shade=-100)
    draw(r, b.build((-100, 0)))
    # Seen from +x it faces left, which is side 2; the mirror swaps its halves.
    assert (at(r, 28, 23), at(r, 36, 23)) == (WHITE, (60, 0, 0, 255))


def test_sides_keep_a_games_art_in_its_palette(r):
    world = cloister()
    plain = picture(r, world)
    world.sprites["picnum"] = [world.art.tile([tile] * 8) for tile in world.sprites["picnum"].tolist()]
    assert world.art.indexed and (picture(r, world) == plain).all()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda art: art.tile([1, 2, 3]), "8 sides"),
        (lambda art: art.set_sky(0, []), "1 to 256"),
        (lambda art: art.set_sky(0, [solid(RED, 4), solid(RED, 8)]), "one size"),
        (lambda art: art.set_sky(0, [9000]), "empty"),
        (lambda art: art.set_lookup(256, REVERSED), "pal"),
        (lambda art: art.set_lookup(1, [1, 2]), "256 palette indices"),
        (lambda art: art.set_lookup(1, REVERSED + 1), "palette index"),
        (lambda art: art.set_lookup(1, tnit="red"), "tint"),
        (lambda art: hall().build((0, 0)).art.set_lookup(1, REVERSED), "no palette"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(rn.ArgumentError, match=message):
        call(cloister().art)


def test_art_files_may_start_with_buildart(r, art_with_lookups):
    tiles = art_with_lookups / "TILES000.ART"
    tiles.write_bytes(b"BUILDART" + tiles.read_bytes())
    assert (picture(r, cloister(art_with_lookups)) == picture(r, cloister())).all()


def test_the_viewer_takes_all_of_it(r, art_with_lookups, tmp_path, capsys):
    world = with_pal(cloister(), 21)
    world.sectors["ceilingstat"] |= 1
    world.sectors["ceilingpicnum"] = sky = int(world.walls["picnum"][0])
    world.sprites["pal"] = world.sectors["ceilingpal"] = 0
    world.rebuild()
    world.save(tmp_path / "a.map")
    world.art.load_lookups(art_with_lookups)
    world.art.set_sky(sky, [sky] * 3)
    with_sprites = picture(r, world, fog="teal")
    world.sprites = world.sprites[:0]
    expected = picture(r, world, fog="teal")

    command = ["run", str(tmp_path / "a.map"), "--size", "64x48", "-o", str(tmp_path / "a.png")]
    flags = ["--lookups", "--fog", "teal", "--hide-sprites", "0-99, 200", "--sky-tiles", f"{sky}={sky},{sky},{sky}"]
    assert main([*command, "--art", str(art_with_lookups), *flags]) == 0
    assert (load(tmp_path / "a.png") == expected).all() and (expected != with_sprites).any()
    assert main([*command, "--lookups"]) != 0 and "--art" in capsys.readouterr().err


def test_a_picture_counts_as_uploaded_in_the_frame_that_first_shows_it(r):
    world = hall(wall_image=solid(RED, 256)).build((0, 0))
    draw(r, world)
    first = r.stats.bytes_uploaded
    draw(r, world)
    assert r.stats.bytes_uploaded < 256 * 256 * 4 < first
