"""Pictures from pygame's surfaces and from file objects, and pictures into file objects and notebooks."""

import gzip
import io
import sys
import tempfile
import threading
import zipfile

import numpy as np
import pygame
import pytest
from PIL import Image
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, load, noise, premultiplied, save, solid

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.formats import images

PICTURE = noise(7, 5)
del sys.modules["pygame"]  # a renderer makes way for pygame once that is imported, and other tests should run without


@pytest.fixture(autouse=True)
def with_pygame(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", pygame)


def encoded(pixels=PICTURE, kind="PNG"):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()


class Trickle(io.RawIOBase):
    """Like a pipe, it cannot seek, and moves a few bytes at a time."""

    def __init__(self, data=b""):
        self.data = data

    def read(self, size):
        chunk = self.data[: min(size, 9)]
        self.data = self.data[len(chunk) :]
        return chunk

    def write(self, data):
        self.data += data[:9]
        return len(data[:9])


def surface_of(depth, flags):
    surface = pygame.Surface((7, 5), flags, depth)
    if depth == 8:
        surface.set_palette(PICTURE.reshape(-1, 4)[:, :3].tolist())
    colors = noise(7, 5, opaque=False) if flags else PICTURE
    for y, x in np.ndindex(5, 7):
        surface.set_at((x, y), colors[y, x].tolist())
    surface.set_at((4, 2), WHITE)
    return surface


@pytest.mark.parametrize("alpha", [255, 100])
@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize("part", [False, True])
@pytest.mark.parametrize(
    ("depth", "flags"), [(8, 0), (15, 0), (16, 0), (24, 0), (32, 0), (16, pygame.SRCALPHA), (32, pygame.SRCALPHA)]
)
def test_a_surface_has_its_colours_key_and_alpha(r, depth, flags, part, keyed, alpha):
    surface = surface_of(depth, flags)
    if part:
        surface = surface.subsurface((2, 1, 4, 3))
    width, height = surface.get_size()
    expected = np.array([[tuple(surface.get_at((x, y))) for x in range(width)] for y in range(height)], float)
    if keyed:
        surface.set_colorkey(surface.get_at((1, 1)))
        expected[(expected == expected[1, 1]).all(axis=2)] = 0
    if alpha < 255:
        surface.set_alpha(alpha)
        expected[..., 3] *= alpha / 255
    before = surface.get_alpha(), surface.get_colorkey(), pygame.image.tobytes(surface, "RGBA")

    pixels = r.load_image(surface).read()
    assert np.abs(pixels - premultiplied(expected)).max() <= (0 if alpha == 255 and not flags and depth != 16 else 1.5)
    assert (surface.get_alpha(), surface.get_colorkey(), pygame.image.tobytes(surface, "RGBA")) == before


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "L", "LA", "keyed"])
def test_a_png_is_the_same_by_way_of_pygame(r, tmp_path, mode):
    picture = Image.fromarray(noise(7, 5, opaque=False))
    if mode == "keyed":
        picture.convert("RGB").quantize(4).save(tmp_path / "a.png", transparency=1)
    else:
        picture.convert(mode).save(tmp_path / "a.png")
    assert (r.load_image(pygame.image.load(tmp_path / "a.png")).read() == r.load_image(tmp_path / "a.png").read()).all()


def test_a_surface_with_blending_turned_off_is_opaque(r):
    surface = pygame.Surface((2, 2), pygame.SRCALPHA)
    surface.fill((255, 0, 0, 40))
    surface.set_alpha(None)
    assert at(r.load_image(surface), 0, 0) == RED


def test_a_surface_that_is_locked_empty_or_gone(r, monkeypatch):
    surface = pygame.Surface((4, 2), 0, 32)
    view = pygame.surfarray.pixels3d(surface)
    view[1:] = RED[:3]
    assert at(r.load_image(surface), 1, 1) == at(r.load_image(surface.subsurface((1, 0, 2, 2))), 0, 0) == RED
    with pytest.raises(rn.AssetError, match="the surface is empty"):
        r.load_image(pygame.Surface((0, 3)))

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screen = pygame.display.set_mode((4, 4))
    screen.fill(BLUE)
    assert at(r.load_image(screen), 3, 3) == BLUE
    pygame.display.quit()
    with pytest.raises(rn.AssetError, match="cannot read the surface"):
        r.load_image(screen)


@pytest.mark.parametrize("wrap", [io.BytesIO, Trickle, lambda data: pygame.image.load(io.BytesIO(data))])
def test_all_that_takes_a_picture_takes_these(r, wrap):
    def source():
        return wrap(encoded(np.hstack([solid(RED), solid(GREEN)])))

    image = r.load_image(solid(BLUE, 8))
    image.write(source(), (0, 4))
    assert [at(image, 0, 0), at(image, 0, 4), at(image, 7, 7)] == [BLUE, RED, GREEN]
    assert at(r.load_tileset(source(), 4, normals=source()).image(2), 0, 0) == GREEN
    assert at(r.load_sheet(source(), 4)[1], 0, 0) == GREEN
    assert r.load_grid_font(source(), 4, "ab").measure("aba") == (12, 4)
    texture = r.load_texture(source())
    texture.write(source())
    assert texture.size == (8, 4)


def test_open_files_and_archives_are_read_and_stay_open(r, write, tmp_path):
    with zipfile.ZipFile(tmp_path / "art.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("art/a.tga", encoded(kind="TGA"))
    with (
        write("a.png", encoded()).open("rb") as plain,
        zipfile.ZipFile(tmp_path / "art.zip") as archive,
        archive.open("art/a.tga") as member,
        gzip.open(write("a.png.gz", gzip.compress(encoded()))) as packed,
    ):
        for file in 2 * [plain, member, packed]:
            image = r.load_image(file)
            assert (image.read() == PICTURE).all() and image.name == file.name and not file.closed


def test_a_file_is_read_from_where_it_stands(r):
    first = encoded(solid(RED))
    file = io.BytesIO(first + encoded())
    file.seek(len(first))
    assert (r.load_image(file).read() == PICTURE).all()


def test_files_that_cannot_be_read_say_why(r, write, monkeypatch):
    path = write("a.png", encoded())
    with path.open() as text, pytest.raises(rn.ArgumentError, match='a.png is open as text; open it with "rb"'):
        r.load_image(text)
    with path.open("ab") as appending, pytest.raises(rn.AssetError, match="a.png: cannot read it: it was not opened"):
        r.load_image(appending)
    monkeypatch.setattr(images, "_MAX_STREAM_BYTES", 1 << 20)
    for file, message in [
        (appending, "has been closed"),
        (io.BytesIO(), "is empty"),
        (io.BytesIO(b"hello"), "the file object: this is not an image"),
        (io.BytesIO(encoded()[:70]), "cannot read the image"),
        (gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(encoded())[:50])), "cannot read it: Compressed file ended"),
        (io.BytesIO(bytes(2 << 20)), "larger than the limit of 1 MiB"),
    ]:
        with pytest.raises(rn.AssetError, match=message):
            r.load_image(file)
    for not_a_file in r, r.load_image(path):  # though each has a `read`
        with pytest.raises(rn.ArgumentError, match="expected a picture's path"):
            r.load_image(not_a_file)


def test_a_normal_map_reloads_after_the_pictures_file_is_closed(tmp_path):
    with rn.Renderer((8, 8), reload=True) as r:
        with io.BytesIO(encoded(solid(RED))) as file:
            image = r.load_image(file, normals=save(solid(BLUE), tmp_path / "n.png"))
        image.write(solid(WHITE))
        save(solid(GREEN), tmp_path / "n.png")
        reload_now(r)
        assert r.reload_errors == [] and at(image, 0, 0) == RED


@pytest.fixture(params=["renderer", "canvas"])
def drawn(r, request):
    """With a translucent red square on clear."""
    target = r if request.param == "renderer" else r.make_canvas(r.size)
    with target.frame() as f:
        f.rect((0, 0), 4, color=(255, 0, 0, 128))
    return target


def is_the_square(data):
    pixels = load(io.BytesIO(data))
    return (data[1:4], pixels.shape, at(pixels, 3, 3), at(pixels, 4, 4)) == (
        b"PNG",
        (48, 64, 4),
        (255, 0, 0, 128),
        CLEAR,
    )


def test_saving_to_a_file_object(r, drawn, tmp_path):
    memory = io.BytesIO()
    drawn.save(memory)
    assert is_the_square(memory.getvalue()) and r.load_image(memory).size == r.size
    drawn.save(pipe := Trickle())
    assert is_the_square(pipe.data)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        with archive.open("a.png", "w") as member:
            drawn.save(member)
        assert is_the_square(archive.read("a.png"))
    with tempfile.TemporaryFile(dir=tmp_path) as nameless:
        drawn.save(nameless)
        nameless.seek(0)
        assert is_the_square(nameless.read())
    for name, kind in ("a.JPG", "JPEG"), ("a.part", "PNG"):
        with (tmp_path / name).open("wb") as file:
            drawn.save(file)
            with Image.open(tmp_path / name) as saved:
                assert saved.format == kind and not file.closed


def test_files_that_cannot_be_written_say_why(drawn, write):
    path = write("a.png", b"old")
    with path.open("a") as text, pytest.raises(rn.ArgumentError, match='open it with "wb"'):
        drawn.save(text)
    with path.open("rb") as reading, pytest.raises(rn.AssetError, match="a.png: cannot write it: it was not opened"):
        drawn.save(reading)
    with pytest.raises(rn.AssetError, match="has been closed"):
        drawn.save(reading)
    with pytest.raises(rn.ArgumentError, match="a path or a binary file object, not 3"):
        drawn.save(3)
    assert path.read_bytes() == b"old"


def test_a_notebook_is_given_a_png(r, drawn):
    assert is_the_square(drawn._repr_png_())
    region = r.load_image(PICTURE).region((1, 2), (4, 3))
    assert (load(io.BytesIO(region._repr_png_())) == PICTURE[2:, 1:5]).all()


def test_a_notebook_is_given_text_for_what_cannot_be_read():
    with rn.Renderer((8, 6)) as r:
        released = r.load_image(PICTURE)
        released.release()
        canvas = r.make_canvas((4, 4))
        shown = [released._repr_png_()]
        with r.frame():
            shown.append(r._repr_png_())
        thread = threading.Thread(target=lambda: shown.append(canvas._repr_png_()))
        thread.start()
        thread.join()
    assert [*shown, r._repr_png_(), canvas._repr_png_()] == [None] * 5
    assert repr(r) == "<Renderer 8x6, closed>"
