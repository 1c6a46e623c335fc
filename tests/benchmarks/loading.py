"""From a map's file to its first finished frame, with nothing of it cached.

Both start with a GL context and with their shader programs compiled.
"""

import numpy as np
from crowd import arcade_window
from harness import SIZE, peer_frames


def ours(path):
    import renderer as rn
    from renderer.gpu.context import create_offscreen_context

    ctx, live = create_offscreen_context(), []

    def fresh_renderer():
        while live:
            live.pop().close()
        live.append(r := rn.Renderer(SIZE, ctx=ctx))
        with r.frame() as f:
            f.rect((0, 0), 1)
            f.tilemap(rn.Tilemap(r.load_tileset(np.ones((1, 1, 4), np.uint8), 1), [[1]]))
        ctx.finish()

    def load():
        live.append(live[0].load_level(path))

    def draw():
        with live[0].frame() as f:
            f.level(live.pop())
        ctx.finish()

    return peer_frames(load, draw, fresh_renderer)


def arcade(path):
    (arcade, window), live = arcade_window(), []

    def load():
        maps = arcade.load_tilemap(path, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        live[:] = [arcade.Scene.from_tilemap(maps)]

    def draw():
        window.clear()
        live[0].draw(pixelated=True)
        window.ctx.finish()

    return peer_frames(load, draw)
