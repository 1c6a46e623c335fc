"""Tones, files of them, and measurements of what is heard."""

import io
import struct

import numpy as np
import soundfile

RATE = 44100


def tone(hertz, seconds=1.0, level=0.5, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def stereo(left, right):
    return np.stack([left, right], axis=1)


def encoded(samples, rate=RATE, format="WAV", subtype=None, **options):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=format, subtype=subtype, **options)
    return file.getvalue()


def wav_by_hand(samples, bits, *, floats=False, extensible=False, rate=RATE, before=b"", after=b"", size=None):
    """Written from the format's description, so that the decoder is not only tried on its own encoder's files."""
    channels = samples.shape[1]
    if floats:
        data = samples.astype(f"<f{bits // 8}").tobytes()
    else:
        integers = np.rint(samples * 2 ** (bits - 1)).astype("<i8") + (128 if bits == 8 else 0)
        data = integers.reshape(-1, 1).view(np.uint8)[:, : bits // 8].tobytes()
    codec = 3 if floats else 1
    frame = channels * bits // 8
    header = struct.pack("<HHIIHH", 0xFFFE if extensible else codec, channels, rate, rate * frame, frame, bits)
    if extensible:
        header += struct.pack("<HHIH", 22, bits, 3, codec) + bytes.fromhex("000000001000800000aa00389b71")
    body = b"WAVE" + before + chunk(b"fmt ", header) + chunk(b"data", data, size) + after
    return chunk(b"RIFF", body, size)


def chunk(name, data, size=None):
    return name + struct.pack("<I", len(data) if size is None else size) + data + b"\0" * (len(data) % 2)


def level(samples, hertz):
    """The amplitude of one frequency."""
    window = np.hanning(len(samples))
    turns = np.exp(-2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return 2 * abs(np.sum(samples * window * turns)) / window.sum()


def frequency(samples):
    """The strongest, to a quarter of a hertz."""
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 4 * RATE)).argmax() / 4


def roughness(samples, hertz):
    """How far any sample is from continuing a sine of that frequency. A click or a gap makes it large."""
    return np.abs(samples[2:] + samples[:-2] - 2 * np.cos(2 * np.pi * hertz / RATE) * samples[1:-1]).max()


def without_sound_devices(folder):
    """The environment in which a program on Linux finds none of the user's."""
    (folder / "alsa.conf").touch()
    return {
        "PULSE_SERVER": f"unix:{folder}/pulse.socket",
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "JACK_DEFAULT_SERVER": folder.name,
    }


class Recorder:
    """Takes the place of miniaudio's device, and asks for samples as that does."""

    def __init__(self):
        self.opened = 0
        self.closed = 0

    def open(self, **options):
        assert (options["sample_rate"], options["nchannels"], options["output_format"].name) == (RATE, 2, "FLOAT32")
        self.opened += 1
        return self

    def start(self, stream):
        self.stream = stream

    def close(self):
        self.closed += 1
        self.stream = None

    def hear(self, seconds, period=882):
        """The left and the right side."""
        frames = round(seconds * RATE)
        data = b"".join(self.stream.send(min(period, frames - start)) for start in range(0, frames, period))
        return np.frombuffer(data, np.float32).reshape(frames, 2).T


class Idle:
    def update(self, dt, input):
        pass

    def render(self, frame):
        pass
