"""Real windows and real key events, on a virtual display."""

import numpy as np
from support import BLACK, BLUE, GREEN, RED, WHITE, at, covered, desktop, load, wait_for

GAME = """
import sys, pyglet, renderer as rn
pyglet.options.dpi_scaling = sys.argv[1]

class Game:
    clear = "blue"
    def __init__(self, r):
        self.color, self.mouse = "red", None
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
        assert app.quit().count("jump") == 1


def test_a_dense_screen_gets_real_pixels(display, write):
    dense = "import pyglet.display.xlib as x; x.XlibScreen.get_dpi = x.XlibScreenXrandr.get_dpi = lambda self: 192\n"
    with desktop(display, write("game.py", dense + GAME), "stretch") as app:
        sees(app, BLUE, (0, 0, 600, 300))
        app.do("mousemove", 123, 63, "click", 1)
        sees(app, WHITE, (120, 60, 6, 6))
        app.quit()


def test_the_overlay_and_screenshots(display, tmp_path):
    def panel_shown():
        return (app.screen()[8:340, 8:480] == (0x6F, 0xE3, 0xF0, 255)).all(axis=2).sum() > 40

    with desktop(display, "-m", "renderer", "demo", "--keys", "w:0", cwd=tmp_path) as app:
        wait_for(lambda: app.screen()[:540, :960, :3].any(axis=2).all(), "the game")
        app.do("key", "F3")
        wait_for(panel_shown, "the overlay")
        app.do("key", "--delay", "200", "F4", "F6")
        wait_for(lambda: len(np.unique(app.screen()[:540, 500:960].view(np.uint32))) == 1, "the first batch's overdraw")
        app.do("key", "--delay", "200", "F3", "F12")
        wait_for((tmp_path / "screenshot-001.png").exists, "a screenshot")
        app.quit()
    assert load(tmp_path / "screenshot-001.png").shape == (270, 480, 4)
