"""Writes Aseprite documents, from its file specification."""

import struct
import zlib

import numpy as np

MODES = ["normal", "multiply", "screen", "overlay", "darken", "lighten", "dodge", "burn", "hard_light", "soft_light"]
MODES += ["difference", "exclusion", "hue", "saturation", "color", "luminosity", "addition", "subtract", "divide"]
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def document(size, *frames, depth=32, flags=1, clear_index=0, milliseconds=None):
    """Each frame is a list of chunks."""
    body = b""
    for chunks, length in zip(frames, milliseconds or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", 16 + len(data), 0xF1FA, len(chunks), length, len(chunks)) + data
    header = struct.pack("<IHHHHHIH8xB", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 70, clear_index)
    return header.ljust(128, b"\0") + body


def still(*pictures, **options):
    """A document of one layer, with a frame for each RGBA picture. `more` are further chunks."""
    frames = [[cel(0, picture)] for picture in pictures]
    frames[0] = [layer(), *frames[0], *options.pop("more", [])]
    return document(pictures[0].shape[1::-1], *frames, **options)


def chunk(kind, data):
    return struct.pack("<IH", 6 + len(data), kind) + data


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(name="art", *, flags=1, group=False, level=0, mode="normal", opacity=255, tileset=None):
    kind = 2 if tileset is not None else int(group)
    number = MODES.index(mode) if isinstance(mode, str) else mode
    ending = b"" if tileset is None else struct.pack("<I", tileset)
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, number, opacity) + _text(name) + ending)


def _cel(index, kind, data, position=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *position, opacity, kind, z) + data)


def cel(index, pixels, *, raw=False, **options):
    pixels = np.asarray(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return _cel(index, 0 if raw else 2, struct.pack("<HH", *pixels.shape[1::-1]) + data, **options)


def link(index, frame, **options):
    return _cel(index, 1, struct.pack("<H", frame), **options)


def tilemap(index, cells, **options):
    cells = np.asarray(cells, "<u4")
    head = struct.pack("<HHH4I10x", *cells.shape[::-1], 32, FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    return _cel(index, 3, head + zlib.compress(cells.tobytes()), **options)


def tileset(identity, tiles, flags=6):
    tiles = np.asarray(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    head = struct.pack("<IIIHHh14x", identity, flags, len(tiles), tiles.shape[2], tiles.shape[1], 1) + _text("tiles")
    return chunk(0x2023, head + bytes(8 * (flags & 1)) + (struct.pack("<I", len(data)) + data if flags & 2 else b""))


def palette(colors, first=0):
    """Every colour has a name, which a reader must step over."""
    entries = b"".join(struct.pack("<H4B", 1, *color) + _text("ink") for color in colors)
    return chunk(0x2019, struct.pack("<III8x", 256, first, first + len(colors) - 1) + entries)


def old_palette(colors, kind=4):
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colors)) + bytes(np.ravel(colors).tolist()))


def tags(*listed):
    """Each is (name, first, last, direction, repeat)."""
    entries = b"".join(struct.pack("<HHBH10x", *numbers) + _text(name) for name, *numbers in listed)
    return chunk(0x2018, struct.pack("<H8x", len(listed)) + entries)


def slice_chunk(name, keys, *, center=False, pivot=False):
    """Each key is its frame and its bounds, and then its centre and its pivot if it has those."""
    data = b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), center + 2 * pivot) + _text(name) + data)
