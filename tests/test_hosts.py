"""The programs of docs/hosts.md, each in its real host."""

import io
import os
import runpy
import shutil
import subprocess
import sys
from types import ModuleType

import numpy as np
import pytest
from PIL import ImageGrab
from support import BLACK, PROJECT, RED, at, load, on_linux, wait_for
from test_docs import blocks

import renderer as rn

BLOCKS = [code for _, code in blocks(PROJECT / "docs/hosts.md")]
BACKGROUND = (32, 48, 64, 255)
# How SDL shows a window that was not opened for OpenGL: by X11 alone, or through a GLX or an EGL context of its own.
ACCELERATED = {"SDL_FRAMEBUFFER_ACCELERATION": "opengl"}
SDL_WAYS = {
    "x11": {"SDL_FRAMEBUFFER_ACCELERATION": "0"},
    "glx": ACCELERATED,
    "egl": ACCELERATED | {"SDL_VIDEO_X11_FORCE_EGL": "1"},
}

CLOSED_WITH_STDIN = """
import runpy, sys, threading, pygame
threading.Thread(target=lambda: (sys.stdin.read(), pygame.event.post(pygame.Event(pygame.QUIT))), daemon=True).start()
runpy.run_path(sys.argv[1])
"""

TAKING_TURNS = """
import sys
import numpy as np, pygame, renderer as rn
from PIL import ImageGrab

def open_window():
    pygame.display.init()
    return pygame.display.set_mode((64, 64), pygame.NOFRAME)

screen = open_window() if sys.argv[1] == "window first" else None
r = rn.Renderer((64, 64))
screen = screen or open_window()
shades = iter(range(10, 250, 10))

def pygame_still_shows():
    color = (next(shades), 0, 99)
    screen.fill(color)
    for _ in range(300):
        pygame.event.pump()
        pygame.display.flip()
        if ImageGrab.grab().getpixel((640, 400)) == color:
            return
    raise AssertionError("the window is stuck")

pygame_still_shows()
image = r.load_image(np.full((8, 8, 3), 200, np.uint8))
pygame_still_shows()
tiles = rn.Tilemap(r.load_level(rn.ASSETS / "platformer/laboratory.tmx").tileset, [[2]])
pygame_still_shows()
canvas = r.make_canvas((8, 8))
with canvas.frame(clear="red"):
    pass
pygame_still_shows()
try:
    with r.frame():
        r.read()
except rn.ArgumentError:
    pygame_still_shows()
with rn.Renderer((8, 8)) as other, r.frame() as f:
    other.render([], clear="blue")
    f.sprite(image, (0, 0))
    f.sprite(canvas, (8, 0))
pygame_still_shows()
assert r.read()[0, :24:8].tolist() == [[200, 200, 200, 255], [255, 0, 0, 255], [0, 0, 0, 0]]
pygame_still_shows()
with r.frame():
    pygame.quit()
r.close()
"""


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The test runs in a folder that has the page's programs and their art."""
    shutil.copytree(rn.ASSETS / "platformer", tmp_path, dirs_exist_ok=True)
    for code in BLOCKS:
        if code.startswith("# "):
            (tmp_path / code.split()[1]).write_text(code)
    monkeypatch.chdir(tmp_path)


def block_with(words):
    (code,) = (code for code in BLOCKS if words in code)
    return code


def coil_without_water(r):
    with r.frame(clear=BACKGROUND) as f:
        f.sprite(r.load_image("coil.png"), (240, 170), anchor=0.5, scale=3)
    return r.read()


@pytest.mark.parametrize(("program", "way"), [("blitted.py", "x11"), ("blitted.py", "glx"), ("joined.py", "x11")])
def test_a_pygame_window_shows_the_picture(programs, display, make_renderer, program, way):
    dry = coil_without_water(make_renderer((480, 270)))

    def is_shown():
        assert game.poll() is None
        shown = np.array(ImageGrab.grab((0, 0, 480, 270), xdisplay=display).convert("RGBA"))
        return (shown[40:170] == dry[40:170]).all() and at(shown, 50, 250) not in (BACKGROUND, BLACK)

    environment = os.environ | SDL_WAYS[way] | {"DISPLAY": display, "SDL_VIDEO_WINDOW_POS": "0,0"}
    command = [sys.executable, "-c", CLOSED_WITH_STDIN, program]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE) as game:
        try:
            wait_for(is_shown, "the coil above the water")
            game.stdin.close()
            assert game.wait(30) == 0
        finally:
            game.kill()


@on_linux
@pytest.mark.parametrize(
    ("way", "order"), [("glx", "window first"), ("glx", "renderer first"), ("egl", "window first")]
)
def test_pygame_and_an_offscreen_renderer_take_turns(display, way, order):
    environment = os.environ | SDL_WAYS[way] | {"DISPLAY": display}
    subprocess.run([sys.executable, "-c", TAKING_TURNS, order], env=environment, check=True, timeout=60)


@on_linux
def test_a_context_that_the_program_uses_stays_current_beside_pygame(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", ModuleType("pygame"))
    with rn.Renderer((8, 8)) as r:
        texture = r.texture
        r.render([], clear="red")
        assert tuple(texture.read()[:4]) == RED


def test_pymunks_crates_splash_and_are_drawn_where_they_land(programs, make_renderer, monkeypatch):
    monkeypatch.setattr(rn, "run", lambda *_, **__: None)
    exec(block_with("pymunk"), namespace := {})
    r = make_renderer((480, 270))
    game = namespace["Crates"](r)
    rn.simulate(game, r, seconds=0.8)
    assert len(game.pool.droplets)
    rn.simulate(game, r, seconds=3)
    game.pool.rect = 0, 500, 480, 70
    r.render([game], camera=game.camera)
    with_crates = r.read()
    with r.frame(camera=game.camera) as f:
        f.level(game.room)
    is_crate = (with_crates != r.read()).any(axis=2)
    assert all(200 < crate.position.y < 304 for crate in game.crates)
    places = game.camera.to_screen([crate.position for crate in game.crates], r.size).astype(int)
    assert is_crate[places[:, 1], places[:, 0]].all()


def test_gymnasium_accepts_the_environment_and_its_copies_agree(programs, tmp_path):
    recording = "            observations, rewards, *_ = envs.step(envs.action_space.sample())\n"
    program = (tmp_path / "train.py").read_text()
    assert recording in program
    saving = "        import numpy; numpy.save(mode, observations)\n"
    (tmp_path / "train.py").write_text(program.replace("        for _ in", saving + "        for _ in"))
    result = subprocess.run([sys.executable, "train.py"], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")  # the checker warns of what it does not refuse
    first, second = np.load("sync.npy")
    assert (np.load("async.npy") == [first, second]).all() and (first != second).any() and first[62, 32].all()


def test_each_cell_of_the_notebook_ends_in_a_picture(programs):
    namespace = {}

    def shown(cell):
        *statements, last = cell.splitlines()
        exec("\n".join(statements), namespace)
        return load(io.BytesIO(eval(last, namespace)._repr_png_()))

    whole = shown(block_with("f.level(level)"))
    part = shown(block_with("BytesIO"))
    with namespace["r"] as r:
        assert (whole == r.read()).all() and (part == whole[170:, :160]).all() and part.std() > 10


def test_the_game_to_freeze_finds_its_art_from_any_folder(programs, make_renderer, tmp_path, monkeypatch):
    r = make_renderer((480, 270))
    dry = coil_without_water(r)
    monkeypatch.setattr(rn, "run", lambda make_game, size: r.render([make_game(r)], clear=BACKGROUND))
    monkeypatch.chdir(tmp_path.parent)
    runpy.run_path(str(tmp_path / "shipped.py"))
    assert (r.read()[40:170] == dry[40:170]).all() and at(r, 50, 250) != BACKGROUND
