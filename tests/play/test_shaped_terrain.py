"""Where outlines come from, and what else feels them: liquid, light, scripts and the debug view."""

import numpy as np
import pytest
from support import CORPUS, WHITE, at, needs_corpus, save, solid, wait_for

import renderer as rn
from renderer.play import Flow, Platformer, Terrain

HILLS = rn.ASSETS / "hills/hills.tmx"
SLOPE = [(0, 16), (16, 0), (16, 16)]
Y, X = np.indices((16, 16))


def solid_pixels(terrain, size):
    rows = range(size[1])
    return np.array([[terrain.overlaps((x + 0.45, y + 0.45, 0.1, 0.1)) for x in range(size[0])] for y in rows])


def surface(terrain, xs):
    return np.array([terrain.ray((x, -500), (x, 5000), through_one_way=False).position[1] for x in xs])


def picture(mask):
    return np.where(mask[..., None], WHITE, 0).astype(np.uint8)


def tmx(tiles="", cells="1", more="", size=(1, 1), tile_size=(16, 16)):
    return f"""<map orientation="orthogonal" width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="{tile_size[0]}" tileheight="{tile_size[1]}" tilecount="1" columns="1">
    <image source="tile.png" width="{tile_size[0]}" height="{tile_size[1]}"/>{tiles}</tileset>
    <layer name="Ground" width="{size[0]}" height="{size[1]}"><data encoding="csv">{cells}</data></layer>{more}</map>"""


def shaped_tile(objects):
    return f'<tile id="0"><objectgroup>{objects}</objectgroup></tile>'


@pytest.mark.parametrize("shapes", ["editor", "alpha", {1: [(0, 0), (24, 0), (24, 6), (6, 6), (6, 32), (0, 32)]}])
@pytest.mark.parametrize("flips", range(8))
def test_an_outline_lies_where_its_tile_is_drawn_however_that_is_flipped(r, write, tmp_path, shapes, flips):
    y, x = np.indices((32, 24))
    save(picture((x < 6) | (y < 6)), tmp_path / "tile.png")
    objects = '<object x="0" y="0" width="24" height="6"/><object x="6" y="0" width="32" height="6" rotation="90"/>'
    tiles = '<tileoffset x="3" y="-2"/>' + shaped_tile(objects)
    cells = f"0,0,0, 0,0,0, 0,{1 | flips << 29},0"
    level = r.load_level(write("a.tmx", tmx(tiles, cells, size=(3, 3), tile_size=(24, 32))))
    with r.frame() as f:
        f.level(level)
    terrain = Terrain.from_layer(level.layer("Ground"), shapes=shapes)
    assert np.array_equal(solid_pixels(terrain, r.size), r.read()[..., 3] > 0)


def test_editors_shapes_that_miss_a_side_meet_it_and_tiles_without_any_are_square(r, write, tmp_path):
    save(solid(WHITE, 16), tmp_path / "tile.png")
    sloppy = '<object x="0.3" y="15.8"><polygon points="0,0 15.9,-15.6 15.4,0.3"/></object><object x="3" y="3"><point/></object>'
    for tiles, heights in (shaped_tile(sloppy), [16, 8, 0]), ("", [0, 0, 0]):
        terrain = Terrain.from_layer(r.load_level(write("a.tmx", tmx(tiles))).layer("Ground"), shapes="editor")
        assert surface(terrain, [0.001, 8, 15.999]) == pytest.approx(heights, abs=0.01)


def from_picture(r, mask):
    return Terrain.from_tilemap(rn.Tilemap(r.load_tileset(picture(mask), mask.shape[::-1]), [[1]]), shapes="alpha")


RAGGED = (np.minimum(X, 15 - X) + np.minimum(Y, 15 - Y)) >= 2


@pytest.mark.parametrize(
    ("mask", "left", "right", "off"),
    [
        (X + Y >= 15, 16, 0, 0.01),
        ((X + Y >= 15) & (X + Y < 19) & RAGGED, 16, 0, 0.01),  # thin, with its ends missing
        (X + Y == 15, 16, 0, 0.05),
        (X + 2 * Y >= 30, 16, 8, 0.7),
        ((X + 2 * Y >= 14) & (X + 2 * Y < 22), 8, 0, 1),
        (RAGGED & ((X % 5 != 2) | (Y % 5 != 2)), 0, 0, 0.01),  # round corners, and holes
        ((Y >= 8) | ((X == 3) & (Y == 1)), 8, 8, 0.01),  # and a speck
        (Y >= 14, 14, 14, 0.01),
    ],
)
def test_a_picture_gives_the_smooth_shape_that_it_stands_for(r, mask, left, right, off):
    xs = np.linspace(0.01, 15.99, 17)
    assert surface(from_picture(r, mask), xs) == pytest.approx(left + (right - left) * xs / 16, abs=off)


def test_a_hollow_picture_stays_hollow_and_a_clear_one_is_open(r):
    y, x = np.indices((32, 32)) + 0.5
    xs = np.linspace(2, 24, 12)
    assert surface(from_picture(r, np.hypot(x, y) > 31), xs) == pytest.approx(np.sqrt(31**2 - xs**2), abs=2.5)
    assert not from_picture(r, X < 0).overlaps((0, 0, 16, 16))


OBJECTS = """<objectgroup name="Collision" offsetx="-40" offsety="8">
    <object x="0" y="100"><polygon points="0,0 100,-50 200,0 200,150 0,150"/></object>
    <object x="200" y="100"><polyline points="0,0 70,20 140,20"/></object>
    <object x="400" y="64" width="64" height="32"><ellipse/></object>
    <object type="one_way" x="500" y="0"><polyline points="100,50 0,0"/></object>
    <object type="Ladder" x="610" y="20" width="20" height="100"/>
    <object type="coin" x="640" y="0" width="20" height="20"/>
    <object x="600" y="120" width="100" height="10"/></objectgroup>"""


def test_an_object_layers_shapes_are_terrain(r, write, tmp_path):
    save(solid(WHITE, 16), tmp_path / "tile.png")
    layer = r.load_level(write("a.tmx", tmx(more=OBJECTS))).layer("Collision")
    terrain = Terrain.from_layer(layer, passable=["coin"], ladders=["ladder"])
    xs = np.array([20, 100, 235, 300, 432, 550, 620, 650])
    assert surface(terrain, xs - 40) - 8 == pytest.approx([90, 50, 110, 120, 64, 25, 20, 120], abs=1e-3)
    assert terrain.overlaps((60, 180, 1, 1)) and not terrain.overlaps((500, 0, 40, 80))

    hero = Platformer((-30, 90), (10, 20))
    for step in range(170):
        hero.update(1 / 60, terrain, move=step > 20)
        assert hero.ground or step < 20
    assert hero.y == pytest.approx(128) and hero.x > 260
    hero.place((577, 128))
    for _ in range(100):
        hero.update(1 / 60, terrain, up=True)
    assert hero.position == pytest.approx((580, 28)) and hero.ground


def test_saving_a_level_changes_its_outlines(write, tmp_path):
    save(solid(WHITE, 16), tmp_path / "tile.png")

    def level_with(top):
        box = f'<object x="0" y="{top}" width="16" height="4"/>'
        return write("a.tmx", tmx(shaped_tile(box), more=f'<objectgroup name="Collision">{box}</objectgroup>'))

    with rn.Renderer((8, 8), reload=True) as r:
        terrains = [Terrain.from_layer(layer, shapes="editor") for layer in r.load_level(level_with(4)).layers]
        assert [surface(each, [8])[0] for each in terrains] == pytest.approx([4, 4])
        level_with(9)
        wait_for(lambda: r.render([]) or surface(terrains[0], [8])[0] > 5, "the reload")
        assert [surface(each, [8])[0] for each in terrains] == pytest.approx([9, 9])


def run(flow, seconds):
    for _ in range(round(seconds * 60)):
        flow.update(1 / 60)


@pytest.mark.parametrize("outline", [SLOPE, SLOPE[:2]], ids=["solid", "a line"])
def test_a_valley_of_slopes_holds_liquid_at_the_level_that_its_shape_gives(outline):
    cells = np.hstack([np.eye(5, dtype=np.uint32) * np.uint32(1 | rn.FLIP_X), np.eye(5, dtype=np.uint32)[::-1]])
    flow = Flow(Terrain(cells, 16, shapes={1: outline}))
    water = flow.add(None)
    for _ in range(60):
        water.pour((40, 0), (-100, 300), 1600 / 60)
        flow.update(1 / 60)
    run(flow, 5)
    assert water.area + water.lost == pytest.approx(1600, abs=4) and water.lost < 40
    heights = np.arange(0.25, 78, 0.5)
    level = heights[water.wet(np.column_stack([np.full(len(heights), 80), heights]))].min()
    assert level == pytest.approx(80 - water.area**0.5, abs=3)
    assert not water.wet([(x, x - 2) for x in range(4, 30, 2)]).any()  # none stays on the slope


def test_liquid_asleep_feels_a_square_become_a_slope():
    terrain = Terrain(np.array([[1, 0, 0, 1], [1, 1, 1, 1]]), 16, shapes={2: [(16, 16), (16, 0), (0, 16)]})
    flow = Flow(terrain)
    water = flow.add(None)
    water.fill((16, 4, 32, 12))
    run(flow, 3)
    assert flow.asleep and not water.wet([(53, 9)]).any()
    terrain.cells[0, 3] = 2
    run(flow, 2)
    assert water.wet([(51, 9)]).all() and water.lost == 0


@pytest.mark.parametrize("camera", [None, rn.Camera((70, 50), zoom=1.3, angle=25)])
def test_a_terrain_casts_the_shadow_of_its_whole_outline(make_renderer, camera):
    r = make_renderer((128, 96))
    half = [(0, 8), (16, 8), (16, 16), (0, 16)]
    cells = np.array([[0, 2, 0, 0], [2, 1, 3, 4], [1, 1, 1, 0]])
    terrain = Terrain(cells, 16, position=(40, 30), shapes={2: SLOPE, 3: half}, one_way=[4])

    def lit(shape, *position):
        with r.frame(clear="white", camera=camera) as f:
            f.occluder(shape, *position)
            f.light((15, 20), 300)
            f.light((110, 20), 100)
            f.lighting()
        return r.read().astype(int)

    outline = np.add([(0, 32), (32, 0), (32, 24), (48, 24), (48, 48), (0, 48)], (40, 30))
    assert np.abs(lit(terrain, (3, 4)) - lit(outline, (3, 4))).max() <= 3
    cells[0, 1] = 0
    assert np.abs(lit(terrain) - lit(outline)).max() > 100


def test_a_terrain_draws_what_is_solid(make_renderer):
    r = make_renderer((96, 48))
    terrain = Terrain([[2, 1, 3, 4], [0, 0, 0, 4]], 16, position=(8, 8), shapes={2: SLOPE}, one_way=[3], ladders=[4])
    r.render([terrain, Terrain([[1]], 16, position=(900, 0)), Terrain(np.zeros((0, 0), int), 4)])
    pixels = r.read()
    assert at(pixels, 11, 11)[3] == at(pixels, 48, 16)[3] == 0
    assert at(pixels, 20, 20) == at(pixels, 24, 16) == at(pixels, 30, 16) and at(pixels, 20, 20)[0] == 255
    assert at(pixels, 64, 24)[2] == 255 and at(pixels, 64, 24) == at(pixels, 64, 30)
    assert (255, 225, 79, 255) in (at(pixels, 48, 7), at(pixels, 48, 8))


SCRIPT = f"""engineMode platformer
load "{HILLS.as_posix()}"
load hero.png as hero
place hero at start
bindInput hero
"""


@pytest.mark.parametrize("source", ["editor", "alpha"])
def test_a_script_gets_slopes_and_ladders_by_one_command(r, write, tmp_path, source):
    save(solid(WHITE, 16, 20), tmp_path / "hero.png")

    def played(text, seconds, keys):
        scene = rn.Scene(r, write("a.scene", text))
        rn.simulate(scene, r, seconds=seconds, keys=keys)
        return scene["hero"]

    assert played(SCRIPT, 2, "right:0-2").position[0] < 64
    shaped = f"{SCRIPT}shapes {source}\nambient gray\nlight 100 100 200"
    assert played(shaped, 1.2, "right:0-2").position[1] == pytest.approx(144 - 10, abs=1)
    hero = played(f"{shaped}\nplace hero 392 180", 0.7, "up:0-2")
    assert hero.state == "climbing" and hero.position[1] < 140


def test_a_script_finds_ladders_and_solid_objects_on_other_layers(r, write, tmp_path):
    save(solid(WHITE, 16), tmp_path / "tile.png")
    more = '<objectgroup name="Collision"><object x="0" y="64" width="64" height="8"/></objectgroup>'
    text = "engineMode platformer\nload a.tmx\nload tile.png as hero\nplace hero 8 56\nbindInput hero\nshapes editor"
    for name, tiles in ("Ladders", ""), ("Props", '<tile id="0" type="ladder"/>'):
        write("a.tmx", tmx(tiles, "0,0,1,1", more, size=(1, 4)).replace("Ground", name))
        scene = rn.Scene(r, write("a.scene", text))
        rn.simulate(scene, r, seconds=2, keys="up:0.5-2")
        assert scene["hero"].position == pytest.approx((8, 24))
    with pytest.raises(rn.ScriptError, match="no level has 'rope'"):
        rn.Scene(r, write("a.scene", text + " ladders rope"))


@needs_corpus
@pytest.mark.parametrize("shapes", ["editor", "alpha"])
def test_a_real_tilesets_slopes_are_run_over(r, shapes):
    level = r.load_level(CORPUS / "open/tiled/bevy_ecs_tiled/assets/demo_platformer/demo.tmx")
    first = next(tile for tile in range(1, len(level.tileset)) if level.tileset.info(tile).shapes)
    up, down = first + 24, first + 32
    cells = [[0, 0, 0, up, down, 0, 0, 0], [0, 0, up, first, first, down, 0, 0], [first] * 8]
    terrain = Terrain.from_tilemap(rn.Tilemap(level.tileset, cells), shapes=shapes)
    hero = Platformer((60, 250), (60, 100))
    heights = []
    for step in range(440):
        hero.update(1 / 60, terrain, move=step > 20)
        assert hero.ground or step < 20
        heights.append(hero.y)
    assert hero.x > 900 and min(heights) == pytest.approx(0, abs=3)


@pytest.mark.parametrize(
    "ladder", ['y="40.5" width="16" height="100"/>', 'y="40"><polyline points="8,0 8,99"/></object>']
)
def test_a_ladder_that_was_placed_with_a_mouse_is_climbed_down(r, write, tmp_path, ladder):
    save(solid(WHITE, 16), tmp_path / "tile.png")
    objects = f'<object type="plank" x="0" y="40" width="200" height="8"/><object type="ladder" x="100" {ladder}'
    level = r.load_level(write("a.tmx", tmx(more=f'<objectgroup name="Things">{objects}</objectgroup>')))
    world = Terrain.from_layer(level.layer("Things"), one_way=["plank"], ladders=["ladder"])
    assert not world.overlaps((10, 42, 2, 2))
    body = Platformer((105, 39), (10, 20))
    for update in range(40):
        body.update(1 / 60, world, down=update > 10)
    assert body.climbing and body.x == pytest.approx(108, abs=0.1) and body.y > 60
    with pytest.warns(UserWarning, match="nothing has the class 'ladders'; the closest is 'ladder'"):
        Terrain.from_layer(level.layer("Things"), ladders=["ladders"])
    with pytest.raises(rn.ArgumentError, match="shapes must be"):
        Terrain.from_layer(level.layer("Things"), shapes="nonsense")


def test_a_tile_with_no_class_is_made_passable_or_one_way_by_its_number(r):
    tilemap = rn.Tilemap(r.load_tileset(solid(WHITE, 48, 16), 16), [[1, 2, 3]])
    world = Terrain.from_tilemap(tilemap, passable=[1], one_way=2)
    assert [world.overlaps((x, 4, 4, 4)) for x in (4, 20, 36)] == [False, False, True]
    assert [world.sweep(rn.Rect(x, -8, 4, 4), 1, 10) for x in (4, 20, 36)] == [10, 4, 4]
