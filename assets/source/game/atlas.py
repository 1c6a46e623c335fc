"""The game's main sheet of sprites, described in Aseprite's JSON."""

import json
from pathlib import Path

import numpy as np
from paint import Array, save_glow

from . import creatures, gear, hero, lettering, liquids, machines, plants
from .relief import IRON, Relief, blurred, shifted

WIDTH = 384


def silhouettes() -> list[Relief]:
    """Ivy, rock and chains, twice their size, to hang between the camera and the room."""
    found = []
    for piece in plants.ivy(30, 5), plants.stalactites(3, IRON), machines.chain(24):
        art = Relief(piece.width * 2, piece.height * 2)
        shape = blurred(piece.opaque.repeat(2, 0).repeat(2, 1), 1) > 0.45
        found.append(art.where(shape, "k").where(shape & ~shifted(shape, -1, -1), "N"))
    return found


def animations() -> dict[str, tuple[list[Relief], int]]:
    """Frames, and the milliseconds that each lasts."""
    stills = {
        **{kind: gear.vessel(kind) for kind in ("jar", "flask", "cone", "vials")},
        "organ": creatures.organs(),
        "heart": [gear.heart(full=True), gear.heart(full=False)],
        "coil": [gear.coil()],
        "lamp": [gear.lamp()],
        "dashboard": [gear.dashboard()],
        "plaque": [gear.plaque()],
        "beacon": [gear.beacon("UrbD", -9)],
        "monster": [creatures.monster(kind) for kind in range(3)],
        "cog": [gear.cog(20), gear.cog(36)],
        "tank": gear.tank(),
        "water": [liquids.water("wCKJ")],
        "sea": [liquids.water("yQPIi")],
        "acid": [liquids.acid()],
        "lava": [liquids.lava()],
        "stream": [liquids.stream()],
        "silhouette": silhouettes(),
        "sluice": [machines.handwheel("oayw")],
        "logo": [lettering.logo()],
    }
    return {
        **hero.animations(),
        "crawler": ([creatures.crawler(step) for step in range(6)], 80),
        "jelly": ([creatures.jelly(step) for step in range(6)], 140),
        "valve": ([gear.valve(step) for step in range(10)], 90),
        "puff": ([gear.puff(step) for step in range(5)], 80),
        "twinkle": ([gear.twinkle(step) for step in range(4)], 80),
        "lift": ([gear.lift(step) for step in range(4)], 40),
        "beacon_lit": ([gear.beacon("GhHw", step) for step in range(5)], 110),
        **{name: (frames, 100) for name, frames in stills.items()},
    }


def gloom() -> Array:
    """How dark it is around the lamp, in a few steps. The game does not use it, but `rn.ASSETS` offers it."""
    y, x = np.indices((160, 256)) - np.array([79.5, 47.5])[:, None, None]
    in_cone = 1 - np.abs(np.arctan2(y, x)) / 0.52
    falloff = 1 - np.hypot(x / 208, y / 80)
    halo = 2 - np.hypot(x, y) / 23
    light = np.maximum(in_cone * 3 * falloff, halo)
    return np.asarray(1 - np.round(light * 4) / 4)


def beam() -> Array:
    """The air under a lamp."""
    y, x = np.indices((104, 128)) + 0.5
    spread = np.clip((1 - np.abs(x - 64) / (9 + y * 0.52)) * 3, 0, 1)
    return np.asarray(np.round(spread * (1 - y / 104) ** 1.3 * 8) / 8)


def save_sheet(path: Path, animations: dict[str, tuple[list[Relief], int]]) -> None:
    """Pack the frames in rows, and write their description to `path`, with the pictures beside it."""
    art = Relief(WIDTH, 1024)
    x = y = bottom = 0
    frames: list[object] = []
    tags = []
    for name, (pictures, duration) in animations.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(pictures) - 1, "direction": "forward"})
        for number, picture in enumerate(pictures):
            if x + picture.width > WIDTH:
                x = 0
                y = bottom
            art.paste(picture, x, y)
            box = {"x": x, "y": y, "w": picture.width, "h": picture.height}
            frames.append({"filename": f"{name} {number}", "frame": box, "duration": duration})
            x = x + picture.width
            bottom = max(bottom, y + picture.height)
    art.part(0, 0, WIDTH, bottom).save_with_normals(path.with_suffix(".png"))
    text = json.dumps({"frames": frames, "meta": {"image": f"{path.stem}.png", "frameTags": tags}})
    path.write_text(text.replace("}, {", "},\n{") + "\n")


def save_all(folder: Path) -> None:
    save_sheet(folder / "sprites.json", animations())
    save_glow(folder / "gloom.png", gloom())
    save_glow(folder / "beam.png", beam())
    lettering.font().save(folder / "font.png")
