"""Tell what a file is from its first bytes, so that one which cannot be read gets its name and some advice."""

import re
from pathlib import Path, PurePath

from renderer.base.errors import AssetError, brief
from renderer.base.files import open_file, reason

HEAD_BYTES = 4096  # enough for any of the tests here
LFS_POINTER = b"version https://git-lfs"
UTF8_MARK = b"\xef\xbb\xbf"
_EXPORT = "export it as a PNG"
_SHEET = "load it with load_sheet"
_LEVEL = "load it with load_level"
_FONT = "load it with load_font"
_OTHER_SHEET = "export the sheet as JSON, as Sparrow XML or as a libGDX atlas"
_XML = rb"\s*+(<[?!][^>]*+>\s*+)*+<"  # all that comes before the name of the root element

# A pattern that the file starts with, what it then is, and what to do. The first that matches counts.
_KINDS = (
    (LFS_POINTER, "a Git LFS pointer", "run `git lfs pull` to fetch the file itself"),
    (rb"\0\x05\x16\x07", "a note that macOS keeps beside a file", "load the file whose name does not start with ._"),
    (rb"8BPS", "a Photoshop document of a kind that Pillow cannot flatten", _EXPORT),
    (rb"gimp xcf", "a GIMP document", _EXPORT),
    (rb"PK.{28,99}application/x-krita", "a Krita document", _EXPORT),
    (rb"PK.{28,99}image/openraster", "an OpenRaster document", _EXPORT),
    (rb"PDN3", "a Paint.NET document", _EXPORT),
    (rb"CSFCHUNK", "a Clip Studio document", _EXPORT),
    (rb"\0\xffKA", "an Affinity document", _EXPORT),
    (rb"%PDF", "a PDF or an Illustrator document", _EXPORT),
    (rb'\s*+\{\s*+"modelVersion".{,40}"piskel"', "a Piskel document", "export it as a PNG or a GIF"),
    (rb"BLENDER", "a Blender file", "render it to a PNG, or export an OBJ for load_model"),
    (rb"ASEF", "a palette of Adobe swatches, which only shares a suffix with Aseprite", "load a picture"),
    (rb"\*3DSMAX_ASCII", "a 3ds Max scene, which only shares a suffix with Aseprite", "export an OBJ for load_model"),
    (rb"\xabKTX", "a KTX texture", _EXPORT),
    (rb"PVR\x03|CCZ[!p]|.{44}PVR!", "a PVR texture", _EXPORT),
    (rb"\x13\xab\xa1\x5c", "an ASTC texture", _EXPORT),
    (rb"PKM [12]0", "an ETC texture", _EXPORT),
    (rb"sB\x13\0", "a Basis Universal texture", _EXPORT),
    (rb"GST2|GDST", "a texture that Godot has imported", "load the picture that it was made from"),
    (rb"XNB[a-z]", "a compiled XNA or MonoGame asset", "load the picture that it was made from"),
    (rb"\x76\x2f\x31\x01", "an OpenEXR picture", _EXPORT),
    (rb"#\?(RADIANCE|RGBE)", "a Radiance HDR picture", _EXPORT),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture", _EXPORT),
    (rb"....ftyp(hei[cx]|m[is]f1)", "a HEIC picture", _EXPORT),
    (rb"....ftypavi[fs]", "an AVIF picture that this Pillow cannot read", _EXPORT),
    (rb"....ftyp|\x1a\x45\xdf\xa3|RIFF....AVI ", "a video", "export it as a GIF, a WebP or PNGs"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP", "a picture that is damaged or cut short", "export it again"),
    (rb"RIFF....WAVE|OggS|ID3|fLaC", "a sound", "load it with load_sound"),
    (rb"\0\x01\0\0\0|OTTO|ttcf|wOF[F2]", "a font", _FONT),
    (rb"BMF\x03|\s*+info\s+face=|" + _XML + rb"font[\s>]", "a BMFont", _FONT),
    (rb"KenSilverman", "a Build archive", "give it to World.load as art"),
    (_XML + rb"svg[\s>:]", "an SVG drawing", "export it as a PNG, at the size that it is to be drawn"),
    (rb"bplist|" + _XML + rb"plist[\s>]", "a property list, such as a sheet for Cocos2d", _OTHER_SHEET),
    (_XML + rb"TextureAtlas\b.*<sprite\s", "TexturePacker's generic XML", _OTHER_SHEET),
    (_XML + rb"TextureAtlas\b", "a Sparrow atlas", _SHEET),
    (_XML + rb"map[\s>]", "a Tiled map", _LEVEL),
    (_XML + rb"tileset[\s>]", "a Tiled tileset", "load a map that uses it with load_level, or load its picture"),
    (rb"(?i)" + _XML + rb"(html|head|body)[\s>]", "a web page", "download the file itself, and not the page about it"),
    (rb'\s*+\{.*"(__header__|jsonVersion)"', "an LDtk project", _LEVEL),
    (rb'\s*+\{.*"(compressionlevel|tiledversion|nextobjectid)"', "a Tiled map or tileset", _LEVEL),
    (rb'\s*+\{\s*+"skeleton"', "a Spine skeleton", "load the .atlas beside it with load_sheet"),
    (rb'\s*+\{.*"(frames|textures)"\s*+:', "the JSON of a sprite sheet", _SHEET),
)
# For files whose first bytes say too little.
_BY_SUFFIX = {
    ".kra": ("a Krita document", _EXPORT),
    ".ora": ("an OpenRaster document", _EXPORT),
    ".procreate": ("a Procreate document", _EXPORT),
    ".pxo": ("a Pixelorama document", _EXPORT),
    ".pyxel": ("a Pyxel Edit document", _EXPORT),
    ".svg": ("an SVG drawing", _EXPORT),
    ".svgz": ("an SVG drawing", _EXPORT),
    ".tps": ("a TexturePacker project", "publish it, and load the sheet that it writes"),
    ".atlas": ("an atlas", _SHEET),
    ".pack": ("an atlas", _SHEET),
    ".skel": ("a Spine skeleton", "load the .atlas beside it with load_sheet"),
    ".tmj": ("a Tiled map", _LEVEL),
    ".ldtk": ("an LDtk project", _LEVEL),
    ".map": ("a Build map", "load it with World.load"),
    ".obj": ("a model", "load it with load_model"),
    ".glsl": ("a shader", "load it with load_liquid or load_effect"),
}
_ARCHIVE = rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!"


def read_head(path: Path) -> bytes:
    """A file's first `HEAD_BYTES`. What is no ordinary file is refused."""
    try:
        with open_file(path) as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise AssetError(f"{path}: cannot read it: {reason(error)}") from None


def is_aseprite(head: bytes) -> bool:
    """Its magic number is short enough to occur in a JPEG or a WebP, so its colour depth is checked too."""
    return head[4:6] == b"\xe0\xa5" and head[12:14] in (b"\x08\0", b"\x10\0", b"\x20\0")


def known_kind(head: bytes, name: str) -> str | None:
    """Such as "a GIMP document; export it as a PNG". `head` is the file's first `HEAD_BYTES`."""
    head = re.sub(rb"(?s)<!--.*?-->", b"", head.removeprefix(UTF8_MARK))
    for pattern, kind, advice in _KINDS:
        if re.match(pattern, head, re.DOTALL):
            return f"{kind}; {advice}"
    if by_suffix := _BY_SUFFIX.get(PurePath(name).suffix.lower()):
        return "; ".join(by_suffix)
    return "an archive; unpack it first" if re.match(_ARCHIVE, head) else None


def why_no_picture(head: bytes, name: str) -> str:
    """The message for a file that no reader of pictures knows."""
    if not head:
        return "the file is empty"
    if kind := known_kind(head, name):
        return f"this is {kind}"
    if re.search(rb"[\0-\x08]", head):
        return f"this is not an image of a kind that Pillow reads: it starts with {head[:8].hex(' ')}; {_EXPORT}"
    return f"this is not an image but text, which starts with {brief(head[:40].decode(errors='replace'))}"
