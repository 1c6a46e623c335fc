"""Small pictures, and answers worked out without the renderer."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from renderer.testing import Tolerance

PROJECT = Path(__file__).parents[1]
CORPUS = PROJECT.parent / "shared" / "corpus" / "2d"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real files is not beside the project")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it forks, signals or reads /proc")

# A threshold on a sine falls either way from driver to driver, a pixel at a time.
SHADED = Tolerance(levels=8, share=0.005, cluster=10)

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, BLACK, CLEAR = (255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)


def solid(color, width=4, height=None):
    return np.full((height or width, width, 4), color, np.uint8)


def noise(width, height=None, seed=0, opaque=True):
    pixels = np.random.default_rng(seed).integers(256, size=(height or width, width, 4), dtype=np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def save(pixels, path):
    Image.fromarray(pixels).save(path)
    return path


def load(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def at(pixels, x, y):
    return tuple((pixels if isinstance(pixels, np.ndarray) else pixels.read())[y, x].tolist())


def covered(pixels):
    """x, y, width and height of what is not clear."""
    left, top, right, bottom = Image.fromarray(pixels[..., 3]).getbbox()
    return left, top, right - left, bottom - top


def premultiplied(pixels):
    result = pixels.astype(float)
    result[..., :3] *= result[..., 3:] / 255
    return result


def share_off(actual, expected, levels=3):
    assert actual.shape == expected.shape
    return (np.abs(premultiplied(actual) - premultiplied(expected)).max(axis=2) > levels).mean()


def paint(
    canvas, pixels, position, size=None, angle=0, anchor=(0, 0), flip_x=False, flip_y=False, tint=WHITE, blend="alpha"
):
    """Draws on a premultiplied float canvas. Returns the pixels that lie so near a texel's edge as to be open."""
    height, width = pixels.shape[:2]
    size = size or (width, height)
    y, x = np.indices(canvas.shape[:2]) + 0.5
    local = (x - position[0] + 1j * (y - position[1])) * np.exp(-1j * np.radians(angle))
    u, v = (local.real / size[0] + anchor[0]) * width, (local.imag / size[1] + anchor[1]) * height
    inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
    source = premultiplied(pixels)[:: -1 if flip_y else 1, :: -1 if flip_x else 1] / 255
    color = source[v.astype(int).clip(0, height - 1), u.astype(int).clip(0, width - 1)]
    color = color * premultiplied(np.array(tint)) / 255 * inside[..., None]
    if blend == "alpha":
        canvas[:] = color + canvas * (1 - color[..., 3:])
    elif blend == "add":
        canvas[..., :3] = np.minimum(canvas[..., :3] + color[..., :3], 1)
    else:
        canvas[..., :3] *= color[..., :3] + 1 - color[..., 3:]
    near = (np.abs(u - u.round()) * size[0] / width < 0.02) | (np.abs(v - v.round()) * size[1] / height < 0.02)
    return near & (u > -0.1) & (u < width + 0.1) & (v > -0.1) & (v < height + 0.1)


def wait_for(condition, what, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.02)
    return result


class Desktop:
    """A Python program with one window on a virtual display."""

    def __init__(self, display, process):
        self.display, self.process = display, process
        self.window = wait_for(lambda: self.do("search", "--onlyvisible", "--name", ".").split(), "a window")[0]
        self.do("windowmove", self.window, 0, 0)
        self.do("windowfocus", self.window)
        self.do("mousemove", 20, 20)

    def do(self, *arguments):
        assert self.process.poll() is None or arguments[0] != "search", self.process.stderr.read()
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=os.environ | {"DISPLAY": self.display}, capture_output=True, text=True
        ).stdout

    def screen(self):
        return np.array(ImageGrab.grab(xdisplay=self.display).convert("RGBA"))

    def quit(self):
        """Presses Escape, and returns what the program printed."""
        self.do("key", "Escape")
        output, errors = self.process.communicate(timeout=30)
        assert self.process.returncode == 0, errors
        return output + errors


@contextmanager
def desktop(display, *arguments, cwd=None):
    command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
    with subprocess.Popen(
        command, env=os.environ | {"DISPLAY": display}, cwd=cwd, stdout=pipe, stderr=pipe, text=True
    ) as process:
        try:
            yield Desktop(display, process)
        finally:
            process.kill()
