"""Real maps against Tiled's own pictures of them."""

import csv
import json

import numpy as np
import pytest
from PIL import Image
from support import CORPUS, load, needs_corpus, paint, premultiplied, share_off

import renderer as rn
from renderer.app.cli.command import main

pytestmark = needs_corpus
OWN = CORPUS / "own"


def cases():
    """Each map of the corpus, with the picture that it should give."""
    if not CORPUS.is_dir():
        return []
    rows = csv.DictReader((CORPUS / "maps.tsv").read_text().splitlines(), delimiter="\t")
    real = [pytest.param(CORPUS / row["map"], CORPUS / row["reference"], id=row["reference"][10:-4]) for row in rows]
    folders = [folder for folder in sorted(OWN.glob("*/")) if folder.is_dir() and folder.name != "tint_translucent"]
    return real + [pytest.param(min(f.glob("*.tmx")), f / "expected.png", id=f.name) for f in folders]


def view(r, level, center, zoom=1, time=0):
    with r.frame(camera=rn.Camera(center, zoom), time=time) as f:
        f.level(level)
    return r.read()


@pytest.mark.parametrize(("level", "reference"), cases())
def test_the_export_matches_tiled(level, reference, tmp_path):
    assert main(["run", str(level), "-o", str(tmp_path / "out.png")]) == 0
    assert share_off(load(tmp_path / "out.png"), load(reference)) <= 0.0001


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("zoom", [0.37, 0.9, 1, 1.5, 3.3, 17])
def test_no_seams_and_no_fringes(make_renderer, smooth, zoom):
    r = make_renderer((14, 14))
    for name, center, color in [
        ("seams_tight", (47.3, 31.6), (0, 160, 0, 255)),
        ("seams_spacing", (40.5, 32.01), (0, 160, 0, 255)),
        ("alpha_fringe", (20.3, 20.1), (255, 255, 255, 255)),
        ("alpha_fringe", (72.5, 24), (255, 255, 255, 255)),
    ]:
        pixels = view(r, r.load_level(OWN / name / "map.tmx", smooth=smooth), center, zoom)
        assert np.abs(pixels.astype(int) - color).max() <= 1, name


def test_panning_over_big_tiles(make_renderer):
    r = make_renderer((16, 16))
    whole = load(OWN / "big_tiles_culling/expected.png")
    level = r.load_level(OWN / "big_tiles_culling/map.tmx")
    for y in range(0, len(whole) - 16, 13):
        for x in range(0, whole.shape[1] - 16, 11):
            assert share_off(view(r, level, (x + 8, y + 8)), whole[y : y + 16, x : x + 16]) == 0


@pytest.mark.parametrize("milliseconds", [150, 350, 450])
def test_animation(make_renderer, milliseconds):
    r = make_renderer((24, 8))
    pixels = view(r, r.load_level(OWN / "animation/map.tmx"), (12, 4), time=milliseconds / 1000)
    assert share_off(pixels, load(OWN / f"animation/expected_{milliseconds}ms.png")) == 0


def test_the_far_corner_of_a_huge_map(make_renderer):
    r = make_renderer((256, 256))
    pixels = view(r, r.load_level(OWN / "huge_map/map.tmx"), (15872, 15872))
    assert share_off(pixels, load(OWN / "huge_map/expected.png")) == 0


def test_parallax_shifts_each_layer_and_the_sky_never_ends(make_renderer):
    r = make_renderer((32, 64))
    level = r.load_level(OWN / "parallax_repeat/map.tmx")
    whole = load(OWN / "parallax_repeat/expected.png")
    for x in 48, 96:
        pixels = view(r, level, (x, 32))
        for rows, speed, period in (slice(3, 19), 0.25, 24), (slice(40, 48), 0.5, 24), (slice(56, 64), 1, 8):
            left = int(x * speed - 16) % period
            assert share_off(pixels[rows], whole[rows, left : left + 32]) == 0


def test_a_tint_is_a_plain_multiply_unlike_tileds_on_translucent_texels(make_renderer):
    folder = OWN / "tint_translucent"
    r = make_renderer(load(folder / "expected.png").shape[1::-1])
    level = r.load_level(folder / "map.tmx")
    tinted = view(r, level, level.bounds.center)
    tint = level.layers[0].tint
    level.layers[0].tint = "white"
    assert share_off(tinted, view(r, level, level.bounds.center) * np.divide(tint, 255)) == 0


LDTK = CORPUS / "open/ldtk"
SHEETS = CORPUS / "open/sheets"


def test_ldtk_matches_its_own_export(make_renderer):
    r = make_renderer((360, 360))
    exported = LDTK / "flame_ldtk/world-simplified/simplified/Level_0"
    level = r.load_level(LDTK / "flame_ldtk/world-simplified.ldtk")
    for name, clear in ("Tiles.png", None), ("_composite.png", level.background):
        with r.frame(clear=clear) as f:
            f.level(level, layers=["Tiles"])
        assert share_off(r.read(), load(exported / name), levels=0) == 0
    assert np.array_equal(level.layer("Collisions").solid, load(exported / "Collisions-int.png")[..., 3] > 0)


@pytest.mark.parametrize("path", sorted(LDTK.glob("[bl]*/*.ldtk")), ids=lambda path: path.stem)
def test_ldtk_worlds_equal_their_tiles_pasted_in_order(r, path):
    for level, source in zip(r.load_levels(path), json.loads(path.read_text())["levels"], strict=True):
        r.resize(level.bounds.size)
        for layer in (each for each in source["layerInstances"] if each["__tilesetRelPath"]):
            sheet = load(path.parent / layer["__tilesetRelPath"])
            side = layer["__gridSize"]
            canvas = np.zeros((source["pxHei"] + 200, source["pxWid"] + 200, 4))
            for tile in layer["autoLayerTiles"] + layer["gridTiles"]:
                u, v = tile["src"]
                x, y = np.add(tile["px"], (layer["__pxTotalOffsetX"] + 100, layer["__pxTotalOffsetY"] + 100))
                tint = 255, 255, 255, tile["a"] * layer["__opacity"] * 255
                paint(
                    canvas[y : y + side, x : x + side],
                    sheet[v : v + side, u : u + side],
                    (0, 0),
                    flip_x=tile["f"] & 1,
                    flip_y=tile["f"] & 2,
                    tint=tint,
                )
            with r.frame() as f:
                f.level(level, layers=[layer["__identifier"]])
            assert np.abs(premultiplied(r.read()) - canvas[100:-100, 100:-100] * 255).max() <= 3


@pytest.mark.parametrize("path", sorted(SHEETS.glob("*/*.json")), ids=lambda path: path.stem)
def test_sheets_equal_frames_cut_out_with_pillow(r, path):
    document = json.loads(path.read_text())
    entries = document["frames"] if isinstance(document["frames"], list) else document["frames"].values()
    picture = Image.fromarray(load(path.parent / document["meta"]["image"]))
    for image, entry in zip(r.load_sheet(path), entries, strict=True):
        x, y, w, h = (entry["frame"][key] for key in "xywh")
        piece = (
            picture.crop((x, y, x + h, y + w)).rotate(90, expand=True)
            if entry["rotated"]
            else picture.crop((x, y, x + w, y + h))
        )
        whole = Image.new("RGBA", (entry["sourceSize"]["w"], entry["sourceSize"]["h"]))
        whole.paste(piece, (entry["spriteSourceSize"]["x"], entry["spriteSourceSize"]["y"]))
        r.resize(image.size)
        with r.frame() as f:
            f.sprite(image, (0, 0))
        assert share_off(r.read(), np.asarray(whole), levels=2) == 0
