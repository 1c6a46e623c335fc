"""Frames with loads, releases, reloads and resizes, for as long as asked: `python tests/soak.py [FRAMES]`."""

import gc
import resource
import shutil
import sys
import tempfile
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np
from support import noise

import renderer as rn
from renderer.sectors import World
from renderer.testing.shared_context import SharedContext

ROUND = 100  # frames, after which the same things are loaded as before
SCENE = "load cube.raw\nload diver.png frames 16 24\npool water 0 0 9 9\ntext {} 0 0\neffect tint.glsl\nlight 4 4 20"
TINT = "vec4 liquid(Liquid l) {{ return scene(l.position) * 0.{}; }}"


class Sample(NamedTuple):
    frame: int
    gl_objects: int
    atlas_pixels: int
    python_objects: int
    megabytes: float


def soak(frames, folder, samples, varied=True):
    """Unless `varied`, every round has the same sizes, so that caches are full after the first."""
    context, rng = SharedContext(), np.random.default_rng(0)
    for name in "models/cube.raw", "platformer/diver.png":
        shutil.copy(rn.ASSETS / name, folder)
    (folder / "tint.glsl").write_text(TINT.format(9))
    (folder / "a.scene").write_text(SCENE.format(0))
    with rn.Renderer((64, 48), ctx=context.ctx, reload=True) as r:
        scene, images, loaded = rn.Scene(r, folder / "a.scene"), deque(), {}
        loaders = {
            "level": lambda: r.load_level(rn.ASSETS / "platformer/laboratory.tmx"),
            "model": lambda: r.load_model(rng.random((300, 4, 3))),
            "canvas": lambda: r.make_canvas(rng.integers(4, 60, 2)),
            "font": lambda: r.load_font(size=int(rng.integers(8, 30))),
            "large": lambda: r.load_image(noise(2100, 2)),
            "bloom": lambda: r.load_effect("bloom").update(glow_radius=8),
        }
        for number in range(frames + 1):
            turn = number % ROUND
            rng = rng if varied or turn else np.random.default_rng(0)
            for place, (name, load) in enumerate(loaders.items()):
                if name not in loaded or turn == place * 10:
                    old, loaded[name] = loaded.get(name), load()
                    if old is not None:
                        old.release()
            images.append(r.load_image(np.full((*rng.integers(1, 120, 2), 4), 200, np.uint8)))
            if len(images) > 30:
                images.popleft().release()
            if turn == 0:
                world = World.load(rn.ASSETS / "cloister/cloister.map")
            if turn == 50:
                gc.collect()  # the last world's GL objects go when it does
            if turn in (70, 80):
                name, text = ("a.scene", SCENE) if turn == 70 else ("tint.glsl", TINT)
                (folder / name).write_text(text.format(number // ROUND % 2 * 5 + 90))
                r._reloader.catch_up(at_once=True)
            if turn % 25 == 1:
                r.resize(rng.integers(8, 80, 2))
                loaded["canvas"].resize(rng.integers(4, 60, 2))
            with r.frame(time=number / 60) as f:
                for image in images:
                    f.sprite(image, (0, 0))
                images[-1].write(images[-1].read())
                if turn % 10 == 0:
                    f.ribbon(rng.random((9, 2)) * 40, image=images[-1])
                    with loaded["canvas"].frame(keep=True) as inner:
                        inner.level(loaded["level"])
                    f.sprites([loaded["canvas"], loaded["large"]], [(0, 0), (1, 1)], index=np.arange(2))
                    f.stage(rn.Camera3D()).model(loaded["model"])
                    f.world(world, world.start)
                    f.text(str(number), (0, 0), font=loaded["font"])
                    f.effect(loaded["bloom"], depth=1)
                    scene.render(f)
            if turn == 0:
                context.count_live_objects()  # so that the released ones do not pile up in its notes
            if number and number % (frames // samples) == 0:
                gc.collect()
                atlas = np.prod(r._atlas._textures[0].size)
                resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
                yield Sample(
                    number, context.count_live_objects(), int(atlas), len(gc.get_objects()), round(resident, 1)
                )
        assert not r.reload_errors
    assert context.clean_up() == []
    context.ctx.release()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for sample in soak(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(scratch), 10):
            print(sample, flush=True)
