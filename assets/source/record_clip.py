"""Cut the README's clip from the recorded run through the game."""

from pathlib import Path

from PIL import Image
from renderer.demos.platformer import SIZE, Game  # type: ignore[import-not-found]  # joined on at run time

import renderer as rn
from renderer.testing import moments

SHOTS = (3.6, 6.6), (54.0, 56.0), (67.6, 69.6)  # the water, the acid, the lava
RATE = 20
CLIP = Path(__file__).parents[2] / "docs/pictures/platformer.webp"


def main() -> None:
    times = [frame / RATE for start, stop in SHOTS for frame in range(round(start * RATE), round(stop * RATE))]
    keys = (rn.ASSETS / "platformer/game/run.keys").read_text()
    doubled = SIZE[0] * 2, SIZE[1] * 2
    with rn.Renderer(SIZE) as r:
        first, *rest = (
            Image.fromarray(r.read()[..., :3]).resize(doubled, Image.Resampling.NEAREST)
            for _ in moments(Game(r), r, times, keys=keys)
        )
    first.save(CLIP, save_all=True, append_images=rest, duration=1000 // RATE, loop=0, quality=45, method=6)


if __name__ == "__main__":
    main()
