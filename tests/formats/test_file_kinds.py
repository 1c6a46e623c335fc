"""A file that cannot be read is named for what it is."""

import io
import struct
import zipfile

import pytest
from support import RED, at

import renderer as rn

LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
PLIST = '<?xml version="1.0"?>\n<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "x">\n<plist><dict/></plist>'


def zipped(mimetype):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", mimetype)
    return data.getvalue()


def psd(bits=8, is_flattened=True):
    """One red pixel."""
    header = b"8BPS" + struct.pack(">H6xHIIHHI", 1, 3, 1, 1, bits, 3, 0)
    versions = b"8BIM" + struct.pack(">HHIIBx", 1057, 0, 6, 1, is_flattened)
    return header + struct.pack(">I", len(versions)) + versions + struct.pack(">IH", 0, 0) + b"\xff\0\0"


FILES = {
    "a GIMP document; export it as a PNG": b"gimp xcf v011\0",
    "a Krita document": zipped("application/x-krita"),
    "an OpenRaster document": zipped("image/openraster"),
    "an archive; unpack it": zipped("text/plain"),
    "a Photoshop document of a kind that Pillow cannot": psd(bits=16),
    "a Photoshop document with only its layers.*Maximize Compatibility": psd(is_flattened=False),
    "an SVG drawing": '\ufeff<?xml version="1.0"?>\n<!-- a > b -->\n<svg xmlns="x"/>'.encode(),
    "a KTX texture": b"\xabKTX 20\xbb\r\n\x1a\n",
    "a property list.*export the sheet as JSON": PLIST.encode(),
    "a Git LFS pointer; run `git lfs pull`": LFS.encode(),
    "a palette of Adobe swatches": b"ASEF\0\1\0\0",
    "a Tiled map; load it with load_level": b'<?xml version="1.0"?><map version="1.10"/>',
    "an LDtk project; load it with load_level": b'{\n\t"__header__": {}}',
    "a font; load it with load_font": b"OTTO\0\x0b",
    "a BMFont; load it with load_font": b'info face="a" size=8',
    "a Sparrow atlas; load it with load_sheet": b"<TextureAtlas/>",
    "the JSON of a sprite sheet; load it with load_sheet": b'{ "frames": {}}',
    "a sound; load it with load_sound": b"OggS\0\2",
    "a web page": b"<!DOCTYPE html>\n<html>",
    "a picture that is damaged or cut short": b"\x89PNG\r\n\x1a\n",
    "not an image but text, which starts with 'hello'": b"hello",
    "not an image of a kind that Pillow reads: it starts with 07 07": b"\7\7",
}


@pytest.mark.parametrize("message", FILES)
def test_a_file_is_known_by_its_content_whatever_it_is_called(r, write, message):
    with pytest.raises(rn.AssetError, match=f"a.png: this is {message}"):
        r.load_image(write("a.png", FILES[message]))
    with pytest.raises(rn.AssetError, match=f"the file object: this is {message}"):
        r.load_texture(io.BytesIO(FILES[message]))


def test_a_flattened_psd_is_a_picture(r):
    assert at(r.load_image(io.BytesIO(psd())).read(), 0, 0) == RED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *((name, LFS, "this is a Git LFS pointer") for name in ("a.json", "a.atlas", "a.xml", "a.aseprite")),
        ("a.plist", PLIST, "this is a property list"),
        ("a.xml", "<map></map>", "this is a Tiled map"),
        ("a.xml", '<TextureAtlas><sprite n="a"/></TextureAtlas>', "this is TexturePacker's generic XML"),
        ("a.json", '{"skeleton": {}, "animations": {"a": {}}}', "this is a Spine skeleton; load the .atlas"),
        ("a.json", '{"frames": []}', "there are no frames"),
        ("a.tps", "<data/>", "this is a TexturePacker project; publish it"),
        ("a.aseprite", "", "the file is empty"),
    ],
)
def test_what_is_no_sheet(r, write, name, content, message):
    with pytest.raises(rn.AssetError, match=f"{name}: {message}"):
        r.load_sheet(write(name, content))


def test_levels_and_scripts_say_it_too(r, write):
    with pytest.raises(rn.AssetError, match="a.tmx: this is a Git LFS pointer"):
        r.load_level(write("a.tmx", LFS))
    write("a.xcf", b"gimp xcf file\0")
    with pytest.raises(rn.ScriptError, match="'a.xcf', which is a GIMP document; export"):
        rn.Scene(r, write("a.scene", "load a.xcf"))
