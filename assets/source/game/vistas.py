"""What lies beyond each room: three pictures that repeat sideways, from far to near, and one of all three."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from backdrops import WIDTH, ridge
from paint import Array

from .plants import kelp
from .relief import Relief, noise, sag, shifted

HEIGHT = 320
PARTS = "far", "middle", "near"


def _blank() -> Relief:
    return Relief(WIDTH, HEIGHT)


def _rimmed(art: Relief, mask: Array, body: str, rim: str) -> None:
    """Paint a shape, with a rim along its top and left."""
    art.where(mask, body)
    art.where(mask & ~(np.roll(mask, 1, 1) & shifted(mask, 0, 1)), rim)


def _windows(art: Relief, mask: Array, colors: str, seed: int) -> None:
    """Light some of the panes of a grid within the mask."""
    panes = mask & (art.x % 6 < 2) & (art.y % 9 < 3)
    luck = np.random.default_rng(seed).integers(0, 12, (64, 128))[art.y // 9, art.x // 6]
    for number, color in enumerate(colors):
        art.where(panes & (luck == number), color)


def _city(art: Relief, towers: list[tuple[int, int, int]], body: str, rim: str, lights: str) -> None:
    """Domed towers, each given as (x, top, width), with bridges between them."""
    for x, top, width in towers:
        _rimmed(art, art.rect(x, top + width + 22, 74, 5) & (art.x < WIDTH), body=body, rim=rim)
    for x, top, width in towers:
        half = width / 2
        tower = art.rect(x - half, top, width, HEIGHT * 2, radius=half) | art.rect(
            x - half - 2, top + half, width + 4, 3
        )
        tower |= art.rect(x - 1, top - 13, 1, 13) | art.rect(x - 3, top - 4, 5, 5)
        tower |= art.rect(x - half - 4, top + 62, width + 8, HEIGHT, radius=3)
        _rimmed(art, tower, body=body, rim=rim)
        dome_radius = np.sqrt(np.maximum(half**2 - (art.y - top - half) ** 2, 1))
        ribs = (np.abs(art.x + 0.5 - x) / dome_radius * 3) % 1 < 0.22
        art.where(art.oval(x, top + half, half - 1) & (art.y < top + half) & ribs, rim)
        _windows(art, art.rect(x - half + 3, top + half + 6, width - 6, 90), colors=lights, seed=x)


def sea() -> list[Relief]:
    far = _blank()
    middle = _blank()
    near = _blank()
    rng = np.random.default_rng(5)
    slant = (far.x + far.y * 0.4) / WIDTH * 2 * np.pi
    rays = np.clip(np.sin(slant * 5) + np.sin(slant * 11 + 1) * 0.7 + np.sin(slant * 19) * 0.4, 0, 1)
    far.shade(0.8 - far.y / 520 + rays * 0.2, "JKCc")
    far.where(far.y > 150 + ridge(rng, roughness=0.7) * 70, "K")
    _city(
        far,
        [(30, 92, 14), (96, 112, 20), (170, 84, 12), (246, 104, 24), (340, 88, 16), (424, 110, 18)],
        body="K",
        rim="K",
        lights="cC",
    )
    _city(
        middle,
        [(48, 118, 40), (126, 140, 26), (205, 96, 30), (300, 132, 52), (396, 104, 24)],
        body="J",
        rim="C",
        lights="ddyaac",
    )
    _rimmed(middle, middle.y > 212 + ridge(rng, roughness=0.7) * 36, body="J", rim="K")
    for x in 14, 26, 150, 168, 180, 330, 348, 440:
        height = int(rng.integers(70, 130))
        near.paste(kelp(height, x, "NNd"), x, 250 - height)
    _rimmed(near, near.y > 216 + ridge(rng, roughness=0.5) * 40, body="N", rim="d")
    return [far, middle, near]


def swimmers() -> Relief:
    """A whale and a shoal, which drift past the windows."""
    art = Relief(WIDTH, 64)
    rng = np.random.default_rng(2)
    whale = art.oval(120, 30, 44, 13) | art.rect(120, 17, 48, 23, radius=9)
    whale |= art.polygon([(90, 21), (52, 26), (52, 29), (92, 40)])
    whale |= art.polygon([(56, 27), (38, 14), (45, 27), (38, 38)]) | art.polygon([(128, 38), (112, 54), (118, 38)])
    _rimmed(art, whale, body="K", rim="c")
    art.where(whale & ~shifted(whale, 0, -4) & (art.x > 60), "J")
    art.line([(146, 34), (166, 33)], "J").dot(144, 29, "F")
    for x, y in rng.normal((350, 32), (34, 10), (30, 2)).astype(int):
        art.box(x, y, 4, 2, "J")
        art.dot(x - 1, y - 1, "J")
        art.dot(x - 1, y + 2, "J")
        art.dot(x + 2, y, "F")
    return art


def _arcade(art: Relief, span: int, pier: int, tiers: list[tuple[int, int]], body: str, rim: str) -> None:
    """A wall pierced by rows of arches, each row given as (top, height)."""
    across = np.abs((art.x + span // 3) % span + 0.5 - span / 2)
    wall = art.y >= 0
    for top, height in tiers:
        radius = (span - pier) / 2
        spring = top + radius
        capital = (art.y > spring) & (art.y < spring + pier / 3)
        arch = np.hypot(across, np.maximum(spring - art.y, 0)) < radius - capital * 2
        wall &= ~(arch & (art.y < top + height))
    _rimmed(art, wall, body=body, rim=rim)
    art.where(wall & (art.y % 7 == 0) & (noise(art, 6, 7, seed=span) > 0.68), rim)


def vaults() -> list[Relief]:
    far = _blank()
    middle = _blank()
    near = _blank()
    far.shade(1 - np.abs(far.y - 190) / 170 + 0.06 * np.sin(far.x / WIDTH * 4 * np.pi), "tTeEGh")
    _arcade(far, span=40, pier=9, tiers=[(70, 50), (130, 92)], body="e", rim="E")
    far.where((far.y > 221) & (noise(far, 16, 1, seed=1) * (far.y - 205) > 14), "e")
    _arcade(middle, span=96, pier=18, tiers=[(76, 190)], body="T", rim="e")
    _arcade(near, span=240, pier=30, tiers=[(34, 400)], body="t", rim="T")
    for start, end, depth in (60, 160, 30), (80, 140, 44), (200, 380, 50):
        near.line(sag((start, 56), (end, 56), depth), "t", width=2)
    return [far, middle, near]


def foundry() -> list[Relief]:
    far = _blank()
    middle = _blank()
    near = _blank()
    rng = np.random.default_rng(4)
    turn = far.x / WIDTH * 2 * np.pi
    smoke = 0.05 * np.sin(turn * 3 + far.y * 0.09) + 0.035 * np.sin(turn * 8 - far.y * 0.17)
    far.shade(far.y / 215 + smoke - 0.1, "UvbDOoa")
    _rimmed(far, far.y < 62 + ridge(rng, roughness=0.2) * 80, body="v", rim="v")
    for art, body, rim, base, step in (far, "D", "O", 182, 30), (middle, "b", "O", 202, 68):
        for left in range(4, WIDTH - step + 9, step):
            width = step * rng.uniform(0.6, 0.9)
            top = base - rng.uniform(8, step * 0.8)
            stack = step / 14
            x = left + width * rng.uniform(0.2, 0.8)
            tip = top - rng.uniform(0.7, 1.4) * step
            works = art.rect(left, top, width, HEIGHT, radius=rng.choice([0, step / 4]))
            works |= art.rect(left, top + 14, step + 4, 3)
            works |= art.polygon([(x - stack, tip), (x + stack, tip), (x + stack * 1.6, base), (x - stack * 1.6, base)])
            _rimmed(
                art,
                works | art.rect(x - stack - 1, tip + 3, stack * 2 + 3, 2) | (art.y > base + 20),
                body=body,
                rim=rim,
            )
            _windows(art, art.rect(left + 3, top + 8, width - 6, 40), colors="aoy" if art is middle else "o", seed=left)
    _windows(middle, (middle.y > 228) & (noise(middle, 30, 14, seed=3) > 0.5), colors="aoOOD", seed=5)
    for left in 40, 290:
        tower = near.rect(left, 0, 3, HEIGHT) | near.rect(left + 22, 0, 3, HEIGHT)
        near.where(tower | near.stroke([(left + 1 + 22 * (step % 2), step * 20) for step in range(17)], width=2), "U")
    near.box(0, 70, WIDTH, 3, "U")
    near.box(0, 82, WIDTH, 2, "U")
    near.line([(x, 71 + x % 24) for x in range(0, WIDTH + 1, 12)], "U")
    for x, y in (170, 128), (410, 108):
        near.box(x, 84, 1, y - 96, "U")
        near.line([(x - 13, y), (x, y - 13), (x + 13, y)], "U", width=2)
        _rimmed(near, near.oval(x, y, 15, 24) & (near.y >= y), body="U", rim="b")
        near.box(x - 13, y - 1, 26, 1, "y")
    return [far, middle, near]


def dawn() -> list[Relief]:
    far = _blank()
    middle = _blank()
    near = _blank()
    rng = np.random.default_rng(6)
    from_sun = np.hypot(far.x - 330, (far.y - 205) * 1.6)
    glow = 0.2 * np.exp(-((from_sun / 110) ** 2))
    far.shade((far.y - 15) / 225 + glow, "NiIPQpYy")
    far.where((far.y < 90) & (rng.random(far.x.shape) < 0.002), "j")
    far.disc(330, 212, 25, "y")
    far.disc(330, 212, 22, "w")
    for x, y, length, body, rim in (
        (70, 106, 70, "i", "p"), (236, 160, 44, "P", "Y"), (410, 112, 60, "I", "p"), (366, 192, 44, "Q", "w"),
        (150, 182, 50, "Q", "y"),
    ):  # fmt: skip
        cloud = middle.oval(x, y - 1, length, 3)
        for along in rng.uniform(-0.7, 0.7, 9):
            size = (1 - abs(along)) * rng.uniform(6, 15)
            cloud |= middle.oval(x + along * length, y - size / 3, size * 1.5, size) & (middle.y <= y)
        middle.where(cloud, body).where(cloud & ~shifted(cloud, -1, -2), rim)
    headland = 40 * np.maximum(np.cos((near.x - 70) / WIDTH * 2 * math.pi), 0) ** 12
    coast = near.y > 246 - headland + ridge(rng, roughness=0.6) * 14
    lighthouse = near.polygon([(66, 164), (73, 164), (76, 212), (63, 212)]) | near.rect(64, 154, 12, 11, radius=4)
    _rimmed(near, coast | lighthouse, body="i", rim="I")
    near.box(67, 158, 6, 4, "y")
    near.box(63, 164, 14, 1, "I")
    near.box(65, 178, 10, 5, "I")
    near.box(64, 193, 12, 5, "I")
    near.pixels = np.roll(near.pixels, 376, axis=1)
    return [far, middle, near]


VISTAS: dict[str, Callable[[], list[Relief]]] = {"gallery": sea, "cistern": vaults, "furnace": foundry, "surface": dawn}


def save_all(folder: Path) -> None:
    swimmers().save(folder / "swimmers.png")
    for name, paint in VISTAS.items():
        whole = _blank()
        for part, picture in zip(PARTS, paint(), strict=True):
            picture.save(folder / f"{name}_{part}.png")
            whole.paste(picture)
        whole.save(folder / f"{name}_whole.png")
