"""Typing, a game's window options and its ImGui, in real windows on a virtual display."""

import ctypes
import json
import math
import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import pairwise

import pytest
from support import BLUE, RED, at, desktop, save, solid, wait_for

import renderer as rn
from renderer.app.window_options import WindowOptions

# After each frame it writes down what it has seen. The source of `Game` is added to it.
PROGRAM = """
import json, os, pathlib, time, renderer as rn
from renderer.app.window_options import WindowOptions

class Base:
    clear = "blue"
    def __init__(self, r):
        self.r = r
        self.window = WindowOptions()
        self.seen = {"text": "", "events": [], "wheel": 0, "frames": 0}
        self.start()
    def start(self):
        pass
    def update(self, dt, input):
        self.seen["text"] += input.text
        self.seen["wheel"] += input.wheel
        self.seen["events"] += [event.text or f"{event.kind}:{event.key}" for event in input.events]
        self.play(input)
    def play(self, input):
        pass
    def render(self, f):
        self.seen["frames"] += 1
        self.seen["fullscreen"] = self.window.fullscreen
        pathlib.Path("next.json").write_text(json.dumps(self.seen))
        os.replace("next.json", "seen.json")
"""


@pytest.fixture
def play(display, write, tmp_path):
    """Runs a game, and gives its desktop. That has `seen()`, and `until(name, condition)` to wait on a part of it."""

    def seen():
        return json.loads((tmp_path / "seen.json").read_text())

    def until(name, condition):
        wait_for(lambda: condition(seen()[name]), f"the right {name}", seconds=20)
        return seen()[name]

    def settle():
        frames = seen()["frames"]
        until("frames", lambda now: now > frames + 3)

    @contextmanager
    def play(game, options=""):
        program = write("game.py", f"{PROGRAM}{game}\nrn.run(Game, size=(320, 200), scale=1, {options})")
        with desktop(display, program, cwd=tmp_path) as app:
            wait_for((tmp_path / "seen.json").exists, "a frame")
            app.seen, app.until, app.settle = seen, until, settle
            yield app

    return play


def x_tool(display, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"this needs {command[0]}")
    environment = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


def focus_new_window(app):
    """Going to or from full screen makes a new window, and there is no window manager to give it the keyboard."""
    old = app.window
    app.window = wait_for(
        lambda: set(app.do("search", "--onlyvisible", "--name", ".").split()) - {old}, "a window"
    ).pop()
    app.do("windowfocus", "--sync", app.window)


def test_typing_with_shift_dead_keys_and_repeat(play, display):
    x_tool(display, "setxkbmap", "de")
    with play("Game = Base") as app:
        typed = ""
        for change in "mousemove 20 20", "mousemove 900 700", "key F11":
            app.do(*change.split())
            if change == "key F11":
                focus_new_window(app)
            app.do("key", "shift+z", "o", "dead_acute", "e", "space", "udiaeresis", "dead_circumflex", "a", "at", "1")
            typed += "Zoé üâ@1"
            assert app.until("text", lambda text, typed=typed: text.count("1") == typed.count("1")) == typed

        before = len(app.seen()["events"])
        app.do("key", "--delay", "0", "a", "BackSpace", "b", "Return", "ctrl+s", "Tab")
        events = app.until("events", lambda events: events[-1] == "release:tab")[before:]
        assert [event.removeprefix("press:") for event in events if not event.startswith("release")] == [
            *("a", "a", "backspace", "b", "b", "enter", "ctrl", "s", "tab")
        ]

        for key, repeated in ("x", "x"), ("BackSpace", "repeat:backspace"):
            app.do("keydown", key)
            app.until("events", lambda events, repeated=repeated: events[-3:] == [repeated] * 3)
            app.do("keyup", key)
        assert app.seen()["events"].count("press:x") == 1
        app.quit()


def test_no_key_sticks_or_is_lost_and_no_accent_crashes_in_the_c_locale(play, display, monkeypatch):
    x_tool(display, "setxkbmap", "de")
    monkeypatch.setenv("LC_ALL", "C")
    with play("Game = Base") as app:
        one = 10  # its key code; by name, xdotool would let go of Shift first
        app.do("keydown", one, "keydown", "Shift_L", "keyup", one, "keyup", "Shift_L", "key", "udiaeresis")
        app.do("keydown", "Tab")
        app.until("events", lambda events: "press:tab" in events)
        root = x_tool(display, "xwininfo", "-root", "-int").split()[3]
        app.do("mousemove", 900, 700, "windowfocus", root, "keyup", "Tab")
        app.until("events", lambda events: "release:tab" in events)
        app.do("windowfocus", app.window, "key", "Tab")
        assert app.until("events", lambda events: events.count("release:tab") == 2) == [
            *("press:1", "1", "press:shift", "release:1", "release:shift", "ü"),
            *("press:tab", "release:tab") * 2,
        ]
        app.quit()


@pytest.mark.parametrize(("layout", "text"), [("fr", "&1zZ"), ("ru", "1!цЦ")])
def test_keys_are_pressed_with_shift_and_on_other_layouts(play, display, layout, text):
    x_tool(display, "setxkbmap", layout)
    with play("Game = Base") as app:
        for code in 10, 25:  # 1 and W on a US keyboard
            app.do("key", code, "keydown", "Shift_L", "key", code, "keyup", "Shift_L")
        app.until("text", lambda typed: typed == text)
        letter = {"fr": "z", "ru": "w"}[layout]
        pressed = [event.removeprefix("press:") for event in app.seen()["events"] if event.startswith("press")]
        assert pressed == ["1", "shift", "1", letter, "shift", letter]
        app.quit()


SLOW_FRAMES = """
class Game(Base):
    def render(self, f):
        time.sleep(0.06)
        super().render(f)
"""
BETWEEN_STEPS = """
class Game(Base):
    def start(self):
        self.window.between_steps = {}
        self.steps = 0
        self.seen["moments"] = []
    def play(self, input):
        self.steps += 1
    def render(self, f):
        self.seen["moments"] = self.seen["moments"][-200:] + [(self.steps, self.window.step_fraction, f.time)]
        super().render(f)
"""


@pytest.mark.parametrize(
    ("game", "step"), [(SLOW_FRAMES, 0.01), (BETWEEN_STEPS.format(True), 0.2)], ids=["several steps", "none"]
)
def test_nothing_is_lost_or_doubled_whatever_steps_a_frame_has(play, game, step):
    with play(game, f"step={step}") as app:
        app.do("type", "Hello, all good books")
        app.do("click", 4, "key", "Return")
        events = app.until("events", lambda events: "release:enter" in events)
        app.settle()
        assert (app.seen()["text"], app.seen()["wheel"]) == ("Hello, all good books", 1)
        assert events.count("press:o") == events.count("release:o") == 5
        app.quit()


@pytest.mark.parametrize("asked", [True, False])
def test_frames_come_between_steps_only_if_asked(play, asked):
    with play(BETWEEN_STEPS.format(asked), "step=0.2") as app:
        moments = app.until("moments", lambda moments: moments[-1][0] >= 4)
        app.quit()
    assert all(0 <= fraction <= 1 for _, fraction, _ in moments)
    assert [time for *_, time in moments] == pytest.approx([(steps - 1 + part) * 0.2 for steps, part, _ in moments])
    assert all(earlier[2] < later[2] for earlier, later in pairwise(moments))
    assert any(earlier[0] == later[0] for earlier, later in pairwise(moments)) == asked
    assert ({fraction for _, fraction, _ in moments} == {1}) != asked


CHANGING_WINDOW = """
class Game(Base):
    def start(self):
        self.window = WindowOptions(title="First", icon="icon.png", debug_keys=False)
    def play(self, input):
        if input.pressed("t"):
            self.window.title = "Zoë's game"
            self.window.icon = self.r.load_image("icon.png").region((0, 1), (2, 1))
        if input.pressed("f"):
            self.window.fullscreen = not self.window.fullscreen
        self.window.debug_keys ^= input.pressed("d")
"""


def test_a_game_changes_its_title_icon_screen_and_debug_keys(play, display, tmp_path):
    def icon_corners():
        form = "-notype", "-f", "_NET_WM_ICON", "32x", " $0+", "_NET_WM_ICON"
        width, _, *pixels = x_tool(display, "xprop", "-id", app.window, *form).replace(",", "").split()[1:]
        return [int(pixels[int(width, 16) * row], 16) & 0xFFFFFFFF for row in (0, 32)]

    def has_inspector():
        return at(app.screen(), 12, 12) != BLUE

    icon = solid(RED, 2)
    icon[1] = 0, 255, 0, 255
    save(icon, tmp_path / "icon.png")
    with play(CHANGING_WINDOW) as app:
        assert app.do("getwindowname", app.window) == "First\n"
        assert icon_corners() == [0xFFFF0000] * 2
        app.do("key", "F3", "F12", "t")
        wait_for(lambda: app.do("getwindowname", app.window) == "Zoë's game\n", "the new title")
        app.settle()
        assert icon_corners() == [0xFF00FF00] * 2
        assert "press:f3" in app.seen()["events"]
        assert not has_inspector() and not list(tmp_path.glob("screenshot*"))
        app.do("key", "d")
        app.settle()
        app.do("key", "F3")
        wait_for(has_inspector, "the inspector")
        app.do("key", "d")
        wait_for(lambda: not has_inspector(), "the inspector go")

        app.do("key", "f")
        focus_new_window(app)
        wait_for(lambda: at(app.screen(), 1270, 790) == BLUE, "the full screen")
        assert icon_corners() == [0xFF00FF00] * 2
        app.do("key", "F11")
        focus_new_window(app)
        app.until("fullscreen", lambda fullscreen: fullscreen is False)
        app.settle()
        assert at(app.screen(), 1270, 790) != BLUE
        app.quit()


def pointer_is_visible(display):
    """Asks the X server for the pointer's picture, which no screenshot includes."""

    class CursorImage(ctypes.Structure):
        _fields_ = (
            ("place", ctypes.c_short * 2),
            ("size", ctypes.c_ushort * 2),
            ("hot_spot", ctypes.c_ushort * 2),
            ("serial", ctypes.c_ulong),
            ("pixels", ctypes.POINTER(ctypes.c_ulong)),
        )

    xlib = ctypes.CDLL("libX11.so.6")
    fixes = ctypes.CDLL("libXfixes.so.3")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    fixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
    connection = ctypes.c_void_p(xlib.XOpenDisplay(display.encode()))
    image = fixes.XFixesGetCursorImage(connection).contents
    xlib.XCloseDisplay(connection)
    return any(image.pixels[: math.prod(image.size)])


TOOLS = """
from imgui_bundle import imgui

class Game(Base):
    def start(self):
        self.window = WindowOptions(imgui=self.tools, cursor=False)
        self.water = self.r.load_liquid("water")
        self.seen["field"] = ""
    def play(self, input):
        if input.pressed("f1"):
            self.window.imgui = None
            self.window.cursor = True
    def tools(self):
        imgui.set_next_window_pos((100, 0))
        imgui.set_next_window_size((200, 100))
        imgui.begin("Tools")
        _, self.seen["field"] = imgui.input_text("name", self.seen["field"])
        imgui.end()
"""


@pytest.mark.parametrize("options", ["", "tune=['water']"])
def test_imgui_is_drawn_over_a_game_and_keeps_what_it_takes(play, display, options):
    with play(TOOLS, options) as app:
        wait_for(lambda: at(app.screen(), 20, 150) == BLUE and at(app.screen(), 150, 80) != BLUE, "the tools")
        wait_for(lambda: not pointer_is_visible(display), "the pointer go")
        app.do("keydown", "Shift_L")
        app.until("events", lambda events: "press:shift" in events)  # ImGui takes a key and a move in separate frames
        app.do("mousemove", 150, 36, "click", 1, "click", 4)
        wait_for(lambda: pointer_is_visible(display), "the pointer over the tools")
        app.settle()
        app.do("keyup", "Shift_L", "key", "a", "b", "c", "Left", "BackSpace")
        app.until("field", lambda field: field == "ac")
        app.do("key", "Escape")
        app.until("field", lambda field: field == "")
        app.settle()
        app.do("mousemove", 20, 150, "click", 3)
        app.settle()
        app.do("key", "F1")
        wait_for(lambda: at(app.screen(), 150, 80) == BLUE, "the tools go")
        wait_for(lambda: pointer_is_visible(display), "the pointer")
        app.do("mousemove", 150, 36, "click", 1)
        events = app.until("events", lambda events: "release:mouse_left" in events)
        keys = "shift", "mouse_right", "f1", "mouse_left"
        assert events == [f"{kind}:{key}" for key in keys for kind in ("press", "release")]
        assert app.seen()["wheel"] == 0
        app.quit()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("full_screen", True, "closest is 'fullscreen'"),
        ("title", 7, "text"),
        ("imgui", True, "function"),
        ("cursor", "hand.png", "True or False"),
        ("icon", 7, "expected a picture's path"),
    ],
)
def test_bad_options(name, value, message):
    with pytest.raises(rn.ArgumentError, match=message):
        setattr(WindowOptions(), name, value)


def test_a_mistyped_keyword_is_a_type_error_with_a_hint():
    with pytest.raises(TypeError, match=r"WindowOptions\(\) 'titel'; the closest is 'title'") as caught:
        WindowOptions(titel="Mine")
    assert isinstance(caught.value, rn.ArgumentError)


def test_an_icon_is_read_when_it_is_set_and_not_again(tmp_path):
    path = tmp_path / "icon.png"
    with pytest.raises(rn.AssetError, match=r"icon\.png"):
        WindowOptions(icon=path)
    save(solid(RED, 2), path)
    options = WindowOptions(icon=path)
    path.unlink()
    options.icon = tmp_path / "icon.png"
    with pytest.raises(rn.AssetError, match=r"other\.png"):
        options.icon = tmp_path / "other.png"
    assert options.icon == path and (options._icon_pixels == RED).all()


def test_a_games_own_window_and_title_are_left_alone(play):
    game = """
class Game(Base):
    def start(self):
        self.window = type("Pane", (), {"fullscreen": "mine", "title": "Pane"})()
        self.title = "Chapter 1"
"""
    with play(game, "title='Mine'") as app:
        app.settle()
        assert (app.do("getwindowname", app.window), app.seen()["fullscreen"]) == ("Mine\n", "mine")
        app.quit()
