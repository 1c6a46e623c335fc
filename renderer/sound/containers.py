"""Check that a file is a whole WAV or Ogg. libsndfile would read a part of a damaged one, and report nothing."""

import re
import struct
import zlib
from pathlib import Path

from renderer.base.errors import AssetError

_OTHER_KINDS = {
    rb"fLaC": "a FLAC file",
    rb"\xff[\xf0\xf1\xf8\xf9]": "an AAC file",
    rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "an MP3 file",
    rb"FORM....AIF": "an AIFF file",
    rb"....ftyp": "an MP4 or M4A file",
    rb"\x1a\x45\xdf\xa3": "a WebM or Matroska file",
    rb"\x30\x26\xb2\x75": "a WMA file",
    rb"MThd|RIFF....RMID": "a MIDI file",
    rb"Extended Module|IMPM": "a tracker module",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP": "a picture",
    rb"PK\x03\x04": "a zip archive",
    rb"version https://git-lfs": "a Git LFS pointer (run `git lfs pull`)",
    rb"(?i)\s*<(!doctype )?html": "a web page",
}
_UNKNOWN_SIZE = 0x7FFF0000  # a program that writes a WAV to a pipe puts a size from here up in its header
_MAX_WAV_CHUNKS = 1000
_OGG_PAGE = struct.Struct("<4sxB8xII4xB")  # "OggS", flags, stream, number of the page, count of segments
_FIRST_PAGE = 2  # a flag
_LAST_PAGE = 4
_MAX_OGG_PAGES = 1 << 20
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def checked_container(path: Path, content: bytes) -> bytes:
    """The WAV or Ogg in a file's content, ready for the decoder."""
    content = _without_id3_tag(content)
    if re.match(rb"(RIFF|RIFX|RF64)....WAVE", content, re.DOTALL):
        return _checked_wav(path, content)
    if content.startswith(b"OggS"):
        return _checked_ogg(path, content)
    if not content:
        raise AssetError(f"{path}: the file is empty")
    for pattern, kind in _OTHER_KINDS.items():
        if re.match(pattern, content[:256], re.DOTALL):
            raise AssetError(f"{path}: it is {kind}, and a sound must be a WAV or an Ogg file")
    raise AssetError(f"{path}: it is neither a WAV nor an Ogg file")


def _without_id3_tag(content: bytes) -> bytes:
    """Some music players put an MP3's kind of tag in front of any file."""
    if not content.startswith(b"ID3"):
        return content
    size = 0
    for byte in content[6:10]:
        size = size << 7 | byte
    return content[10 + size :]


def _checked_wav(path: Path, content: bytes) -> bytes:
    chunk = struct.Struct(">4sI" if content.startswith(b"RIFX") else "<4sI")
    offset = 12
    for _ in range(_MAX_WAV_CHUNKS):
        if offset + chunk.size > len(content):
            break
        name, size = chunk.unpack_from(content, offset)
        offset += chunk.size
        if name == b"data":
            present = len(content) - offset
            if present < size < _UNKNOWN_SIZE:
                raise AssetError(f"{path}: the WAV file is cut short: it has {present:,} of {size:,} bytes of sound")
            _, whole_size = chunk.unpack_from(content)
            if not size and whole_size <= offset:  # its recorder never came back to fill in the sizes
                return content[: offset - 4] + b"\xff" * 4 + content[offset:]
            return content
        offset += size + size % 2
    raise AssetError(f"{path}: the WAV file is damaged or cut short: its samples cannot be found")


def _checked_ogg(path: Path, content: bytes) -> bytes:
    offset = 0
    pages = 0
    flags = 0
    while content.startswith(b"OggS", offset) and offset + _OGG_PAGE.size <= len(content):
        _, flags, _, number, segments = _OGG_PAGE.unpack_from(content, offset)
        end = offset + _OGG_PAGE.size
        end += segments + sum(content[end : end + segments])
        if end > len(content):
            raise AssetError(f"{path}: the Ogg file is damaged or cut short: page {pages} is not whole")
        if not _has_right_checksum(content[offset:end]):
            raise AssetError(f"{path}: the Ogg file is damaged: page {pages} fails its checksum")
        if pages and flags & _FIRST_PAGE:
            raise AssetError(f"{path}: the Ogg file holds several streams, as a video or a joined file does")
        if number != pages:
            raise AssetError(f"{path}: the Ogg file is damaged: page {pages} is missing")
        if pages == _MAX_OGG_PAGES:
            raise AssetError(f"{path}: the Ogg file has more than the limit of {_MAX_OGG_PAGES:,} pages")
        offset = end
        pages += 1
    # A tag may follow the last page, and a recorder that was stopped may not have marked any page as the last.
    if offset < len(content) and not flags & _LAST_PAGE:
        raise AssetError(f"{path}: the Ogg file is damaged or cut short, at byte {offset:,}")
    return content[:offset]


def _has_right_checksum(page: bytes) -> bool:
    """Ogg's CRC has zlib's polynomial, but takes the bits in the other order, and inverts neither end."""
    page = page.translate(_REVERSED_BITS)
    checksum = zlib.crc32(page[:22] + bytes(4) + page[26:], 0xFFFFFFFF) ^ 0xFFFFFFFF
    return checksum == int.from_bytes(page[22:26], "big")
