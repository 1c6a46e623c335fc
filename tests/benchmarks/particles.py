"""A steady fountain: particles are born, fall, change size and colour, and die in every frame."""

import numpy as np
from harness import SIZE, our_frames

import renderer as rn
from renderer.play import Emitter


def fountain(count):
    r = rn.Renderer(SIZE)
    image = r.load_image(np.random.default_rng(0).integers(256, size=(16, 16, 4), dtype=np.uint8))
    emitter = Emitter(
        (640, 300), image=image, rate=count / 2, life=(1, 3), speed=(20, 200), gravity=(0, 60), drag=0.2,
        sizes=[16, 8], colors=["white", "orange", "transparent"],
    )  # fmt: skip
    for _ in range(200):
        emitter.update(1 / 60)
    assert abs(len(emitter) / count - 1) < 0.03

    def frame():
        emitter.update(1 / 60)
        r.render([emitter])

    return our_frames(r, frame)
