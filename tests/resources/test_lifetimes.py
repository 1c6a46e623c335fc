"""Releasing, closing, forking and interrupting."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BLUE, GREEN, RED, at, desktop, noise, on_linux, solid, wait_for

import renderer as rn
from renderer.gpu.packer import PAGE, ShelfPacker

LEVEL = rn.ASSETS / "platformer/laboratory.tmx"
KINDS = {
    "image": (lambda r: r.load_image(solid(RED)), lambda f, it: f.sprite(it, (0, 0))),
    "large image": (lambda r: r.load_image(solid(RED, 3000, 2)), lambda f, it: f.sprites(it, [(0, 0)] * 3)),
    "sheet": (
        lambda r: r.load_sheet(rn.ASSETS / "platformer/diver.png", (16, 24)),
        lambda f, it: f.sprite(it[1], (0, 0)),
    ),
    "tileset": (lambda r: r.load_tileset(noise(8), 4), lambda f, it: f.tilemap(rn.Tilemap(it, [[1]]))),
    "level": (lambda r: r.load_level(LEVEL), lambda f, it: f.level(it)),
    "font": (lambda r: r.load_font(size=9), lambda f, it: f.text("abc", (0, 0), font=it)),
    "liquid": (lambda r: r.load_liquid("oil"), lambda f, it: f.mask(it, (0, 0), size=9)),
    "effect": (lambda r: r.load_effect("fade"), lambda f, it: f.effect(it)),
    "canvas": (lambda r: r.make_canvas((8, 8)), lambda f, it: f.canvas(it)),
    "model": (lambda r: r.load_model(rn.ASSETS / "models/cube.raw"), lambda f, it: f.stage(rn.Camera3D()).model(it)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_released_gives_everything_back_and_cannot_be_drawn(r, kind):
    load, draw = KINDS[kind]

    def cycle():
        thing = load(r)
        with r.frame() as f:
            draw(f, thing)
            with pytest.raises(rn.ArgumentError, match="inside a frame"):
                thing.release()
        thing.release()
        thing.release()
        return thing, r.read(), (len(r._device._owned), len(r._atlas.names), sorted(r._atlas._packer._shelves))

    _, first, held = cycle()
    thing, again, held_later = cycle()
    assert np.array_equal(first, again) and held == held_later and len(held[2]) == 1
    with pytest.raises(rn.ArgumentError, match="has been released"), r.frame() as f:
        draw(f, thing)


def test_room_is_used_again_and_neighbours_are_unharmed(r):
    red = r.load_image(solid(RED))
    green = r.load_image(solid(GREEN))
    part = red.region((0, 0), (2, 2))
    with pytest.raises(rn.ArgumentError, match="only a part"):
        part.release()
    red.release()
    blue = r.load_image(solid(BLUE))
    with r.frame() as f:
        f.sprite(green, (0, 0))
        f.sprite(blue, (4, 0))
        with pytest.raises(rn.ArgumentError, match="has been released"):
            f.sprite(part, (0, 0))
    assert blue._place == red._place and (at(r, 0, 0), at(r, 4, 0)) == (GREEN, BLUE)


def test_what_is_shared_lasts_until_its_last_owner_goes(r):
    levels = [r.load_level(LEVEL) for _ in range(2)]
    water = r.load_liquid("water")
    copy = water.copy()

    def picture():
        with r.frame() as f:
            f.level(levels[1])
            f.mask(copy, (0, 20), size=64, depth=50)
        return r.read()

    before = picture()
    levels[0].release()
    water.release()
    r.load_image(noise(300))
    assert np.array_equal(picture(), before)


@given(st.lists(st.tuples(st.integers(1, PAGE), st.integers(1, 700), st.booleans()), max_size=40))
def test_rectangles_never_overlap_and_all_room_comes_back(requests):
    packer = ShelfPacker()
    held = []
    for width, height, free_one in requests:
        x, y, page = packer.place(width, height)
        area = rn.Rect(x, y + page * PAGE, width, height)
        assert x + width <= PAGE >= y + height and not any(area.overlaps(other) for other, _ in held)
        held.append((area, (x, y, page, width)))
        if free_one:
            packer.free(*held.pop(len(held) // 2)[1])
    for _, place in held:
        packer.free(*place)
    assert packer.place(PAGE, PAGE) == (0, 0, 0)


@on_linux
def test_a_short_soak_leaves_gl_objects_and_the_atlas_flat(project, tmp_path):
    program = "import soak, pathlib; print([s[1:3] for s in soak.soak(600, pathlib.Path(), 3, varied=False)])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(project), str(project / "tests")])}
    first, *later = eval(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment))
    assert later == [first, first]


USES = [
    lambda r, image, canvas: r.render([]),
    lambda r, image, canvas: r.read(),
    lambda r, image, canvas: r.resize((4, 4)),
    lambda r, image, canvas: r.load_image(solid(RED)),
    lambda r, image, canvas: r.load_level(LEVEL),
    lambda r, image, canvas: r.load_effect("fade"),
    lambda r, image, canvas: r.load_model(np.ones((1, 3, 3))),
    lambda r, image, canvas: r.make_canvas((2, 2)),
    lambda r, image, canvas: r.pick((0, 0)),
    lambda r, image, canvas: image.read(),
    lambda r, image, canvas: canvas.render([]),
]


def test_use_from_another_thread_or_after_closing(r):
    things = r, r.load_image(solid(RED)), r.make_canvas((2, 2))
    with ThreadPoolExecutor() as pool:
        for use in *USES, lambda r, image, canvas: image.release():
            with pytest.raises(rn.ContextError, match="thread"):
                pool.submit(use, *things).result()
    r.close()
    things[1].release()
    for use in USES:
        with pytest.raises(rn.ContextError, match="closed"):
            use(*things)


FORKS = """
import os, renderer as rn
with rn.Renderer((4, 4), reload=True) as r:
    r.load_liquid("oil")
    r.render([], clear="red")
    if child := os.fork():
        assert os.waitpid(child, 0)[1] == 0
        print(r.read()[0, 0])
    else:
        for use in r.read, lambda: rn.Renderer((4, 4)):
            try:
                use()
            except rn.ContextError as error:
                print(error, flush=True)
"""


@on_linux
def test_a_forked_child_is_told_and_ends_and_its_parent_goes_on():
    lines = subprocess.check_output([sys.executable, "-c", FORKS], text=True, timeout=60).splitlines()
    assert "process that made it" in lines[0] and "spawn" in lines[1] and lines[2] == "[255   0   0 255]"


@on_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_an_existing_output_as_it_was(tmp_path, name):
    number = signal.Signals[name]
    (out := tmp_path / "a.gif").write_text("mine")
    command = [sys.executable, "-m", "renderer", "demo", "crowd", "--seconds", "60", "-o", out]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        wait_for(lambda: len(list(tmp_path.iterdir())) > 1, "it start to record")
        process.send_signal(number)
        assert "Traceback" not in process.stderr.read() and process.wait() == 128 + number
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "mine"


def test_a_window_survives_shrinking_to_nothing_and_being_hidden(display, write):
    with desktop(
        display, "-m", "renderer", "run", write("a.raw", "-1 0 -1 1 0 -1 0 0 1"), "--size", "200x150"
    ) as window:

        def shown():
            return at(window.screen(), 100, 75)[0] > 60

        wait_for(shown, "the model")
        for away, back in (("windowsize", 1, 1), ("windowsize", 200, 150)), (("windowunmap",), ("windowmap",)):
            window.do(away[0], window.window, *away[1:])
            wait_for(lambda: not shown(), "it go")
            window.do(back[0], window.window, *back[1:])
            wait_for(shown, "it come back")
        window.do("windowfocus", window.window)
        assert "Traceback" not in window.quit()


@on_linux
def test_ctrl_c_while_a_shader_links_is_an_ordinary_interrupt():
    program = """if True:
        import signal, sys, _moderngl, renderer as rn
        signal.signal(signal.SIGINT, signal.default_int_handler)
        make = _moderngl.make_uniform
        _moderngl.make_uniform = lambda *arguments: signal.raise_signal(signal.SIGINT) or make(*arguments)
        try:
            with rn.Renderer((8, 8)) as r:
                r.load_liquid("water")
        except KeyboardInterrupt:
            sys.exit(130)
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 130
