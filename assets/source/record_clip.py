"""Cut the manual's clips: from the recorded run through the game, and from the demo of flowing liquid."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from renderer.demos import flow, platformer  # type: ignore[import-not-found]  # joined on at run time

import renderer as rn
from renderer.testing import moments

RATE = 20
PICTURES = Path(__file__).parents[2] / "docs/pictures"


def record(demo: Any, name: str, shots: Sequence[tuple[float, float]], keys: str = "") -> None:
    """Each shot is a start and a stop, in seconds."""
    times = [frame / RATE for start, stop in shots for frame in range(round(start * RATE), round(stop * RATE))]
    doubled = demo.SIZE[0] * 2, demo.SIZE[1] * 2
    with rn.Renderer(demo.SIZE) as r:
        first, *rest = (
            Image.fromarray(r.read()[..., :3]).resize(doubled, Image.Resampling.NEAREST)
            for _ in moments(demo.Game(r), r, times, keys=keys)
        )
    first.save(PICTURES / name, save_all=True, append_images=rest, duration=1000 // RATE, loop=0, quality=45, method=6)


if __name__ == "__main__":
    run = (rn.ASSETS / "platformer/game/run.keys").read_text()
    sluice, crate, quenching, dark, lava = (38.8, 41.6), (50.2, 51.4), (55.2, 57.0), (84.6, 85.8), (98.2, 99.4)
    record(platformer, "platformer.webp", [sluice, crate, quenching, dark, lava], run)
    record(flow, "flow.webp", [(1.0, 4.0), (11.5, 13.0), (17.5, 19.0)])
