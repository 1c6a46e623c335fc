"""Real windows and real key events, on a virtual display."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from support import BLACK, BLUE, GREEN, RED, WHITE, at, covered, desktop, load, wait_for

GAME = """
import sys, pyglet, renderer as rn
pyglet.options.dpi_scaling = sys.argv[1]

class Game:
    clear = "blue"
    def __init__(self, r):
        self.color = "red"
        self.mouse = None
    def update(self, dt, input):
        self.color = "lime" if input.held("right") else "red"
        if input.pressed("mouse_left"):
            self.mouse = [int(value) for value in input.mouse]
        if input.pressed("space"):
            print("jump")
    def render(self, f):
        f.rect((0, 0), 1, color=self.color)
        if self.mouse:
            f.rect(self.mouse, 1)

rn.Renderer((4, 4)).close()
rn.run(Game, size=(100, 50), scale=3)
"""

# pyglet's own Controller on a made-up device. One thing happens to it in each frame.
PAD_GAME = """
import json, pathlib, pyglet, renderer as rn
from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device, DeviceOpenException
from pyglet.input.controller import Relation
from renderer.app import window
from renderer.base.input import PAD_KEYS

class Pad(Device):
    def __init__(self):
        super().__init__(None, "pad")
        self.controls = [Button("a"), Button("up"), Button("guide"), AbsoluteAxis("x", -100, 100), AbsoluteAxis("y", -100, 100), AbsoluteAxis("z", 0, 100)]
    def get_controls(self):
        return self.controls

class Forbidden(Pad):
    def open(self, window=None, exclusive=False):
        raise DeviceOpenException("permission denied")

buttons = {name: Relation("button", n) for n, name in enumerate(["a", "dpup", "guide"])}
axes = {name: Relation("axis", n) for n, name in enumerate(["leftx", "lefty", "righttrigger"])}
first, later, forbidden = (Controller(kind(), buttons | axes) for kind in (Pad, Pad, Forbidden))

class Manager(ControllerManager):
    def get_controllers(self):
        return [forbidden, first]

manager = Manager()
window.controller_manager = lambda: manager

def move(pad, control, value):
    return lambda: setattr(pad.device.controls[control], "value", value)

def post(event, pad):
    return lambda: pyglet.app.platform_event_loop.post_event(manager, event, pad)

ACTIONS = [
    move(first, 0, 1), move(first, 0, 0), move(first, 2, 1), move(first, 3, 20), move(first, 3, 90), move(first, 3, 35),
    move(first, 3, -90), move(first, 3, 0), move(first, 4, -90), move(first, 1, 1), move(first, 4, 0), move(first, 1, 0),
    post("on_connect", later), move(later, 5, 80), post("on_disconnect", later),
]

class Game:
    def __init__(self, r):
        self.actions = list(ACTIONS)
        self.drawn = True
        self.seen = []
        self.axes = []
    def update(self, dt, input):
        if self.drawn:
            self.drawn = False
            self.done = not self.actions
            self.seen.append("+".join(key for key in sorted(PAD_KEYS) if input.held(key)) or "-")
            first_pad, later_pad = input.pads[0], input.pads[1]
            axes = first_pad.axis("left_x"), first_pad.axis("left_y"), later_pad.axis("right_trigger")
            self.axes.append([*(round(each, 2) for each in axes), later_pad.connected, later_pad.held("right_trigger")])
            if self.done:
                print(*self.seen[1:], input.untouched, input.frame_seconds > 0, later.device.is_open)
                pathlib.Path(__file__).with_name("axes.json").write_text(json.dumps(self.axes[1:]))
            else:
                self.act = self.actions.pop(0)
    def render(self, f):
        if not self.done:
            self.act()
        self.drawn = True

rn.run(Game, size=(100, 50), scale=1)
print(first.device.is_open)
"""


def area_of(app, color):
    screen = app.screen()
    screen[..., 3] = (screen == color).all(axis=2)
    return covered(screen) if screen[..., 3].any() else None


def sees(app, color, area):
    wait_for(lambda: area_of(app, color) == area, f"{color} over {area}")


def test_keys_mouse_and_resizing(display, write):
    with desktop(display, write("game.py", GAME), "real") as app:
        sees(app, RED, (0, 0, 3, 3))
        app.do("keydown", "Right")
        sees(app, GREEN, (0, 0, 3, 3))
        app.do("keyup", "Right", "key", "--delay", "0", "space")
        app.do("windowsize", app.window, 540, 330)
        sees(app, BLUE, (20, 40, 500, 250))
        sees(app, RED, (20, 40, 5, 5))
        assert at(app.screen(), 10, 10) == BLACK
        app.do("mousemove", 122, 92, "click", 1)
        sees(app, WHITE, (120, 90, 5, 5))
        app.do("key", "F11")
        sees(app, BLUE, (40, 100, 1200, 600))
        output = app.quit()
        assert output.count("jump") == 1
        assert "Traceback" not in output


def test_gamepads(display, write, tmp_path):
    command = [sys.executable, write("game.py", PAD_GAME)]
    result = subprocess.run(command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True, timeout=90)
    assert result.stdout.split() == [
        *("pad_a", "-", "-"),  # a button, and one that has no name
        *("-", "pad_right", "pad_right", "pad_left", "-"),  # the stick's dead zone, and no chatter at its edge
        *("pad_up", "pad_up", "pad_up", "-"),  # the stick and the D-pad share a key
        *("-", "pad_right_trigger", "-"),  # a pad that is unplugged lets go
        *("False", "True", "False", "False"),
    ], result.stderr
    left_x, left_y, trigger, connected, held = zip(*json.loads((tmp_path / "axes.json").read_text()), strict=True)
    assert left_x[2:8] == (0, 0.06, 0.88, 0.24, -0.88, 0)
    assert left_y[7:11] == (0, -0.88, -0.88, 0)
    assert (trigger[-3:], connected[-4:], held[-3:]) == ((0, 0.76, 0), (False, True, True, False), (False, True, False))


def test_a_dense_screen_gets_real_pixels(display, write):
    dense = "import pyglet.display.xlib as x; x.XlibScreen.get_dpi = x.XlibScreenXrandr.get_dpi = lambda self: 192\n"
    with desktop(display, write("game.py", dense + GAME), "stretch") as app:
        sees(app, BLUE, (0, 0, 600, 300))
        app.do("mousemove", 123, 63, "click", 1)
        sees(app, WHITE, (120, 60, 6, 6))
        app.quit()


def test_the_overlay_and_screenshots(display, tmp_path):
    def panel_shown():
        panel = app.screen()[8:338, 8:478]
        return (panel == (0x6F, 0xE3, 0xF0, 255)).all(axis=2).sum() > 40 and np.percentile(panel[..., :3], 80) < 50

    with desktop(display, "-m", "renderer", "demo", "--keys", "w:0", cwd=tmp_path) as app:
        wait_for(lambda: app.screen()[:540, :960, :3].any(axis=2).all(), "the game")
        assert not panel_shown()
        app.do("key", "F3")
        wait_for(panel_shown, "the overlay")
        app.do("key", "--delay", "200", "F4", "F6")
        wait_for(lambda: len(np.unique(app.screen()[:540, 500:960].view(np.uint32))) == 1, "the first batch's overdraw")
        app.do("key", "--delay", "200", "F3", "F12")
        wait_for((tmp_path / "screenshot-001.png").exists, "a screenshot")
        app.quit()
    assert load(tmp_path / "screenshot-001.png").shape == (270, 480, 4)


OFFSCREEN_BESIDE_A_WINDOW = """
import sys, renderer as rn

def draws(r, color):
    r.render([], clear=color)
    return tuple(r.read()[0, 0]) == color

others = [rn.Renderer((4, 4))] if sys.argv[1] == "before" else []

class Game:
    def __init__(self, r):
        pass
    def update(self, dt, input):
        if not others:
            others.append(rn.Renderer((4, 4)))
        assert draws(others[0], (0, 255, 0, 255))
    def render(self, f):
        f.rect((0, 0), (100, 50), color="blue")

rn.run(Game, size=(100, 50), scale=3)
print(draws(others[0], (255, 0, 0, 255)))
others[0].close()
"""


@pytest.mark.parametrize("when", ["before", "during"])
def test_an_offscreen_renderer_lives_beside_a_window(display, write, when):
    with desktop(display, write("game.py", OFFSCREEN_BESIDE_A_WINDOW), when) as app:
        sees(app, BLUE, (0, 0, 300, 150))
        assert app.quit().split() == ["True"]


def test_a_window_that_cannot_open_says_why(display):
    program = "import sys, renderer as rn; sys.modules['moderngl_window.context.pyglet.window'] = None; rn.run(print)"
    environment = os.environ | {"DISPLAY": display}
    result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert "cannot open a window: ModuleNotFoundError" in result.stderr.splitlines()[-1]
