import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from support import at, noise, save

import renderer as rn


def grey_png(bits, row, clear_level):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, bits, 0, 0, 0, 0))
    body = chunk(b"tRNS", struct.pack(">H", clear_level)) + chunk(b"IDAT", zlib.compress(b"\0" + row))
    return b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("bits", "row", "clear_level"), [(1, b"\x80", 0), (2, b"\xd0", 1), (4, b"\xf3", 3), (8, b"\xff\x33", 0x33), (16, b"\xff\xff\x33\x01", 0x3301)]
)  # fmt: skip
def test_a_grey_png_of_any_depth_keeps_its_clear_level(r, write, bits, row, clear_level):
    image = r.load_image(write("grey.png", grey_png(bits, row, clear_level)))
    assert at(image, 0, 0) == (255, 255, 255, 255) and at(image, 1, 0)[3] == 0


def test_float_and_32_bit_greys_keep_their_brightness(r, tmp_path):
    assert at(r.load_image(save(np.full((2, 2), 0.8, np.float32), tmp_path / "a.tif")), 0, 0)[0] == 204
    assert at(r.load_image(Image.fromarray(np.full((2, 2), 200, np.int32))), 0, 0)[0] == 200


def test_a_format_without_alpha_is_saved_without_it(r, tmp_path):
    r.render([], clear="red")
    r.save(tmp_path / "out.pcx")
    assert at(r.load_image(tmp_path / "out.pcx"), 0, 0) == (255, 0, 0, 255)


@pytest.mark.parametrize(
    "view", [lambda a: a[::-1], lambda a: a.transpose(1, 0, 2), lambda a: np.tile(a, (1, 2, 1))[:, :16]]
)
def test_a_normal_map_may_be_any_view_of_an_array(r, view):
    def lit(normals):
        tileset = r.load_tileset(noise(16), 16, normals=normals)
        with r.frame() as f:
            f.sprite(r.load_image(noise(16), normals=normals), (0, 0))
            f.tilemap(rn.Tilemap(tileset, [[0, 1]]))
            f.light((16, 8), 40)
            f.lighting()
        return r.read()

    normals = view(noise(16, seed=1))
    assert (lit(normals) == lit(normals.copy())).all()


def test_each_glyph_of_a_packed_font_has_its_own_channel(r, write, tmp_path):
    page = np.zeros((8, 8, 4), np.uint8)
    page[:, :2, 2] = page[:2, :, 1] = page[6:, :, 3] = 255
    save(page, tmp_path / "page.png")
    glyphs = [
        f"char id={code} x=0 y=0 width=8 height=8 xadvance=8 chnl={bit}" for code, bit in ((65, 1), (66, 2), (67, 8))
    ]
    lines = ["common lineHeight=8 base=8 packed=1", 'page id=0 file="page.png"', *glyphs]
    with r.frame() as f:
        f.text("ABC", (0, 0), font=r.load_font(write("packed.fnt", "\n".join(lines))))
    assert (r.read()[:8, :24, 3] == np.hstack([page[..., 2], page[..., 1], page[..., 3]])).all()
