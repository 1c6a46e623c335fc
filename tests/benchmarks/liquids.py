"""Water over a busy backdrop: one pool that fills the screen, or vials of 32x48 at a depth each."""

import numpy as np
from harness import SIZE, our_frames

import renderer as rn


def water(vials):
    rng, r = np.random.default_rng(0), rn.Renderer(SIZE)
    backdrop, liquid = r.load_image(rng.integers(256, size=(90, 160, 3), dtype=np.uint8)), r.load_liquid("water")
    places = rng.random((vials, 2)) * np.subtract(SIZE, (32, 48))

    def frame():
        with r.frame(time=1) as f:
            f.sprite(backdrop, (0, 0), size=SIZE, depth=-1)
            if vials:
                f.masks(liquid, places, size=(32, 48), depth=np.arange(vials))
            else:
                f.mask(liquid, (0, 0), size=SIZE)

    return our_frames(r, frame)
