"""What an OBJ file's materials are read as, and how the files that they name are found."""

import numpy as np
import pytest
from support import save

import renderer as rn
from renderer.formats.models import read_model
from renderer.formats.models.pictures import read_picture

SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
FACE = "f 1/1 2/2 3/3 4/4\n"
RED_AND_BLUE = [[255, 0, 0], [0, 0, 255]]


@pytest.fixture
def with_material(write):
    def read(lines):
        write("a.mtl", f"newmtl one\n{lines}\n")
        return read_model(write("a.obj", f"mtllib a.mtl\n{SQUARE}usemtl one\n{FACE}"))

    return read


@pytest.mark.parametrize(
    ("defined", "used", "encoding"),
    [
        (("#f00", "#00f"), None, "utf-8"),
        (("wood", "Wood"), None, "utf-8"),
        (("Old Oak", "Café"), ("old_oak", "Cafe\u0301"), "utf-8"),
        (("Алый", "Лист"), None, "cp1251"),
    ],
)
def test_materials_are_told_apart_whatever_their_names(write, defined, used, encoding):
    write("a.mtl", "newmtl {}\nKd 1 0 0\nnewmtl {}\nKd 0 0 1\n".format(*defined).encode(encoding))
    faces = "".join(f"usemtl {name}\n{FACE}" for name in used or defined)
    model = read_model(write("a.obj", f"mtllib a.mtl\n{SQUARE}{faces}".encode(encoding)))
    assert model.colors[:, 0].tolist() == RED_AND_BLUE and not model.warnings


@pytest.mark.parametrize(
    "libraries",
    [
        "red paint.mtl more/blue.mtl",
        '"red paint.mtl" "more/blue.mtl"',
        "RED PAINT.MTL\nmtllib .\\More\\Blue.mtl",
        "C:\\Users\\me\\My Models\\red paint.mtl\nmtllib /home/me/more/blue.mtl",
    ],
)
def test_libraries_are_found(write, libraries):
    write("red paint.mtl", "newmtl red\nKd 1 0 0\n")
    write("more/blue.mtl", "newmtl blue\nKD 0 0 1\nnewmtl red\nKd 0 1 0\n")
    model = read_model(write("a.obj", f"mtllib {libraries}\n{SQUARE}usemtl red\n{FACE}usemtl blue\n{FACE}"))
    assert model.colors[:, 0].tolist() == RED_AND_BLUE and not model.warnings


@pytest.mark.parametrize(
    ("written", "really"),
    [
        ("Map #1.png # the wall", "Map #1.png"),
        ("-bm 1 -blendu on -mm 0 1 2 bricks.png -s 1 1", "2 bricks.png"),
        (".\\Art\\\\WALL.PNG", "art/wall.png"),
        ("D:\\game\\art\\wall.png", "art/wall.png"),
        ("\\\\server\\share\\wall.png", "wall.png"),
        ("//wall.png", "Textures/wall.png"),
        ('"old wall.png"', "old_wall.png"),
    ],
)
def test_pictures_are_found(write, with_material, written, really):
    write("other/wall.png", b"")
    picture = write(really, b"")
    model = with_material(f"map_Kd {written}")
    assert model.materials[0].picture.color.samefile(picture) and not model.warnings
    assert model.files[-1].samefile(picture)


def test_a_picture_is_sought_from_its_library_first(write):
    write("t.png", b"")
    picture = write("parts/t.png", b"")
    write("parts/a.mtl", "newmtl one\nmap_Kd t.png")
    model = read_model(write("a.obj", f"mtllib parts/a.mtl\n{SQUARE}usemtl one\n{FACE}"))
    assert model.materials[0].picture.color.samefile(picture)


@pytest.mark.parametrize(
    ("head", "face", "message"),
    [
        ("mtllib gone.mtl\nusemtl one", FACE, "library 'gone.mtl', so its materials are white"),
        ("mtllib b.mtl\nusemtl two", FACE, "material 'two' is in none"),
        ("usemtl two", FACE, "material 'two' is in none"),
        ("mtllib b.mtl\nusemtl lost", FACE, "picture 'C:\\art\\gone.png', which b.mtl names"),
        ("mtllib b.mtl\nusemtl odd", FACE, "b.mtl has the opacity '0,5'"),
        ("mtllib b.mtl\nusemtl one", "f 1/1 2/2 3/9\nf 1 2 3", "2 of its faces have no texture coordinates"),
    ],
)
def test_what_is_missing_is_named_once(write, head, face, message):
    write("t.png", b"")
    write("b.mtl", "newmtl one\nmap_Kd t.png\nnewmtl lost\nmap_Kd C:\\art\\gone.png\nnewmtl odd\nd 0,5")
    model = read_model(write("a.obj", f"{SQUARE}usemtl (null)\n{FACE}{head}\n{face}"))
    [warning] = model.warnings
    assert message in warning and "a.obj" in warning and (model.colors == 255).all()


def test_a_library_that_was_renamed_with_its_model_stands_in(write):
    write("a.mtl", "newmtl red\nKd 1 0 0\n")
    model = read_model(write("a.obj", f"mtllib untitled.mtl\n{SQUARE}usemtl red\n{FACE}"))
    assert model.colors[0, 0].tolist() == [255, 0, 0] and "'untitled.mtl', so a.mtl is used" in model.warnings[0]


def test_many_faults_give_few_warnings_and_many_libraries_are_refused(write):
    assert len(read_model(write("a.obj", SQUARE + "".join(f"usemtl {n}\n{FACE}" for n in range(99)))).warnings) == 17
    with pytest.raises(rn.AssetError, match="libraries than the limit of 1,024"):
        read_model(write("a.obj", "".join(f"mtllib {n}.mtl\n" for n in range(1025)) + SQUARE + FACE))


@pytest.mark.parametrize(
    ("lines", "opacity"),
    [
        ("d 0.4", 0.4),
        ("d -halo 0.4", 0.4),
        ("Tr 0.4", 0.6),
        ("d 1\nTr 0.4", 1),
        ("Tr 1.000000", 1),
        ("d 0", 1),  # since nothing else of the model would show
        ("d 7", 1),
    ],
)
def test_opacity(with_material, lines, opacity):
    assert with_material(lines).materials[0].opacity == pytest.approx(opacity)


@pytest.mark.parametrize(("color", "tint"), [("1 0.2 0", [255, 51, 0]), ("0 0 0", [255, 255, 255])])
def test_a_colour_tints_its_picture_unless_it_is_black(write, with_material, color, tint):
    write("t.png", b"")
    assert with_material(f"Kd {color}\nmap_Kd t.png").colors[0, 0].tolist() == tint


def test_texture_coordinates_are_scaled_then_moved_and_counted_from_the_top(write, with_material):
    write("t.png", b"")
    uvs = with_material("map_Kd -o 0.25 0.5 -s 2 -3 1 t.png").uvs
    assert uvs.tolist() == [[[0.25, 0.5], [2.25, 0.5], [2.25, 3.5], [0.25, 3.5]]]


@pytest.mark.parametrize(
    ("line", "alphas"),
    [("grey.png", [0, 90]), ("clear.png", [10, 200]), ("-imfchan g clear.png", [2, 5]), ("color.png", [255])],
)
def test_an_alpha_map_gives_its_alpha_or_else_its_brightness(tmp_path, with_material, line, alphas):
    save(np.uint8([[(9, 8, 7, 255)]]), tmp_path / "color.png")
    save(np.uint8([[(0, 0, 0, 255), (90, 90, 90, 255)]]), tmp_path / "grey.png")
    save(np.uint8([[(1, 2, 3, 10), (4, 5, 6, 200)]]), tmp_path / "clear.png")
    [material] = with_material(f"d 0\nmap_Kd color.png\nmap_d {line}").materials
    assert read_picture(material.picture).tolist() == [[[9, 8, 7, alpha] for alpha in alphas]]
