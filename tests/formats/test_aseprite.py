"""Aseprite's own documents."""

import io
import json

import aseprite_support as ase
import numpy as np
import pytest
from PIL import Image
from support import BLUE, CLEAR, CORPUS, GREEN, RED, WHITE, at, load, needs_corpus, noise, solid

import renderer as rn
from renderer.formats.aseprite import flatten, flattening, parse_document, parsing
from renderer.formats.images import read_pixels

REAL = CORPUS / "open/aseprite-documents"
GREY = (128, 128, 128, 255)


def frames(data):
    document = parse_document(data, "a.aseprite")
    return list(flatten(document, document.frames))


def dot(*chunks, **options):
    """The colour of a document of one pixel."""
    return at(frames(ase.document((1, 1), chunks, **options))[0], 0, 0)


def paint(index, color, **options):
    return ase.cel(index, [[color]], **options)


def luminosity(color):
    return color @ (0.3, 0.59, 0.11)


def with_luminosity(color, wanted):
    color = color + wanted - luminosity(color)
    if color.min() < 0:
        color = wanted + (color - wanted) * wanted / (wanted - color.min())
    if color.max() > 1:
        color = wanted + (color - wanted) * (1 - wanted) / (color.max() - wanted)
    return color


def with_saturation(color, other):
    return (color - color.min()) / np.ptp(color) * np.ptp(other) if np.ptp(color) else color * 0


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    d = np.where(b <= 0.25, 16 * b**3 - 12 * b**2 + 4 * b, b**0.5)
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


# From the W3C's "Compositing and Blending", for one backdrop colour and one source colour.
FORMULAS = {
    "normal": lambda b, s: s,
    "multiply": lambda b, s: b * s,
    "screen": lambda b, s: 1 - (1 - b) * (1 - s),
    "overlay": lambda b, s: hard_light(s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "dodge": lambda b, s: b / (1 - s + 1e-9),
    "burn": lambda b, s: 1 - (1 - b) / (s + 1e-9),
    "hard_light": hard_light,
    "soft_light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: with_luminosity(with_saturation(s, b), luminosity(b)),
    "saturation": lambda b, s: with_luminosity(with_saturation(b, s), luminosity(b)),
    "color": lambda b, s: with_luminosity(s, luminosity(b)),
    "luminosity": lambda b, s: with_luminosity(b, luminosity(s)),
    "addition": lambda b, s: b + s,
    "subtract": lambda b, s: b - s,
    "divide": lambda b, s: b / (s + 1e-9),
}


@pytest.mark.parametrize("mode", ase.MODES)
def test_blend_modes_follow_their_formulas(mode):
    under, over = noise(16, seed=1).copy(), noise(16, seed=2).copy()
    under[0, :9, :3] = np.repeat([0, 128, 255], 3)[:, None]
    over[0, :9, :3] = np.tile([0, 128, 255], 3)[:, None]
    chunks = [ase.layer(), ase.layer(mode=mode), ase.cel(0, under), ase.cel(1, over)]
    pairs = zip(under[..., :3].reshape(-1, 3) / 255, over[..., :3].reshape(-1, 3) / 255, strict=True)
    expected = np.clip([FORMULAS[mode](b, s) for b, s in pairs], 0, 1).reshape(16, 16, 3) * 255
    (got,) = frames(ase.document((16, 16), chunks))
    assert np.abs(got[..., :3] - expected).max() <= 1.01 and got[..., 3].min() == 255
    assert dot(ase.layer(mode=mode), paint(0, (10, 20, 30, 40))) == (10, 20, 30, 40)  # over nothing, it is normal


def test_translucent_layers_agree_with_pillow():
    under, over = noise(200, seed=1, opaque=False), noise(200, seed=2, opaque=False)  # more than is blended at once
    (got,) = frames(ase.document((200, 200), [ase.layer(), ase.layer(), ase.cel(0, under), ase.cel(1, over)]))
    expected = np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)), int)
    assert np.abs(got - expected)[expected[..., 3] > 100].max() <= 2


def test_opacity_of_layers_and_cels():
    assert dot(ase.layer(opacity=128), paint(0, RED, opacity=128)) == (255, 0, 0, 64)
    assert dot(ase.layer(opacity=0), paint(0, RED), flags=0) == RED  # early versions left that field at 0
    assert dot(ase.layer(flags=9, opacity=0), paint(0, RED)) == RED  # a background has none


@pytest.mark.parametrize(
    "layers",
    [
        [ase.layer(flags=0)],
        [ase.layer(flags=65)],
        [ase.layer(group=True, flags=0), ase.layer(group=True, level=1), ase.layer(level=2)],
    ],
    ids=["hidden", "reference", "in a hidden group"],
)
def test_layers_that_do_not_show(layers):
    assert dot(ase.layer(), *layers, paint(0, RED), paint(len(layers), BLUE)) == RED
    assert dot(*layers, ase.layer(), paint(len(layers), GREEN)) == GREEN


def test_a_group_is_one_picture_only_if_the_document_says_so():
    group = [ase.layer(), ase.layer(group=True, opacity=128), ase.layer(level=1), ase.layer(level=1)]
    chunks = *group, paint(0, RED), paint(2, GREEN), paint(3, BLUE)
    assert (dot(*chunks), dot(*chunks, flags=3)) == (BLUE, (127, 0, 128, 255))
    inner = ase.layer(), ase.layer(group=True), ase.layer(level=1, mode="multiply"), paint(0, RED), paint(2, GREY)
    assert (dot(*inner), dot(*inner, flags=3)) == ((128, 0, 0, 255), GREY)
    nested = ase.layer(group=True, mode="multiply"), ase.layer(group=True, level=1), ase.layer(level=2)
    assert dot(ase.layer(), *nested, paint(0, RED), paint(3, GREY), flags=3) == (128, 0, 0, 255)


@pytest.mark.parametrize(("low", "high", "top"), [(0, 0, BLUE), (1, 0, BLUE), (2, 0, RED), (0, -2, RED), (3, 1, RED)])
def test_a_z_index_moves_a_cel_past_layers_even_hidden_ones(low, high, top):
    layers = ase.layer(), ase.layer(flags=0), ase.layer()
    assert dot(*layers, paint(2, BLUE, z=high), paint(0, RED, z=low)) == top
    assert dot(ase.layer(flags=9), *layers[1:], paint(0, RED, z=low), paint(2, BLUE, z=high)) == BLUE  # a background


def test_cels_are_placed_cut_at_the_edges_and_linked():
    art = noise(5, 4)
    first = [ase.layer(), ase.cel(0, art, position=(-1, 1), raw=True)]
    outside = [ase.cel(0, art, position=(-9, 0))], [ase.cel(0, art, position=(0, 9))]
    got = frames(ase.document((3, 3), first, [], [ase.link(0, 0, position=(-1, 1))], *outside, [ase.link(0, 1)]))
    assert np.array_equal(got[0][1:], art[:2, 1:4]) and not got[0][0].any()
    assert np.array_equal(got[2], got[0]) and not any(got[number].any() for number in (1, 3, 4, 5))


def test_grey_and_indexed_colours():
    assert dot(ase.layer(), paint(0, (90, 200)), depth=16) == (90, 90, 90, 200)
    colors = ase.palette([RED, GREEN, (0, 0, 255, 9)])
    row = ase.cel(0, [[0, 1, 2]])
    first, second = frames(
        ase.document((3, 1), [colors, ase.layer(), row], [ase.palette([WHITE]), ase.link(0, 0)], depth=8, clear_index=1)
    )
    assert [at(first, x, 0) for x in range(3)] == [RED, CLEAR, (0, 0, 255, 9)] and at(second, 0, 0) == WHITE
    assert dot(colors, ase.layer(flags=9), paint(0, 1), depth=8, clear_index=1) == GREEN
    assert dot(ase.old_palette([(0, 0, 0), (9, 8, 7)]), ase.layer(), paint(0, 1), depth=8) == (9, 8, 7, 255)
    assert dot(ase.old_palette([(0, 0, 0), (63, 0, 0)], kind=0x11), ase.layer(), paint(0, 1), depth=8) == RED
    assert dot(colors, ase.old_palette([(9, 9, 9)] * 3), ase.layer(), paint(0, 1), depth=8) == GREEN


def test_tilemaps_with_flips_and_an_offset():
    tile = noise(4)
    picture = Image.fromarray(tile)
    flips = {
        0: None,
        ase.FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
        ase.FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
        ase.FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
        ase.FLIP_DIAGONAL | ase.FLIP_X: Image.Transpose.ROTATE_270,
        ase.FLIP_DIAGONAL | ase.FLIP_Y: Image.Transpose.ROTATE_90,
    }
    cells = [[1] * 9, [1, *(1 | bits for bits in flips), 0, 77]]
    chunks = ase.tileset(3, [solid(RED), tile]), ase.layer(tileset=3), ase.tilemap(0, cells, position=(-5, -4))
    (got,) = frames(ase.document((30, 4), chunks))
    expected = np.hstack([*(picture if way is None else picture.transpose(way) for way in flips.values()), tile * 0])
    assert np.array_equal(got[:, :27], expected[:, 1:]) and not got[:, 27:].any()


def test_tilemaps_that_are_indexed_or_from_a_beta():
    chunks = ase.palette([RED, GREEN]), ase.tileset(0, [[[0, 0]], [[1, 0]]], flags=2), ase.layer(tileset=0)
    (got,) = frames(ase.document((6, 1), [*chunks, ase.tilemap(0, [[0, 2**32 - 1, 1]])], depth=8, clear_index=1))
    assert [at(got, x, 0) for x in range(6)] == [RED, RED, CLEAR, CLEAR, CLEAR, RED]


def test_a_sheet_has_durations_tags_and_slices(r, write):
    more = [
        ase.tags(("walk", 0, 2, 2, 0), ("walk", 1, 9, 1, 2), ("gone", 7, 8, 0, 0)),
        ase.chunk(0x2020, bytes(4)),
        ase.slice_chunk("feet", [(1, 1, 0, 2, 4, 1, 4), (2, 0, 0, 0, 0, 0, 0)], pivot=True),
        ase.slice_chunk("café", [(0, 0, 0, 4, 4, 1, 2, 2, 1)], center=True),
    ]
    data = ase.still(solid(RED), solid(GREEN), solid(BLUE), milliseconds=[100, 200, 0], more=more)
    sheet = r.load_sheet(write("a.ase", data))
    assert [at(frame.read(), 0, 0) for frame in sheet] == [RED, GREEN, BLUE] and sheet.tags == ["walk", "walk 2"]
    assert sheet.animation("walk").index([0.05, 0.25, 0.35, 0.45, 0.6]).tolist() == [0, 1, 2, 1, 0]
    back = sheet.animation("walk 2")
    assert back.duration == pytest.approx(0.54) and (back.at(0), back.at(9)) == (sheet[2], sheet[1])
    assert sheet.pivots == {"1": (0.5, 1)} and sheet.borders == {"café": (1, 2, 1, 1)}
    assert sheet.slices["feet"] == [(1, (1, 0, 2, 4)), (2, (0, 0, 0, 0))]


def test_wherever_a_picture_is_taken(r, write):
    art = np.hstack([solid(RED), solid(GREEN)])
    path = write("art.aseprite", ase.still(art, art[:, ::-1]))
    normals = write("art_n.aseprite", ase.still(noise(8, 4), noise(8, 4, seed=1)))
    assert np.array_equal(r.load_image(path).read(), art) and r.load_texture(path).size == (8, 4)
    assert np.array_equal(r.load_image(io.BytesIO(path.read_bytes())).read(), art)
    assert at(r.load_tileset(path, 4).image(2).read(), 0, 0) == at(r.load_sheet(path, 4)[1].read(), 0, 0) == GREEN
    assert np.array_equal(r.load_image(path, normals=True)._read_normals(), read_pixels(normals))
    assert np.array_equal(r.load_sheet(path, normals=True)[1]._read_normals(), noise(8, 4, seed=1))

    tileset = {"firstgid": 1, "image": "art.aseprite", "tilewidth": 4, "tileheight": 4}
    layers = [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}]
    layers += [{"type": "imagelayer", "image": "art.aseprite", "offsety": 4}]
    level = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "tilesets": [tileset], "layers": layers}
    with r.frame() as f:
        f.level(r.load_level(write("a.tmj", json.dumps(level))))
    assert (at(r, 0, 0), at(r, 0, 4)) == (GREEN, RED)


def test_an_ldtk_tileset(r, write):
    write("art.aseprite", ase.still(np.hstack([solid(RED), solid(GREEN)])))
    tiles = {"__identifier": "a", "__type": "Tiles", "__gridSize": 4, "__cWid": 1, "__cHei": 1, "__tilesetDefUid": 1}
    tiles["gridTiles"] = [{"px": [0, 0], "src": [4, 0]}]
    project = {
        "defs": {"tilesets": [{"uid": 1, "relPath": "art.aseprite", "tileGridSize": 4, "pxWid": 8, "pxHei": 4}]},
        "levels": [{"identifier": "L", "pxWid": 4, "pxHei": 4, "layerInstances": [tiles]}],
    }
    with r.frame() as f:
        f.level(r.load_level(write("a.ldtk", json.dumps(project))))
    assert at(r, 0, 0) == GREEN


def test_a_picture_that_happens_to_have_the_magic_number_is_no_document():
    jpeg = io.BytesIO()
    Image.new("RGB", (2, 2)).save(jpeg, "JPEG")
    data = b"\xff\xd8\xff\xfe\xe0\xa5" + b"x" * (0xE0A5 - 2) + jpeg.getvalue()[2:]  # a comment of just that length
    assert read_pixels(io.BytesIO(data)).shape == (2, 2, 4)


ONE = ase.still(solid(RED))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ONE[:-1], "the document is damaged or cut short"),
        (ONE[:-12] + bytes(12), "the layer 'art': its compressed pixels are damaged|cut short"),
        (ase.document((20000, 1), []), "it is too large at 20000x1"),
        (ase.document((1, 1)), "the document has no frames"),
        (ase.document((8192, 8192), [], [], []), "a sheet may have"),
        (ase.document((1, 1), [paint(0, RED)]), "frame 0 has a cel in layer 0"),
        (ase.document((1, 1), [ase.layer(), ase.link(0, 0)]), "frame 0 of the layer 'art' is linked to frame 0"),
        (ase.document((1, 1), [ase.layer(mode=19)]), "the layer 'art' has the unknown blend mode 19.*newer Aseprite"),
        (ase.document((1, 1), [ase.layer(level=65)]), "the layer 'art' is in more groups than the limit"),
        (
            ase.document((1, 1), [ase.tileset(0, [solid(RED)], flags=5), ase.layer(tileset=0), ase.tilemap(0, [[0]])]),
            "the tileset of the layer 'art' is not in this file",
        ),
    ],
    ids=range(10),
)
def test_bad_documents(r, write, data, message):
    with pytest.raises(rn.AssetError, match=f"a.aseprite: ({message})"):
        r.load_sheet(write("a.aseprite", data))


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (parsing, "MAX_ENTRIES", "more cels, layers"),
        (parsing, "MAX_PIXELS", "its tilesets have more pixels"),
        (flattening, "MAX_LAYER_PIXELS", "its visible layers have more"),
    ],
)
def test_limits(monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(rn.AssetError, match=message):
        frames(ase.still(solid(RED), more=[ase.tileset(0, [solid(RED)])]))


@needs_corpus
@pytest.mark.parametrize("path", sorted(REAL.glob("*.png")), ids=lambda path: path.stem)
def test_real_documents_equal_what_aseprite_exported(path):
    is_numbered = path.stem[-2] == "0"
    got = frames((REAL / f"{path.stem[:-3] if is_numbered else path.stem}.aseprite").read_bytes())
    expected = load(path).astype(int)
    picture = got[int(path.stem[-2:]) - 1] if is_numbered else got[0]
    if path.stem == "layers_and_tags":
        picture = np.hstack(got)
    errors = np.abs(picture - expected).max(axis=2) * (expected[..., 3] + picture[..., 3] > 0)
    if path.stem == "blend_hue":  # the Aseprite that exported it erred where two channels are equal, and was mended
        document = parse_document(path.with_suffix(".aseprite").read_bytes(), "")
        *_, top = document.frames[0].cels.values()
        channels = np.sort(top.stored.unpack()[..., None].view(np.uint8)[..., :3])
        errors = errors[np.diff(channels).all(axis=2)] // 2
    assert not errors.any()
