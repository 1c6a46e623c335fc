"""Labels whose text is new in every frame."""

import itertools

import numpy as np
from crowd import arcade_window
from harness import SIZE, our_frames, peer_frames


def places_and_texts(count):
    places = (np.random.default_rng(0).random((count, 2)) * SIZE).astype(int).tolist()
    return places, ([f"Score: {tick * count + n}" for n in range(count)] for tick in itertools.count(1000))


def ours(count):
    import renderer as rn

    r, (places, texts) = rn.Renderer(SIZE), places_and_texts(count)

    def frame():
        with r.frame() as f:
            for text, place in zip(next(texts), places, strict=True):
                f.text(text, place)

    return our_frames(r, frame)


def arcade(count):
    (arcade, window), (places, texts) = arcade_window(), places_and_texts(count)
    from pyglet.graphics import Batch

    batch = Batch()
    labels = [arcade.Text("", *place, font_size=12, batch=batch) for place in places]  # 12 points are 16 pixels

    def host():
        for label, text in zip(labels, next(texts), strict=True):
            label.text = text

    def draw():
        window.clear()
        batch.draw()
        window.ctx.finish()

    return peer_frames(host, draw)
