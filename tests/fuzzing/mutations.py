"""Ways to damage a file: blindly by its bytes, or with a knowledge of its structure."""

import copy
import json
import re
import struct
from xml.etree import ElementTree

from renderer.formats.build.maps import SECTOR, SPRITE, WALL

NUMBERS = [0, -1, 1, 2, 3, 7, 64, 255, 1000, 4096, 8191, 16384, 65535, 2**20 - 2, 2**24, 2**31 - 1, -(2**31), 2**32 - 1]
NUMBERS += [
    2**32,
    10**15,
    -(10**15),
    2**63,
    10**400,
    0.5,
    -0.5,
    1e-9,
    1e-320,
    1e5,
    1e6,
    -1e6,
    1e9,
    -1e9,
    1e12,
    3e38,
    1e308,
]
NUMBERS += [float("nan"), float("inf")]
WORDS = ["", " ", ".", "..", "x", "é水", "\0", "\ud800", "²", "٣", "a" * 5000, "9" * 5000, "true", "#fff", "%s{0}"]
STRANGERS = [None, True, False, [], {}, [[]], [None], [{}], {"": {}}, [0] * 4]
RUNS = [b" ", b"\n", b"\t", b"1", b"a", b"[", b"(", b"/", b"\\\n", b"#", b"=", b",", b"<a>", b"/*", b'"', b"1 ", b"a="]
_NUMBER, _WORD = re.compile(rb"-?\b\d+(?:\.\d+)?\b"), re.compile(rb"[\w./]+")


def mutate(random, name, data, neighbours):
    """`neighbours` are the names of the files beside it, its own among them."""
    suffix = name.rpartition(".")[2].lower()
    knowing = next((way for suffixes, way in _BY_SUFFIX.items() if suffix in suffixes.split()), _text)
    ways = [knowing] * 6 + [_words if suffix in _BINARY else _text, _bytes]
    if suffix not in _BINARY and random.random() < 0.4:
        ways = [_number]  # most such files still load, and so reach the drawing
    for way in random.choices(ways, k=random.choice([1, 1, 1, 2, 2, 3, 5])):
        try:
            data = way(random, data, neighbours)
        except (ValueError, LookupError, RecursionError, ElementTree.ParseError, struct.error):
            break  # too damaged for its structure to be found
    return data


def _bytes(random, data, neighbours):
    at, length = random.randrange(len(data) + 1), random.choice([1, 1, 2, 4, 16, 200])
    head, piece, tail = data[:at], data[at : at + length], data[at + length :]
    return random.choice(
        [
            head,
            head + tail,
            head + piece * random.choice([2, 500]) + tail,
            head + random.randbytes(len(piece)) + tail,
            head + bytes(byte ^ 1 << random.randrange(8) for byte in piece) + tail,
            head + random.choice(RUNS) * random.choice([1, 100, 100_000]) + piece + tail,
        ]
    )


def _words(random, data, neighbours):
    """An integer of two or four bytes, most often in the header."""
    size = random.choice([2, 4])
    at = random.randrange(min(len(data), random.choice([24, 100, 800, len(data)]))) & -2
    return data[:at] + (_integer(random) % 256**size).to_bytes(size, "little") + data[at + size :]


def _integer(random):
    return random.choice([random.randrange(24), random.getrandbits(32), 32767, 32768, *NUMBERS[:18]])


def _map(random, data, neighbours):
    """One field of a record: set to an extreme, or to another record's."""
    offset, tables = 20, []
    for record in SECTOR, WALL, SPRITE:
        (count,) = struct.unpack_from("<H", data, offset)
        tables.append((record, range(offset + 2, offset + 2 + count * record.itemsize, record.itemsize)))
        offset += 2 + count * record.itemsize
    record, starts = random.choice(tables)
    kind, within = record.fields[random.choice(record.names[:8] + record.names)]
    at, other, size = random.choice(starts) + within, random.choice(starts) + within, kind.itemsize
    value = random.choice([data[other : other + size], (_integer(random) % 256**size).to_bytes(size, "little")])
    return data[:at] + value + data[at + size :]


def _aseprite(random, data, neighbours):
    """A field of the header or of one chunk. Sizes are left alone, so that the damage reaches the flattening."""
    starts, offset = [6], 128
    while offset < len(data):
        size, count = struct.unpack_from("<I2xH", data, offset)
        chunk = offset + 16
        for _ in range(count):
            starts.append(chunk + 6)
            chunk += struct.unpack_from("<I", data, chunk)[0]
        offset += max(size, 16)
    at = random.choice(starts) + random.randrange(random.choice([12, 24, 48]))
    size = random.choice([1, 2, 2, 4])
    return data[:at] + (_integer(random) % 256**size).to_bytes(size, "little") + data[at + size :]


def _ogg(random, data, neighbours):
    """A few bytes of one page, whose checksum is then put right, so that the damage reaches the decoder."""
    pages = ogg_pages(data)
    number = random.randrange(len(pages))
    page = bytearray(pages[number])
    for _ in range(random.choice([1, 1, 4])):
        page[random.randrange(4, min(len(page), random.choice([60, 300, len(page)])))] = _integer(random) % 256
    pages[number] = with_ogg_checksum(bytes(page))
    return b"".join(pages)


def ogg_pages(data):
    return [b"OggS" + page for page in data.split(b"OggS")[1:]]


def with_ogg_checksum(page):
    checksum = 0
    for byte in page[:22] + bytes(4) + page[26:]:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
    return page[:22] + struct.pack("<I", checksum) + page[26:]


def _text(random, data, neighbours):
    if random.random() < 0.3:
        lines = data.split(b"\n")
        line = lines.pop(random.randrange(len(lines)))
        at = random.randrange(len(lines) + 1)
        return b"\n".join(lines[:at] + [line] * random.choice([0, 0, 1, 2, 1 + 20_000 // (len(line) + 1)]) + lines[at:])
    if random.random() < 0.3:
        return _number(random, data, neighbours)
    words = list(_WORD.finditer(data))
    new = random.choice([random.choice(words)[0].decode(), _scalar(random, neighbours)])
    start, end = random.choice(words).span()
    return data[:start] + str(new).encode("utf-8", "surrogatepass") + data[end:]


def _number(random, data, neighbours):
    start, end = random.choice(list(_NUMBER.finditer(data))).span()
    return data[:start] + str(random.choice(NUMBERS)).encode() + data[end:]


def _scalar(random, neighbours):
    return random.choice(random.choice([NUMBERS, NUMBERS, WORDS, neighbours]))


def _json(random, data, neighbours):
    root = json.loads(data)
    places, waiting = [], [root]
    while waiting:
        if isinstance(holder := waiting.pop(), dict | list):
            keys = list(holder) if isinstance(holder, dict) else range(min(len(holder), 6))
            places += [(holder, key) for key in keys]
            waiting += [holder[key] for key in keys]
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    match random.randrange(10):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(other[other_key])
        case 2:
            holder[key] = random.choice([*STRANGERS, copy.deepcopy(holder)])
        case 3 if isinstance(holder, list):
            holder[key:key] = [holder[key]] * random.choice([1, 1 + 50_000 // len(json.dumps(holder[key]))])
        case 3 if isinstance(other_key, str):
            holder[other_key] = copy.deepcopy(other[other_key])
        case _:
            numeric = isinstance(holder[key], int | float)
            holder[key] = random.choice(NUMBERS) if numeric else _scalar(random, neighbours)
    return json.dumps(root).encode()


def _xml(random, data, neighbours):
    root = ElementTree.fromstring(data)
    elements = list(root.iter())
    attributes = [(element, key) for element in elements for key in element.attrib]
    (element, key), (other, other_key) = random.choice(attributes), random.choice(attributes)
    parent, child = random.choice([(parent, child) for parent in elements for child in parent])
    match random.randrange(12):
        case 0:
            del element.attrib[key]
        case 1:
            element.set(random.choice([key, other_key, child.tag]), other.get(other_key))
        case 2:
            parent.remove(child)
        case 3:
            parent.extend([child] * random.choice([1, 1 + 50_000 // len(ElementTree.tostring(child))]))
        case 4:
            element.append(copy.deepcopy(random.choice([child, element])))
        case 5:
            child.tag = random.choice([other.tag, other_key])
        case _:
            element.set(key, str(_scalar(random, neighbours)))
    return ElementTree.tostring(root)


_BINARY = "map", "art", "dat", "grp", "wav", "ogg", "aseprite"
_BY_SUFFIX = {
    "tmx tsx tx xml": _xml,
    "json tmj tsj tj ldtk ldtkl world tiled-project": _json,
    "map": _map,
    "art dat grp wav": _words,
    "ogg": _ogg,
    "aseprite": _aseprite,
}
