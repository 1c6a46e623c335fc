"""What is seen through the laboratory's windows. Each picture repeats sideways."""

from pathlib import Path

import numpy as np
from paint import Array, Picture

WIDTH = 480
HEIGHT = 384


def ridge(rng: np.random.Generator, roughness: float) -> Array:
    """A height for each column, which joins up with itself."""
    turn = np.arange(WIDTH) / WIDTH * 2 * np.pi
    waves = [np.abs(np.sin(turn * count / 2 + rng.uniform(0, 7))) / count**roughness for count in (2, 5, 9, 17, 31)]
    total = np.sum(waves, axis=0)
    return np.asarray((total - total.mean()) / np.ptp(total))


def cavern() -> Picture:
    """The far layer: a glow between ridges of rock."""
    rng = np.random.default_rng(3)
    art = Picture(WIDTH, HEIGHT)
    glow = 1 - np.abs(art.y - 215) / 150 + 0.1 * np.sin((art.x + art.y * 0.5) / WIDTH * 6 * np.pi)
    art.shade(glow * 0.95, "tTeEf")
    art.where(art.y > 232 + ridge(rng, roughness=0.8) * 60, "E")
    art.where(art.y < 150 + ridge(rng, roughness=0.3) * 80, "e")
    art.where(art.y > 252 + ridge(rng, roughness=0.6) * 50, "e")
    art.where(art.y < 118 + ridge(rng, roughness=0.2) * 80, "T")
    return art


def towers() -> Picture:
    rng = np.random.default_rng(8)
    art = Picture(WIDTH, HEIGHT)
    for left in range(6, WIDTH - 50, 59):
        width = int(rng.integers(20, 40))
        top = int(rng.integers(165, 240))
        art.disc(left + width / 2, top, width / 2, "e")
        art.disc(left + width / 2 + 1, top + 1, width / 2, "T")
        art.box(left, top, width, HEIGHT, "T").box(left, top, 1, HEIGHT, "e")
        mast_x = left + width // 2
        mast_top = top - width // 2 - 14
        art.box(mast_x, mast_top, 1, 14, "T").dot(mast_x, mast_top - 1, "p")
        art.box(left - 2, top + 3, width + 4, 2, "T")
        art.box(left, top + int(rng.integers(24, 50)), 62, 3, "T")
        for y in range(top + 10, 330, 9):
            for x in range(left + 4, left + width - 4, 6):
                art.box(x, y, 2, 3, str(rng.choice(["t", "t", "T", "T", "T", "E", "a"])))
    return art.shade((art.y - 275) / 50, "Tt", art.y > 280)


def girders() -> Picture:
    art = Picture(WIDTH, HEIGHT)
    for left in 70, 300:
        art.box(left, 0, 3, HEIGHT, "t").box(left + 17, 0, 3, HEIGHT, "t")
        art.line([(left + 1 + 17 * (step % 2), step * 16) for step in range(HEIGHT // 16 + 1)], "t", width=2)
    for start, end, sag in (88, 300, 34), (88, 300, 52), (318, WIDTH + 70, 44):
        along = np.linspace(0, 1, 24)
        for shift in 0, -WIDTH:
            xs = start + along * (end - start) + shift
            ys = 140 + sag * 4 * along * (1 - along)
            art.line([(int(x), int(y)) for x, y in zip(xs, ys, strict=True)], "t")
    return art


def save_all(folder: Path) -> None:
    cavern().save(folder / "cavern.png")
    towers().save(folder / "towers.png")
    girders().save(folder / "girders.png")
