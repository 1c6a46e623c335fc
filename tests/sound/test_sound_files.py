"""Files as people save them."""

import struct

import numpy as np
import pytest
from fuzzing.mutations import ogg_pages, with_ogg_checksum
from pytest import approx
from sound_support import RATE, chunk, encoded, frequency, level, stereo, tone, wav_by_hand

import renderer as rn

TONES = stereo(tone(440, 0.2), tone(660, 0.2, 0.25))
WAV = wav_by_hand(TONES, 16)
OGG = encoded(np.random.default_rng(0).uniform(-0.5, 0.5, (RATE, 2)), format="OGG")
PAGES = ogg_pages(OGG)
ID3 = b"ID3\3\0\0\0\0\1\2" + bytes(130)


def written_to_a_pipe(size):
    return wav_by_hand(TONES, 16, size=size)


SAVED = {
    **{f"{bits} bits": wav_by_hand(TONES, bits) for bits in (8, 16, 24, 32)},
    **{f"float{bits}": wav_by_hand(TONES, bits, floats=True) for bits in (32, 64)},
    "extensible": wav_by_hand(TONES, 24, extensible=True),
    "extensible floats": wav_by_hand(TONES, 32, floats=True, extensible=True),
    "other chunks": wav_by_hand(TONES, 16, before=chunk(b"JUNK", b"odd"), after=chunk(b"id3 ", ID3)),
    "from ffmpeg's pipe": written_to_a_pipe(0xFFFFFFFF),
    "from sox's pipe": written_to_a_pipe(0x7FFFF000),
    "never closed": written_to_a_pipe(0),
    "tagged": ID3 + WAV,
    "big-endian": encoded(TONES, endian="BIG"),
    "RF64": encoded(TONES, format="RF64"),
    **{codec: encoded(TONES, subtype=codec) for codec in ("ULAW", "ALAW", "IMA_ADPCM", "MS_ADPCM")},
    "Vorbis": encoded(TONES, format="OGG"),
    "tagged Vorbis": ID3 + encoded(TONES, format="OGG") + b"TAG" + bytes(125),
    "Opus": encoded(stereo(tone(440, 0.2, rate=48000), tone(660, 0.2, 0.25, 48000)), 48000, "OGG", "OPUS"),
}


@pytest.mark.parametrize("kind", SAVED)
def test_every_way_of_saving_sounds_the_same(r, hear, write, kind):
    sound = r.load_sound(write("mes sons 水/a.raw", SAVED[kind]))
    sound.play()
    left, right = hear(0.2)
    assert sound.duration == approx(0.2, abs=0.05 if "ADPCM" in kind else 0)  # it is padded to whole blocks
    assert (frequency(left), frequency(right)) == (440, 660)
    assert [level(left, 440), level(right, 660), level(left, 660)] == approx([0.5, 0.25, 0], abs=0.015)


def test_floats_past_full_scale_are_clipped(r, hear, write):
    r.load_sound(write("loud.wav", wav_by_hand(np.array([[1.0], [-1.0], [3e38], [-2.0]]), 32, floats=True))).play()
    assert hear(0.001)[0, :4] == approx([1, -1, 1, -1], abs=1e-4)


def test_an_ogg_whose_last_page_is_not_marked_is_whole(r, write):
    last = PAGES[-1]
    unmarked = b"".join(PAGES[:-1]) + with_ogg_checksum(last[:5] + bytes([last[5] & ~4]) + last[6:])
    assert r.load_sound(write("a.ogg", unmarked)).duration == 1


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 255]) + data[at + 1 :]


def claiming(frames):
    return b"".join(PAGES[:-1]) + with_ogg_checksum(PAGES[-1][:6] + struct.pack("<q", frames) + PAGES[-1][14:])


REFUSED = {
    "empty": (b"", "the file is empty"),
    "text": (b"hello", "neither a WAV nor an Ogg"),
    "MP3": (encoded(TONES, format="MP3"), "an MP3 file"),
    "tagged MP3": (ID3 + encoded(TONES, format="MP3"), "an MP3 file"),
    "FLAC": (encoded(TONES, format="FLAC"), "a FLAC file"),
    "AIFF": (encoded(TONES, format="AIFF"), "an AIFF file"),
    "picture": ((rn.ASSETS / "platformer/coil.png").read_bytes(), "a picture"),
    "pointer": (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    "WAV cut in its header": (WAV[:30], "WAV file is damaged or cut short"),
    "WAV cut in its samples": (WAV[:1044], "cut short: it has 1,000 of 35,280 bytes"),
    "WAV of another codec": (WAV[:20] + b"\x61\1" + WAV[22:], "unknown codec"),
    "no samples": (wav_by_hand(TONES[:0], 16), "no samples"),
    "surround": (wav_by_hand(np.zeros((9, 6)), 16), "6 channels; save it as mono or stereo"),
    "NaN": (wav_by_hand(TONES * np.nan, 32, floats=True), "NaN"),
    "Ogg cut in a page": (OGG[:-100], "Ogg file is damaged or cut short"),
    "Ogg cut in a page's header": (OGG[: -len(PAGES[-1]) + 9], "Ogg file is damaged or cut short"),
    "Ogg without a page": (b"".join(PAGES[:3] + PAGES[4:]), "page 3 is missing"),
    **{
        f"Ogg with a bad byte in page {number}": (flipped(OGG, len(b"".join(PAGES[: number + 1])) - 9), "damaged")
        for number in range(len(PAGES))
    },
    "joined Oggs": (OGG + OGG, "several streams"),
    "Ogg of an hour": (claiming(3600 * RATE), "limit of 67,108,864 samples, which is 760 s"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_is_named_for_what_it_is(r, write, kind):
    content, message = REFUSED[kind]
    with pytest.raises(rn.AssetError, match=f"jump.wav: .*{message}"):
        r.load_sound(write("jump.wav", content))


def test_a_file_that_is_missing_or_too_large(r, tmp_path):
    with pytest.raises(rn.AssetError, match="a.wav: cannot read it"):
        r.load_sound(tmp_path / "a.wav")
    with (tmp_path / "a.wav").open("wb") as file:
        file.truncate(257 << 20)
    with pytest.raises(rn.AssetError, match="limit of 256 MiB"):
        r.load_sound(tmp_path / "a.wav")
