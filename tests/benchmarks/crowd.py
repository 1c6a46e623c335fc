"""Moving 16x16 sprites from 8 images, drawn back to front by y. Each peer is used as its manual advises."""

import ctypes.util
import os

import numpy as np
from harness import SIZE, our_frames, peer_frames

SIDE, KINDS = 16, 8


class Crowd:
    def __init__(self, count, spread=1):
        rng, self.area = np.random.default_rng(0), np.float32(SIZE) * spread
        self.xy = rng.random((count, 2), np.float32) * self.area
        self.velocity = rng.random((count, 2), np.float32) * 4 - 2
        self.kind = rng.integers(KINDS, size=count)
        self.pictures = rng.integers(256, size=(KINDS, SIDE, SIDE, 4), dtype=np.uint8)

    def move(self):
        self.xy += self.velocity
        self.xy %= self.area


def bulk(count, spread=1):
    import renderer as rn

    crowd, r = Crowd(count, spread), rn.Renderer(SIZE)
    images = [r.load_image(picture) for picture in crowd.pictures]

    def frame():
        with r.frame() as f:
            f.sprites(images, crowd.xy, index=crowd.kind, depth=crowd.xy[:, 1])

    return our_frames(r, frame, crowd.move)


def mostly_unseen(count):
    """Spread over a hundred screens."""
    return bulk(count, 10)


def single(count):
    import renderer as rn

    crowd, r = Crowd(count), rn.Renderer(SIZE)
    images = [r.load_image(picture) for picture in crowd.pictures]
    own = [images[kind] for kind in crowd.kind]

    def frame():
        with r.frame() as f:
            for image, x, y in zip(own, *crowd.xy.T.tolist(), strict=True):
                f.sprite(image, (x, y), depth=y)

    return our_frames(r, frame, crowd.move)


def styled(case):
    """One call each, of the kind named, with the keywords that real games give."""
    import renderer as rn

    kind, count = case
    crowd, r = Crowd(count), rn.Renderer(SIZE)
    images = [r.load_image(picture) for picture in crowd.pictures]
    rows = [(images[k], tuple(xy), k % 2 == 0) for k, xy in zip(crowd.kind.tolist(), crowd.xy.tolist(), strict=True)]
    water = r.load_liquid("water")

    def sprites(f):
        for image, xy, faces_left in rows:
            f.sprite(image, xy, depth=xy[1], anchor=(0.5, 0.5), angle=xy[0], flip_x=faces_left, tint=(255, 200, 100))

    def rects(f):
        for _, xy, _ in rows:
            f.rect(xy, (12, 8), depth=xy[1], color=(255, 200, 100), radius=2, angle=xy[0], anchor=(0.5, 0.5))

    def circles(f):
        for _, xy, _ in rows:
            f.circle(xy, 6, depth=xy[1], color=(255, 200, 100), outline=1)

    def texts(f):
        for _, xy, _ in rows:
            f.text("+10", xy, depth=xy[1], color=(255, 200, 100), anchor=(0.5, 1), scale=1.5)

    def masks(f):
        for _, xy, _ in rows:
            f.mask(water, xy, size=(8, 6), soft=True, anchor=(0.5, 0.5), angle=xy[0], foam=0.5)

    def lights(f):
        for _, xy, _ in rows:
            f.light(xy, 10, color=(255, 200, 100), intensity=0.8, shadows=False)
        f.lighting("grey")

    draw = {each.__name__: each for each in (sprites, rects, circles, texts, masks, lights)}[kind]

    def frame():
        with r.frame() as f:
            draw(f)

    return our_frames(r, frame)


def empty(_):
    import renderer as rn

    r = rn.Renderer(SIZE)

    def frame():
        with r.frame():
            pass

    return our_frames(r, frame)


def arcade_window():
    os.environ["ARCADE_HEADLESS"] = "1"
    import arcade

    return arcade, arcade.Window(*SIZE, antialiasing=False)


def arcade_turning(count):
    return arcade(count, turning=True)


def arcade(count, turning=False):
    from PIL import Image

    crowd, (arcade, window) = Crowd(count), arcade_window()
    textures = [arcade.Texture(Image.fromarray(picture)) for picture in crowd.pictures]
    sprites = [(arcade.Sprite if turning else arcade.BasicSprite)(textures[kind]) for kind in crowd.kind]
    drawn = arcade.SpriteList(capacity=count)
    drawn.extend(sprites)
    if turning:
        drawn.color = 255, 200, 100

    def host():
        for sprite, x, y in zip(sprites, *crowd.xy.T.tolist(), strict=True):
            sprite.position = x, y
            if turning:
                sprite.angle = x
        drawn.sort(key=lambda sprite: sprite.center_y)
        drawn.write_sprite_buffers_to_gpu()

    def draw():
        window.clear()
        drawn.draw(pixelated=True)
        window.ctx.finish()

    return peer_frames(host, draw, crowd.move)


def pygame_ce(count):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame

    crowd, screen = Crowd(count), pygame.display.set_mode(SIZE)
    surfaces = np.empty(KINDS, object)
    surfaces[:] = [pygame.image.frombytes(p.tobytes(), (SIDE, SIDE), "RGBA").convert_alpha() for p in crowd.pictures]
    blits = []

    def host():
        order = crowd.xy[:, 1].argsort()
        places = zip(*crowd.xy[order].T.tolist(), strict=True)
        blits[:] = zip(surfaces[crowd.kind[order]].tolist(), places, strict=True)

    def draw():
        screen.fill("black")
        screen.fblits(blits)

    return peer_frames(host, draw, crowd.move)


def pyglet_batch(count):
    """A batch cannot be sorted, so this leaves the order to the depth buffer.

    That is less work than the others do, and wrong for translucent pixels.
    """
    import pyglet

    pyglet.options["headless"], pyglet.options["debug_gl"] = True, False
    crowd, window, batch = Crowd(count), pyglet.window.Window(*SIZE), pyglet.graphics.Batch()
    atlas = pyglet.image.atlas.TextureAtlas(256, 256)
    images = [atlas.add(pyglet.image.ImageData(SIDE, SIDE, "RGBA", picture.tobytes())) for picture in crowd.pictures]
    sprites = [pyglet.sprite.Sprite(images[kind], batch=batch) for kind in crowd.kind]
    pyglet.gl.glEnable(pyglet.gl.GL_DEPTH_TEST)

    def host():
        for sprite, x, y in zip(sprites, *crowd.xy.T.tolist(), strict=True):
            sprite.position = x, y, y / 4

    def draw():
        window.clear()
        batch.draw()
        pyglet.gl.glFinish()

    return peer_frames(host, draw, crowd.move)


def raylib(count):
    """Through its raw bindings, the faster of its two. It draws full batches itself, within its host time."""
    import raylib as rl

    crowd, finish = Crowd(count), ctypes.CDLL(ctypes.util.find_library("GL")).glFinish
    rl.SetTraceLogLevel(rl.LOG_ERROR)
    rl.InitWindow(*SIZE, b"crowd")
    pixels = rl.ffi.from_buffer(crowd.pictures)
    strip = rl.LoadTextureFromImage((pixels, SIDE, SIDE * KINDS, 1, rl.PIXELFORMAT_UNCOMPRESSED_R8G8B8A8))
    owned = [rl.ffi.new("Rectangle*", (0, SIDE * kind, SIDE, SIDE)) for kind in range(KINDS)] + [
        rl.ffi.new("Color*", rl.WHITE)
    ]

    def host():
        (*cells, white), order, draw = [each[0] for each in owned], crowd.xy[:, 1].argsort(), rl.DrawTextureRec
        rl.BeginDrawing()
        rl.ClearBackground(rl.BLACK)
        for kind, place in zip(crowd.kind[order].tolist(), crowd.xy[order].tolist(), strict=True):
            draw(strip, cells[kind], place, white)

    def draw():
        rl.rlDrawRenderBatchActive()  # the others do not show their picture either
        finish()

    return peer_frames(host, draw, crowd.move)


_BARE_VERTEX = """#version 330 core
in vec3 sprite;
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    uv = vec2(corner.x, (sprite.z + corner.y) * 0.125);
    gl_Position = vec4((sprite.xy + corner * 16.0) / vec2(640.0, 360.0) - 1.0, 0.0, 1.0);
}"""
_BARE_FRAGMENT = """#version 330 core
uniform sampler2D strip;
in vec2 uv;
out vec4 color;
void main() { color = texture(strip, uv); }"""


def bare_moderngl(count):
    """No renderer at all: the least that one on moderngl could do. No tint, turn, atlas or checks."""
    import moderngl

    from renderer.gpu.context import create_offscreen_context

    crowd, ctx = Crowd(count), create_offscreen_context()
    target = ctx.framebuffer(ctx.texture(SIZE, 4))
    strip = ctx.texture((SIDE, SIDE * KINDS), 4, crowd.pictures)
    strip.filter = moderngl.NEAREST, moderngl.NEAREST
    rows = np.column_stack([crowd.xy, crowd.kind]).astype(np.float32)
    buffer = ctx.buffer(rows, dynamic=True)
    program = ctx.program(vertex_shader=_BARE_VERTEX, fragment_shader=_BARE_FRAGMENT)
    quads = ctx.vertex_array(program, [(buffer, "3f/i", "sprite")])
    target.use()
    strip.use()
    ctx.enable(moderngl.BLEND)

    def host():
        rows[:, :2] = crowd.xy
        bits = crowd.xy[:, 1].copy().view(np.uint32)
        order = bits.astype(np.uint16).argsort(kind="stable")
        order = order.take((bits >> 16).astype(np.uint16).take(order).argsort(kind="stable"))
        buffer.write(rows.take(order, axis=0))

    def draw():
        target.clear()
        quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count)
        ctx.finish()

    return peer_frames(host, draw, crowd.move)


class Walker:
    def __init__(self, image):
        self.image, self.position = image, (0.0, 0.0)

    def render(self, f):
        f.sprite(self.image, self.position, depth=self.position[1])


def entities(recorded):
    """10,000 entities of one plain sprite each: the worst case for noting which made each call."""
    import renderer as rn

    crowd, r = Crowd(10_000), rn.Renderer(SIZE)
    images = [r.load_image(picture) for picture in crowd.pictures]
    walkers = [Walker(images[kind]) for kind in crowd.kind]

    def frame():
        for walker, x, y in zip(walkers, *crowd.xy.T.tolist(), strict=True):
            walker.position = x, y
        with r.frame() as f:
            if recorded:
                f.render(walkers)
            else:
                for walker in walkers:
                    walker.render(f)

    return our_frames(r, frame, crowd.move)
