"""Cut the manual's clips and stills: from the recorded run through the game, and from the demo of flowing liquid."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from renderer.demos import flow, platformer  # type: ignore[import-not-found]  # joined on at run time

import renderer as rn
from renderer.testing import moments

RATE = 20
PICTURES = Path(__file__).parents[2] / "docs/pictures"


def pictures_at(demo: Any, times: Sequence[float], keys: str = "") -> list[Image.Image]:
    """The demo is played once through, so the times may be in any order."""
    with rn.Renderer(demo.SIZE) as r:
        taken = {
            time: Image.fromarray(r.read()[..., :3]) for time in moments(demo.Game(r), r, sorted(times), keys=keys)
        }
    return [taken[time] for time in times]


def frame_times(*shots: tuple[float, float]) -> list[float]:
    """Each shot is a start and a stop, in seconds."""
    return [frame / RATE for start, stop in shots for frame in range(round(start * RATE), round(stop * RATE))]


def save_clip(name: str, frames: Sequence[Image.Image]) -> None:
    first, *rest = (frame.resize((frame.width * 2, frame.height * 2), Image.Resampling.NEAREST) for frame in frames)
    first.save(PICTURES / name, save_all=True, append_images=rest, duration=1000 // RATE, loop=0, quality=45, method=6)


def save_four(name: str, stills: Sequence[Image.Image]) -> None:
    width, height = stills[0].size
    whole = Image.new("RGB", (2 * width, 2 * height))
    for number, still in enumerate(stills):
        whole.paste(still, (number % 2 * width, number // 2 * height))
    whole.save(PICTURES / name, optimize=True)


if __name__ == "__main__":
    run = (rn.ASSETS / "platformer/game/run.keys").read_text()
    sluice, quenching, pool, furnace = (39.2, 41.8), (55.4, 57.4), (4.0, 6.0), (98.0, 99.4)
    stills = [0, 40.4, 79.65, 98.15]
    pictures = pictures_at(platformer, [*stills, *frame_times(sluice, quenching, pool, furnace)], run)
    save_four("platformer.png", pictures[:4])
    save_clip("platformer.webp", pictures[4:])
    save_clip("flow.webp", pictures_at(flow, frame_times((1.0, 4.0), (11.5, 13.0), (17.5, 19.0))))
