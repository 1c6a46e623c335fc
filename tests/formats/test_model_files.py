import numpy as np
import pytest
from support import CORPUS, needs_corpus

import renderer as rn
from renderer.formats.models import read_model

TRIANGLE = "0 0 0 1 0 0 0 1 0"
QUAD = "0 0 2 1 0 2 1 1 2 0 1 2"
SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{TRIANGLE}\n{QUAD}\n",
        f"\ufeff\r\n{TRIANGLE} \r\n\r\n{QUAD.replace(' ', chr(9))}",
        f"# two faces\n  {TRIANGLE.replace('1', '+1.0E0')}  # one\n{QUAD}\r",
    ],
)
def test_raw_as_people_save_it(write, text):
    corners = read_model(write("a.RAW", text)).corners
    assert corners.tolist() == [
        [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0]],
        [[0, 0, 2], [1, 0, 2], [1, 1, 2], [0, 1, 2]],
    ]


@pytest.mark.parametrize("text", [f"Group\n1 0.5 0 {TRIANGLE}\n", f"1 0.5 0 {TRIANGLE} wood.png\n"])
def test_assimps_twelve_numbers_are_a_colour_and_a_triangle(write, text):
    model = read_model(write("a.raw", text))
    assert model.corners[0, :3].ravel().tolist() == [0, 0, 0, 1, 0, 0, 0, 1, 0] and model.colors.tolist() == [
        [[255, 128, 0]]
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.raw", f"Cube\n{QUAD}\n", "a.raw:2: .* Assimp's dialect"),
        ("a.raw", f"{TRIANGLE}\n1 2 3 4\n", "a.raw:2: expected 9 numbers .* not 4"),
        ("a.raw", TRIANGLE.replace("1", "1,5"), "a.raw:1: .*decimal point"),
        ("a.raw", f"{QUAD}\n{TRIANGLE.replace('1', 'nan')}", "a.raw:2: expected a number"),
        ("a.raw", bytes(range(256)), "binary"),
        ("a.raw", "", "no faces"),
        ("a.obj", SQUARE + "f 1 2 9\n", "vertex 9"),
        ("a.obj", SQUARE + "f 0 1 2\n", "a.obj:5"),
        ("a.obj", "v 1,5 0 0\n", "a.obj:1: expected three numbers"),
        ("a.obj", SQUARE + "f 1 2\n", "a.obj:5"),
        ("a.stl", "", "must end in"),
    ],
)
def test_refused_by_name(write, name, content, message):
    with pytest.raises(rn.AssetError, match=message):
        read_model(write(name, content))


def test_obj_keeps_quads_turns_z_up_and_takes_colours(write):
    write("my look.mtl", "newmtl red\nKd 1 0 0\n")
    model = read_model(
        write(
            "a.obj", f"mtllib my look.mtl\n{SQUARE}vn 0 0 1\nf 1 2 3\nusemtl red\nf -4//1 2//1 \\\n3//1 4//1 # a quad\n"
        )
    )
    assert model.corners[1].tolist() == [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]
    assert model.colors[:, 0].tolist() == [[255, 255, 255], [255, 0, 0]] and model.normals[:, 0].tolist() == [
        [0, 0, 0],
        [0, -1, 0],
    ]


def test_a_concave_polygon_has_its_area_outline_and_first_vertex(write):
    outline = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)][::-1]
    model = read_model(write("l.obj", "".join(f"v {x} {y} 0\n" for x, y in outline) + "f 1 2 3 4 5 6"))
    a, b, c, _ = model.corners.swapaxes(0, 1)
    sides = np.linalg.norm(np.roll(model.corners, -1, axis=1) - model.corners, axis=2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == 3 and sides[model.edges].sum() == 8
    assert (model.anchors == (2, 0, 0)).all()


@pytest.mark.parametrize(
    ("outline", "area", "length"),
    [
        ("00 50 55 05 00 11 14 44 41 11", 16, 32),  # a frame, with an edge to its hole and back
        ("11 14 44 41 11 00 50 55 05 00", 16, 32),
        ("00 70 73 62 61 51 52 62 73 03 00 11 12 22 21 11", 19, 28),  # two holes
        ("00 20 21 21 11 12 02", 3, 8),  # a corner twice
        ("00 10 11 21 22 12 11 01", 2, 8),  # two squares that share a corner
    ],
)
def test_an_outline_that_touches_itself_keeps_its_holes_and_its_edges(write, outline, area, length):
    points = outline.split()
    face = "f " + " ".join(str(number + 1) for number in range(len(points))) + "\n"
    model = read_model(write("a.obj", "".join(f"v {x} {y} 0\n" for x, y in points) + face * 2))
    a, b, c, _ = model.corners.swapaxes(0, 1)
    sides = np.linalg.norm(np.roll(model.corners, -1, axis=1) - model.corners, axis=2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == 2 * area
    assert sides[model.edges].sum() == 2 * length


@pytest.mark.parametrize("face", ["1 3 2 4 4", "1 2 1 2 1", "1 1 1 1 1"])
def test_an_outline_that_crosses_itself_or_holds_nothing_is_a_fan(write, face):
    assert len(read_model(write("a.obj", f"{SQUARE}f {face}")).corners) == 3


def test_a_colour_halfway_between_two_levels_takes_the_higher(write):
    write("a.mtl", "newmtl a\nKd 0.3 0.5 0.7\n")
    model = read_model(write("a.obj", f"mtllib a.mtl\nusemtl a\n{SQUARE}f 1 2 3"))
    assert model.colors[0, 0].tolist() == [77, 128, 179]


def test_a_polygon_may_repeat_a_vertex(write):
    a, b, c, _ = read_model(write("a.obj", SQUARE + "f 1 2" + " 3" * 9)).corners.swapaxes(0, 1)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() == 1


@needs_corpus
def test_every_real_raw_file_opens():
    paths = sorted(CORPUS.rglob("*.raw"))
    counts = [sum(len(line.split()) >= 9 for line in path.read_text().splitlines()) for path in paths]
    assert paths and [len(read_model(path).corners) for path in paths] == counts


@pytest.mark.parametrize("stem", ["Material ", "Material #", "Material#"])
def test_materials_whose_names_differ_after_a_space_stay_apart(write, stem):
    write("a.mtl", f"newmtl {stem}1 #red\nKd 1 0 0\nnewmtl {stem}2\nKd 0 0 1\n")
    faces = f"usemtl {stem}1\nf 1 2 3\nusemtl {stem}2 # blue\nf 1 3 4\n"
    model = read_model(write("a.obj", f"mtllib a.mtl\n{SQUARE}{faces}"))
    assert model.colors[:, 0].tolist() == [[255, 0, 0], [0, 0, 255]]
