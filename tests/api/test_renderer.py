import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import moderngl
import numpy as np
import pytest
from support import BLUE, GREEN, RED, at, load, noise, solid

import renderer as rn

NAN, XY = float("nan"), np.zeros((3, 2))

BAD_CALLS = {
    "depth must be finite, not nan": lambda f, image: f.sprite(image, (0, 0), depth=NAN),
    "(NaN or too large)": lambda f, image: f.sprite(image, (0, 0), depth=1e39),
    "depth must be a number, not '3'": lambda f, image: f.sprite(image, (0, 0), depth="3"),
    "position must be finite, not (nan, 0.0)": lambda f, image: f.sprite(image, (NAN, 0)),
    "position must be finite, not (0.0, inf)": lambda f, image: f.sprite(image, (0, np.inf), anchor=0.5),
    "position must be a pair": lambda f, image: f.sprite(image, 5),
    "angle must be finite": lambda f, image: f.sprite(image, (0, 0), angle=np.inf, anchor=1),
    "anchor must be finite": lambda f, image: f.sprite(image, (0, 0), anchor=(NAN, 0)),
    "scale, must be finite, not (nan, nan)": lambda f, image: f.sprite(image, (0, 0), scale=NAN),
    "size must be a pair": lambda f, image: f.sprite(image, (0, 0), size=(1, 2, 3)),
    "unknown blend 'additive'": lambda f, image: f.sprite(image, (0, 0), blend="additive"),
    "unknown colour 'gren'": lambda f, image: f.sprite(image, (0, 0), tint="gren"),
    "integers from 0 to 255, not (0.5, 0, 0)": lambda f, image: f.sprite(image, (0, 0), tint=(0.5, 0, 0)),
    "r.load_image() returns, not 'hero.png'": lambda f, image: f.sprite("hero.png", (0, 0)),
    "r.load_material() returns": lambda f, image: f.sprite(image, (0, 0), material="flash"),
    "depth has 2 rows, but positions has 3": lambda f, image: f.sprites(image, XY, depth=np.zeros(2)),
    "depth[1] must be finite": lambda f, image: f.sprites(image, XY, depth=np.array([0, NAN, 0])),
    "positions[0] must be finite": lambda f, image: f.sprites(image, XY + 1e300),
    "in shape (N, 2), not float64 in shape (2, 3)": lambda f, image: f.sprites(image, XY.T),
    "tint[0] must be from 0 to 255": lambda f, image: f.sprites(image, XY, tint=np.full((3, 3), 256)),
    "index -1 is out of range": lambda f, image: f.sprites([image], XY, index=np.array([0, -1, 0])),
    "flip_x has 2 rows": lambda f, image: f.sprites(image, XY, flip_x=(False, False)),
    "keyword of sprite() 'angel'; the closest is 'angle'": lambda f, image: f.sprite(image, (0, 0), angel=3),
    "needs index=": lambda f, image: f.sprites([image, image], XY),
    "end must be finite": lambda f, image: f.spark((0, 0), (NAN, 0)),
    "r.load_liquid() returns": lambda f, image: f.mask("water", (0, 0), size=4),
    "needs a size, an image": lambda f, image: f.mask("water", (0, 0)),
    "fill must be from 0 to 1": lambda f, image: f.mask("water", (0, 0), size=1, fill=60),
    "expected a Tilemap": lambda f, image: f.tilemap(image),
    "has no render(frame)": lambda f, image: f.render([image]),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_a_bad_call_names_its_cause_and_the_next_frame_is_right(r, message):
    image = r.load_image(solid(RED))
    with pytest.raises(rn.ArgumentError, match=re.escape(message)), r.frame() as f:
        f.sprite(image, (8, 0))
        BAD_CALLS[message](f, image)
    with r.frame(clear="blue") as f:
        f.sprite(image, (0, 0))
    assert (at(r, 0, 0), at(r, 8, 0), r.stats.calls) == (RED, BLUE, 1)


def test_an_exception_inside_a_frame_keeps_the_last_picture(r):
    r.render([], clear="red")
    with pytest.raises(ZeroDivisionError), r.frame(clear="blue"):
        raise ZeroDivisionError
    assert at(r, 0, 0) == RED


def test_calls_at_the_wrong_time(r):
    image = r.load_image(solid(RED))
    with r.frame() as f:
        for action in r.read, lambda: r.render([]), lambda: r.resize((4, 4)):
            with pytest.raises(rn.ArgumentError, match="inside a frame"):
                action()
    for frame in f, f.screen:
        with pytest.raises(rn.ArgumentError, match="has ended"):
            frame.sprite(image, (0, 0))
    with ThreadPoolExecutor() as pool, pytest.raises(rn.ContextError, match="thread"):
        pool.submit(r.read).result()


def test_a_changed_cell_that_is_no_tile(r):
    tilemap = rn.Tilemap(r.load_tileset(solid(RED), 4), [[1]])
    tilemap.cells[0, 0] = 9
    with pytest.raises(rn.ArgumentError, match="no tile 9"), r.frame() as f:
        f.tilemap(tilemap)
    with pytest.raises(rn.ArgumentError, match="no tile -1"):
        tilemap.cells = [[-1]]


def test_bad_images_and_sizes(r, write, tmp_path):
    r.save(tmp_path / "whole.png")
    for source, message in [
        (tmp_path / "gone.png", "gone.png: cannot read"),
        (write("text.png", "hello"), "text.png: this is not an image"),
        (write("cut.png", (tmp_path / "whole.png").read_bytes()[:50]), "cut.png: cannot read"),
        (np.zeros((4, 4, 4)), "must be uint8"),
        (np.zeros((0, 4, 4), np.uint8), "empty"),
        (np.zeros((1, 20000, 4), np.uint8), "too large"),
        (None, "expected a picture's path"),
    ]:
        with pytest.raises(rn.RendererError, match=message):
            r.load_image(source)
    for size in (0, 5), (1.5, 2), 640, (100_000, 1):
        with pytest.raises(rn.ArgumentError, match="size"):
            rn.Renderer(size, ctx=r.ctx)


def test_saving(r, tmp_path):
    r.render([], clear=(255, 0, 0, 128))
    r.save(tmp_path / "a.png")
    assert at(load(tmp_path / "a.png"), 0, 0) == (255, 0, 0, 128)
    for name in "missing/a.png", "a.nonsense":
        with pytest.raises(rn.AssetError, match=Path(name).name):
            r.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_two_renderers_with_their_own_contexts():
    with rn.Renderer((8, 8)) as one:
        with rn.Renderer((8, 8)) as two:
            red, green = one.load_image(solid(RED)), two.load_image(solid(GREEN))
            with one.frame() as f, two.frame() as g:
                f.sprite(red, (0, 0))
                g.sprite(green, (0, 0))
                with pytest.raises(rn.ArgumentError, match="another renderer"):
                    f.sprite(green, (0, 0))
            assert (at(one, 0, 0), at(two, 0, 0)) == (RED, GREEN)
        assert at(one, 0, 0) == RED
        with pytest.raises(rn.ArgumentError, match="closed"), one.frame() as f:
            f.sprites(green, XY)
        with pytest.raises(rn.ContextError, match="closed"):
            two.read()


def test_a_joined_context_keeps_its_state_and_can_show_the_picture(r):
    ctx, picture = r.ctx, noise(64, 48)
    theirs = ctx.simple_framebuffer((128, 96))
    theirs.use()
    sampler = ctx.sampler()
    sampler.use(1)
    ctx.enable(moderngl.CULL_FACE | moderngl.DEPTH_TEST)
    ctx.cull_face, ctx.wireframe = "front_and_back", True
    with r.frame() as f:
        f.sprite(r.load_image(picture), (0, 0))
    r.present(theirs)
    shown = np.frombuffer(theirs.read(components=4), np.uint8).reshape(96, 128, 4)
    assert np.array_equal(shown[::-1], picture.repeat(2, 0).repeat(2, 1))
    assert ctx.fbo is theirs and ctx.wireframe
    ctx.cull_face = "back"
    for thing in sampler, theirs, *theirs.color_attachments, theirs.depth_attachment:
        thing.release()


def test_resize(r):
    water = r.load_liquid("water")
    for size in (10, 20), (90, 70):
        r.resize(size)
        with r.frame() as f:
            f.mask(water, (0, 0), size=size)
        assert r.read().shape == (size[1], size[0], 4) and r.read()[2:, :, 3].min() > 0


@pytest.mark.skipif(sys.platform != "linux", reason="hides EGL's drivers")
def test_a_machine_without_gl_is_told_what_to_install():
    hidden = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
    result = subprocess.run([sys.executable, "-m", "renderer", "doctor"], env=hidden, capture_output=True, text=True)
    assert result.returncode == 1 and "apt-get install" in result.stderr and "Traceback" not in result.stderr


def test_a_plain_picture_does_not_import_shapely():
    program = "import sys, renderer as rn; rn.Renderer((8, 8)).render([]); sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_first_picture_imports_no_more_than_it_needs(tmp_path):
    program = f"""
import sys, renderer as rn
r = rn.Renderer((8, 8))
with r.frame() as f:
    f.sprite(r.load_image(rn.ASSETS / "platformer/coil.png"), (0, 0))
r.save({str(tmp_path / "a.png")!r})
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    heavy = "pyrr", "scipy", "shapely", "xml", "PIL.TiffImage", "renderer.sectors", "renderer.gpu.user_program"
    assert [name for name in loaded if name.startswith(heavy)] == []


@pytest.mark.parametrize("clear", ["navy", "#0000"])
def test_read_fills_a_callers_array_and_gives_rgb(r, clear):
    with r.frame(clear=clear) as f:
        f.rect((4, 4), (20, 20), color=(255, 0, 0, 128))
    expected = r.read()
    assert at(expected, 9, 9) == ((128, 0, 64, 255) if clear == "navy" else (255, 0, 0, 128))
    assert np.array_equal(r.read(rgb=True), expected[..., :3])
    batch = np.zeros((2, 48, 64, 4), np.uint8)
    channels_first = np.zeros((3, 48, 64), np.uint8)
    for out in batch[1], batch[0, ::-1], np.zeros((48, 64, 3), np.uint8), channels_first.transpose(1, 2, 0):
        assert r.read(out) is out
        assert np.array_equal(out, expected[..., : out.shape[2]])


def test_read_refuses_an_array_that_it_cannot_fill(r):
    for out in np.zeros((64, 48, 4), np.uint8), np.zeros((48, 64, 4)), [[0]]:
        with pytest.raises(
            rn.ArgumentError, match=r"out must be a uint8 array in shape \(48, 64, 4\) or \(48, 64, 3\)"
        ):
            r.read(out)
    with pytest.raises(rn.ArgumentError, match=r"shape \(48, 64, 3\), not uint8 in shape \(48, 64, 4\)"):
        r.read(np.zeros((48, 64, 4), np.uint8), rgb=True)
    with pytest.raises(rn.ArgumentError, match="read-only"):
        r.read(np.broadcast_to(np.uint8(0), (48, 64, 4)))


@pytest.mark.parametrize("style", [{}, {"anchor": 0.5}, {"scale": 2, "tint": "red"}])
def test_a_fault_found_at_the_frames_end_names_its_call(r, style):
    image = r.load_image(solid(RED))
    with pytest.raises(rn.ArgumentError, match="position must be finite.* call 1004 of the frame"), r.frame() as f:
        f.sprite(image, (0, 0), **style)
        f.sprites(image, np.zeros((1000, 2)))
        f.sprites(image, np.zeros((0, 2)))
        f.sprites(image, np.zeros((2, 2)))
        f.sprite(image, (0, 0))
        f.sprite(image, (0, float("nan")), **style)
        f.sprites(image, np.zeros((5, 2)))


def test_the_short_cuts_for_single_calls_take_and_refuse_what_the_full_checks_do(r):
    image = r.load_image(solid(RED))
    with r.frame() as f:
        f.rect((np.uint8(20), 10), (300, 300), depth=np.int8(100))
        for message, call in {
            "by position it takes image, position": lambda: f.sprite(image, (0, 0), None, 5, 20),
            "angle must be a number": lambda: f.sprite(image, (0, 0), angle=None),
            "align": lambda: f.text("a", (0, 0), align=np.array([2.0, 3.0])),
        }.items():
            with pytest.raises(rn.ArgumentError, match=message):
                call()
    assert (at(r, 19, 30)[3], at(r, 20, 30)[3]) == (0, 255)
