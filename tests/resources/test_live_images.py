"""Images that are written to, and canvases that keep what they hold."""

import numpy as np
import pytest
from PIL import Image
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, covered, load, noise, premultiplied, solid

import renderer as rn


def drawn(r, image):
    with r.frame() as f:
        f.sprite(image, (0, 0))
    return r.read()[: image.height, : image.width]


@pytest.mark.parametrize("width", [20, 2100], ids=["in the atlas", "in its own texture"])
def test_a_write_changes_that_part_and_no_other(r, width):
    before = r.load_image(noise(8, seed=1))
    pixels = noise(width, 12)
    image = r.load_image(pixels)
    after = r.load_image(noise(8, seed=2))
    image.region((4, 2), (10, 10)).write(noise(5, 3, seed=3), position=(1, 2))
    pixels[4:7, 5:10] = noise(5, 3, seed=3)
    assert np.array_equal(image.read(), pixels) and np.array_equal(drawn(r, image)[:, :20], pixels[:, :20])
    assert np.array_equal(before.read(), noise(8, seed=1)) and np.array_equal(after.read(), noise(8, seed=2))


def test_write_takes_straight_alpha_unless_told(r):
    pixels = noise(8, opaque=False)
    image = r.load_image(solid(RED, 8))
    image.write(pixels)
    stored = image.read()
    assert np.abs(stored - premultiplied(pixels)).max() <= 0.5
    image.write(stored, premultiplied=True)
    assert np.array_equal(image.read(), stored)


@pytest.mark.parametrize(
    "source",
    [noise(8)[..., :3], noise(8)[..., 0], noise(8)[..., :2], noise(16)[::2, ::-2], Image.fromarray(noise(8)[..., 0])],
    ids=["RGB", "grey", "grey and alpha", "strided", "Pillow"],
)
def test_load_image_and_write_take_the_same_sources(r, source):
    expected = premultiplied(np.array(Image.fromarray(np.array(source)).convert("RGBA")))
    written = r.load_image(solid(RED, 8))
    written.write(source)
    assert np.abs(r.load_image(source).read() - expected).max() <= 0.5 >= np.abs(written.read() - expected).max()


def test_a_write_shows_in_the_whole_of_an_open_frame(r):
    image = r.load_image(solid(RED))
    with r.frame() as f:
        f.sprite(image, (0, 0))
        image.write(solid(GREEN))
        assert (image.read() == GREEN).all()
        f.sprite(image, (10, 0))
    assert at(r, 1, 1) == at(r, 11, 1) == GREEN


def test_a_written_tile_changes_its_own_tileset_only(r):
    written, untouched = (r.load_tileset(solid(RED, 8), 4) for _ in range(2))
    maps = [rn.Tilemap(tileset, [[1, 2]]) for tileset in (written, untouched)]
    other_tile = written.image(2)
    for color in RED, GREEN:
        with r.frame() as f:
            f.tilemap(maps[0])
            f.tilemap(maps[1], (0, 10))
            f.sprite(other_tile, (0, 20))
            if color == GREEN:
                written.image(1).write(solid(GREEN))
        assert [at(r, *pixel) for pixel in ((1, 1), (5, 1), (1, 11), (1, 21))] == [color, RED, RED, RED]
    untouched.release()
    r.load_image(solid(BLUE, 8))
    assert (other_tile.read() == RED).all()


def test_read_goes_past_the_piece_that_it_is_copied_in(r):
    pixels = noise(700, 530)
    assert np.array_equal(r.load_image(pixels).read(), pixels)


@pytest.mark.parametrize(
    ("pixels", "position", "message"),
    [
        (solid(GREEN, 5), (0, 0), "5x5 at the position .0, 0. is not whole pixels inside"),
        (solid(GREEN, 2), (3, 0), "is not whole pixels inside"),
        (solid(GREEN, 2), (-1, 0), "is not whole pixels inside"),
        (solid(GREEN, 2), (0.5, 0), "is not whole pixels inside"),
        (solid(GREEN, 2), (float("nan"), 0), "position"),
        (np.full((4, 4, 4), np.nan), (0, 0), "uint8"),
        (np.zeros((4, 4, 5), np.uint8), (0, 0), r"\(4, 4, 5\)"),
    ],
)
def test_a_bad_write_is_refused_and_the_image_stays(r, pixels, position, message):
    image = r.load_image(solid(RED))
    with pytest.raises(rn.ArgumentError, match=message):
        image.write(pixels, position)
    assert (image.read() == RED).all()


@pytest.mark.parametrize("glide", [False, True])
def test_a_canvas_keeps_its_frames_and_its_writes(r, glide):
    canvas = r.make_canvas((16, 8), glide=glide)
    with canvas.frame(keep=True) as c:
        c.rect((0, 0), 4, color=RED)
    canvas.write(solid(GREEN), (4, 0))
    with canvas.frame(keep=True) as c:
        c.rect((8, 0), 4, color=BLUE)
    assert [at(canvas, x, 1) for x in (1, 5, 9, 13)] == [RED, GREEN, BLUE, CLEAR]
    with pytest.raises(ZeroDivisionError), canvas.frame(keep=True) as c:
        c.rect((0, 0), 16)
        raise ZeroDivisionError
    canvas.render([], keep=True)
    assert [at(canvas, x, 1) for x in (1, 5, 9, 13)] == [RED, GREEN, BLUE, CLEAR]
    with pytest.raises(rn.ArgumentError, match="keep or clear"):
        canvas.render([], keep=True, clear=RED)
    canvas.render([])
    assert not canvas.read().any()


def test_keeping_loses_nothing_however_often(r):
    canvas = r.make_canvas((16, 16))
    canvas.write(noise(16, opaque=False))
    before = canvas.read()
    for _ in range(20):
        canvas.render([], keep=True)
    assert np.array_equal(canvas.read(), before)


ERASERS = {
    "sprite": lambda r, f, color: f.sprite(r.load_image(solid(color, 8)), (8, 8), blend="erase"),
    "bulk": lambda r, f, color: f.sprites(r.load_image(solid(WHITE, 8)), [(8, 8)], tint=color, blend="erase"),
    "circle": lambda r, f, color: f.circle((12, 12), 4, color=color, blend="erase"),
    "polygon": lambda r, f, color: f.polygon([(8, 8), (20, 8), (8, 20)], color=color, blend="erase"),
    "ribbon": lambda r, f, color: f.ribbon([(8, 12), (16, 12)], width=8, tint=color, blend="erase"),
    "material": lambda r, f, color: f.sprite(
        r.load_image(solid(color, 8)), (8, 8), blend="erase", material=r.load_material("flash")
    ),
    "tilemap": lambda r, f, color: f.tilemap(
        rn.Tilemap(r.load_tileset(solid(color, 8), 8), [[1]]), (8, 8), blend="erase"
    ),
}


@pytest.mark.parametrize("eraser", ERASERS)
@pytest.mark.parametrize("alpha", [255, 102])
def test_erasing_takes_away_by_alpha_whatever_the_colour(r, eraser, alpha):
    canvas = r.make_canvas((32, 32))
    with canvas.frame(clear=(200, 100, 0)) as c:
        ERASERS[eraser](r, c, (0, 0, 255, alpha))
        c.rect((24, 24), 4, color=GREEN, depth=1)
    assert at(canvas, 11, 11) == pytest.approx(np.array([200, 100, 0, 255]) * (1 - alpha / 255), abs=1)
    assert (at(canvas, 2, 2), at(canvas, 25, 25)) == ((200, 100, 0, 255), GREEN)


def test_erasing_among_lit_depths_takes_the_backdrop_too(r):
    with r.frame(clear=BLUE) as f:
        f.rect((0, 0), (32, 48), depth=1)
        f.rect((0, 0), (64, 10), color=(255, 255, 255, 102), depth=2, blend="erase")
        f.lighting((102, 102, 102), depth=3, above=0)
    assert (at(r, 5, 20), at(r, 50, 20)) == ((102, 102, 102, 255), BLUE)
    assert at(r, 5, 5) == pytest.approx((102, 102, 102, 153), abs=2)
    assert at(r, 50, 5) == pytest.approx((0, 0, 255, 153), abs=1)


def test_a_canvas_is_saved_with_straight_alpha(r, tmp_path):
    canvas = r.make_canvas((6, 4), glide=True)
    canvas.render([], clear=(200, 100, 0, 128))
    canvas.save(tmp_path / "a.png")
    assert np.abs(load(tmp_path / "a.png").astype(int) - solid((200, 100, 0, 128), 6, 4)).max() <= 1


def test_a_resized_canvas_is_clear_and_its_regions_are_gone(r):
    canvas = r.make_canvas((8, 8))
    canvas.render([], clear=RED)
    region = canvas.region((0, 0), (4, 4))
    with pytest.raises(rn.ArgumentError, match="size"):
        canvas.resize((0, 5))
    canvas.resize((8, 8))
    assert (region.read() == RED).all()

    canvas.resize((30, 20))
    assert canvas.size == (30, 20) and not canvas.read().any()
    with pytest.raises(rn.ArgumentError, match="released"):
        region.read()
    canvas.render([], clear=GREEN)
    with r.frame() as f:
        f.canvas(canvas, (1, 2))
        with pytest.raises(rn.ArgumentError, match="resize a canvas"):
            canvas.resize((9, 9))
    assert covered(r.read()) == (1, 2, 30, 20)
    canvas.release()
