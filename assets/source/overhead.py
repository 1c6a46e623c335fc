"""Water from above: an island, a pond, and what floats and swims there. Each scene has a mask of its water."""

from pathlib import Path

import numpy as np
from paint import INDEX, Array, Picture, sheet
from PIL import Image

WIDTH = 480
HEIGHT = 270


def save_all(folder: Path) -> None:
    _save_island(folder)
    _save_pond(folder)
    _boat().save(folder / "boat.png")
    sheet([_koi(patches, bend) for patches in ("O", "a", "B") for bend in (-1, 0, 1, 0)], 4).save(folder / "koi.png")


def noise(size: float, seed: int) -> Array:
    """Smooth, from about -1 to 1, with a bump every `size` pixels."""
    shape = int(HEIGHT / size) + 2, int(WIDTH / size) + 2
    coarse = Image.fromarray(np.random.default_rng(seed).uniform(-1, 1, shape).astype(np.float32))
    return np.asarray(coarse.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))


def mound(picture: Picture, x: float, y: float, across: float, down: float) -> Array:
    """1 in its middle and 0 on its outline."""
    return np.asarray(1 - np.sqrt(((picture.x[:1] - x) / across) ** 2 + ((picture.y[:, :1] - y) / down) ** 2))


def _ball(picture: Picture, x: float, y: float, radius: float, ramp: str, squash: float = 1) -> Array:
    """Paint it lit from the upper left, and return its mask."""
    inside = mound(picture, x, y, radius, radius * squash) > 0
    picture.shade(0.95 + 0.62 * (mound(picture, x - radius * 0.4, y - radius * 0.5, radius, radius) - 1), ramp, inside)
    return inside


def _rock(picture: Picture, x: float, y: float, radius: float) -> Array:
    whole = _ball(picture, x + 0.5, y + 1.2, radius + 0.8, "NN", 0.8)
    _ball(picture, x, y, radius, "dsSlL", 0.8)
    _ball(picture, x + radius * 0.45, y + radius * 0.3, radius * 0.5, "dsSl", 0.8)
    return whole


def _bush(picture: Picture, x: float, y: float, radius: float, rng: np.random.Generator) -> None:
    picture.where(mound(picture, x + 3, y + 4, radius + 2, radius + 1) > 0, "g")
    _ball(picture, x, y + 1, radius + 1, "tT")
    for down, across in sorted(rng.uniform(-0.55, 0.55, (9, 2)).tolist(), reverse=True):
        _ball(picture, x + across * radius, y + down * radius, radius * 0.5, "TgGh" if across + down < 0.2 else "tTgG")


def _palm(picture: Picture, x: int, y: int, turn: float) -> None:
    for dx, dy, back, rib in (5, 6, "", ""), (0, 1, "T", "T"), (0, 0, "G", "h"):
        away = (picture.x - x - dx) + 1j * (picture.y - y - dy)
        fronds = np.cos(7 * (np.angle(away) + turn + abs(away) * 0.022))
        leaves = abs(away) < 3 + 11 * np.sqrt(fronds.clip(0))
        if not back:  # its shadow
            is_grass = np.isin(picture.pixels, [INDEX[letter] for letter in "gGh"])
            picture.where(leaves, "M").where(leaves & is_grass, "g")
            continue
        picture.where(leaves, back)
        picture.where((fronds > 0.9) & (abs(away) < 11), rib)
    picture.disc(x + 0.5, y + 0.5, 1.6, "A")


def _grass(picture: Picture, where: Array, seed: int) -> None:
    picture.where(np.roll(where, 2, axis=0), "g")
    picture.shade(0.56 + 0.3 * noise(26, seed) + 0.12 * noise(5, seed + 1), "gGGh", where)
    chance = np.random.default_rng(seed).random(where.shape)
    tufts = where & (chance < 0.012)
    picture.where(where & (tufts | np.roll(tufts, (-1, -1), (0, 1)) | np.roll(tufts, (-1, 1), (0, 1))), "g")
    picture.where(where & (chance > 0.9975), "y").where(where & (chance > 0.999), "p")


def _save_island(folder: Path) -> None:
    land = Picture(WIDTH, HEIGHT)
    mounds = (214, 128, 108, 66), (292, 150, 62, 44), (420, 44, 34, 19), (52, 226, 27, 16)
    bay = mound(land, 250, 196, 34, 34).clip(0)
    height = np.max([mound(land, *each) * each[3] for each in mounds], axis=0) - 46 * bay
    height += 8 * noise(44, 1) + 2.2 * noise(13, 2)
    land.shade(0.75 + height / 50 + 0.14 * noise(7, 3), "MWW")
    land.shade(0.5 + 0.5 * noise(4, 4), "TeE", (height < -13) & (noise(24, 5) + 0.45 * noise(5, 6) > 0.55))
    _grass(land, height + 2.5 * noise(6, 7) > 17, seed=8)

    is_land = height > 0
    for rock in (112, 76, 7), (101, 85, 4), (412, 232, 8), (425, 242, 4), (150, 208, 5), (424, 44, 7), (300, 140, 6):
        is_land |= _rock(land, *rock)
    rng = np.random.default_rng(0)
    for bush in (196, 98, 13), (222, 102, 15), (176, 116, 14), (246, 114, 11), (204, 122, 16), (182, 140, 10):
        _bush(land, *bush, rng)
    for turn, (x, y) in enumerate([(134, 132), (288, 112), (326, 150), (176, 168), (52, 222)]):
        _palm(land, x, y, turn)
        is_land |= mound(land, x, y, 15, 15) > 0.6
    land.save(folder / "island.png")
    Picture(WIDTH, HEIGHT).where(~is_land, "w").save(folder / "island_water.png")


def _save_pond(folder: Path) -> None:
    land = Picture(WIDTH, HEIGHT)
    depth = np.maximum(mound(land, 200, 138, 160, 104) * 104, mound(land, 330, 124, 112, 80) * 80)
    depth += 9 * noise(50, 11) + 2 * noise(11, 12)
    land.shade(0.8 + 0.14 * noise(9, 13) - np.sqrt(depth.clip(0)) / 13, "TeEfW")
    rng = np.random.default_rng(1)
    for x, y in rng.integers((WIDTH, HEIGHT), size=(520, 2)).tolist():
        if -6 < depth[y, x] < 46:
            _ball(land, x, y, rng.uniform(1.5, 4), rng.choice(["sSlL", "mMWW", "dsSl"]), 0.75)
    _grass(land, depth + 2 * noise(5, 14) < -6, seed=15)

    is_land = depth < 0
    bank = np.argwhere((abs(depth + 1) < 0.5) & (noise(40, 16) > 0.1))
    for y, x in sorted(rng.choice(bank, 46).tolist()):
        is_land |= _rock(land, x, y, rng.uniform(4, 10))
    for bush in (8, 18, 24), (44, 4, 19), (452, 6, 22), (478, 40, 18), (468, 250, 26), (424, 268, 19), (6, 258, 22):
        _bush(land, *bush, rng)
    land.save(folder / "pond.png")
    Picture(WIDTH, HEIGHT).where(~is_land, "w").save(folder / "pond_water.png")
    sheet([_lily(0.4, flower=False), _lily(2.5, flower=True), _lily(4.4, flower=False)]).save(folder / "lilies.png")


def _lily(turn: float, *, flower: bool) -> Picture:
    pad = Picture(24, 24)
    angle = np.angle((pad.x - 11.5 + 1j * (pad.y - 11.5)) * np.exp(-1j * turn))
    leaf = _ball(pad, 11.5, 11.5, 8 + turn / 2, "gGGh", 0.85)
    pad.where(leaf & (np.cos(angle * 9) > 0.93), "G").where(abs(angle) < 0.24, ".").outlined("T")
    if flower:
        petals = np.hypot(pad.x - 11.5, pad.y - 10.5) / (1 + 0.3 * np.cos(angle * 6))
        pad.where(petals < 4.6, "Q").where(petals < 3.8, "p").where(petals < 2.4, "w").disc(12, 11, 1, "a")
    return pad


def _boat() -> Picture:
    """Its bow is at the right."""
    boat = Picture(30, 16)
    beam = 6.2 * np.sqrt((1 - ((boat.x - 10) / 18.5) ** 2).clip(0)) - abs(boat.y - 7.5)
    hull = (beam > 0) & (boat.x > 0)
    boat.where(hull, "w").where(hull & (boat.y > 8), "L").where((beam > 1.4) & (boat.x > 2), "A")
    boat.where((beam > 1.4) & (boat.x > 2) & (boat.y % 3 == 0), "R")
    return boat.box(8, 5, 9, 7, "b").box(8, 4, 9, 6, "B").box(9, 5, 7, 1, "p").box(17, 5, 1, 6, "c").outlined("N")


def _koi(patches: str, bend: int) -> Picture:
    """Its head is at the right."""
    fish = Picture(24, 12)
    from_spine = abs(fish.y - 5.5 - bend * 2.2 * ((16 - fish.x).clip(0) / 16) ** 2)
    fins = (from_spine < 3.4 - fish.x * 0.6) | ((abs(fish.x - 17 + from_spine * 0.6) < 1.3) & (from_spine < 5))
    body = from_spine < np.interp(fish.x, (3, 10, 17, 21, 23), (0.6, 2.2, 3, 2, 0.6))
    return fish.where(fins, "L").where(body, "w").where(body & (np.sin(fish.x * 0.7 + fish.y * 0.5) > -0.2), patches)
