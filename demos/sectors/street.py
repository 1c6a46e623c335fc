"""The outdoors: a canal with a bridge, and houses all round."""

import cmath
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import renderer as rn
from renderer.sectors import Builder, Pose

from .art import ART, TEXEL
from .places import box, height_of, xy
from .sprites import GLOWING

HOUSE_SIZE = 96, 288  # in texels
HOUSE_WIDTH = HOUSE_SIZE[0] * TEXEL
WALL_HEIGHT = 2048  # above this, a house is a sprite, so that its roof can have any outline
ROOF_OVERHANG = 20
ROOF_OVERLAP = 3  # rows of texels, so that no sky shows under the overhang
GATEWAY_HEIGHT = 1024
LENGTH = 9 * HOUSE_WIDTH
WIDTH = 5 * HOUSE_WIDTH
GATEHOUSES = 11, 15  # counted clockwise from the north-west corner
VIEW_DISTANCE = 21000

CANAL = 1536, 2048, 10240, 5632  # left, top, right, bottom
WATER_LEVEL = -256
BRIDGE = 6656, 3840
BRIDGE_SIZE = 1024, 3584
BRIDGE_RISE = 512
LAMPS = [(x, y) for x in (2560, 5632, 7680, 10240) for y in (1880, 5800)] + [(13300, 2850), (13300, 4830)]


def house_fronts() -> Iterator[tuple[complex, complex]]:
    """The left and right ends of each house, clockwise round the street."""
    left = 0j
    for direction, length in (1, LENGTH), (1j, WIDTH), (-1, LENGTH), (-1j, WIDTH):
        for _ in range(length // HOUSE_WIDTH):
            right = left + direction * HOUSE_WIDTH
            yield left, right
            left = right


class Street:
    """Adds its rooms and sprites to a builder."""

    def __init__(self, r: rn.Renderer, b: Builder) -> None:
        sky = b.tile(ART / "sky.png")
        self.quays = b.room(
            box(0, 0, LENGTH, WIDTH),
            holes=[box(*CANAL)],
            ceiling=WALL_HEIGHT,
            sky=True,
            floor_image=ART / "cobbles.png",
            ceiling_image=sky,
            view_distance=VIEW_DISTANCE,
        )
        self.canal = b.room(
            box(*CANAL),
            floor=WATER_LEVEL,
            ceiling=WALL_HEIGHT,
            sky=True,
            wall_image=ART / "quay.png",
            ceiling_image=sky,
            view_distance=VIEW_DISTANCE,
        )
        *houses, gatehouse = r.load_image(ART / "houses.png").split(HOUSE_SIZE)
        pictures = []
        for number, (left, right) in enumerate(house_fronts()):
            is_gatehouse = number in GATEHOUSES
            pictures.append(gatehouse if is_gatehouse else houses[number * 3 % len(houses)])
            self._add_house(b, pictures[-1], left, right, foot=GATEWAY_HEIGHT if is_gatehouse else 0)
        for x in 4608, 9216:
            b.sprite(ART / "lanterns.png", (x, WIDTH / 2), room=self.quays, height=1400, form="wall", shade=GLOWING)
        self._add_bridge(b)
        self.water = load_water(r, pictures)

    def _add_house(self, b: Builder, picture: rn.Image, left: complex, right: complex, *, foot: int) -> None:
        width, height = picture.size
        roof_rows = height - WALL_HEIGHT // TEXEL
        roof = picture.region((0, 0), (width, roof_rows + ROOF_OVERLAP))
        wall = picture.region((0, roof_rows), (width, (WALL_HEIGHT - foot) // TEXEL))
        facing = (right - left) / HOUSE_WIDTH * 1j
        b.wall(self.quays, xy(left), xy(right), image=wall)
        b.sprite(
            roof,
            xy((left + right) / 2 + facing * ROOF_OVERHANG),
            height=WALL_HEIGHT - ROOF_OVERLAP * TEXEL,
            form="wall",
            angle=math.degrees(cmath.phase(facing)),
            shade=round(3 * abs(facing.real)),  # as the builder shades the wall below
        )

    def _add_bridge(self, b: Builder) -> None:
        """Its sides are sprites. Its deck is a model, which is only drawn, so clear sprites are steps and rails."""
        x = BRIDGE[0]
        sides = x - BRIDGE_SIZE[0] / 2, x + BRIDGE_SIZE[0] / 2
        for side in sides:
            b.sprite(ART / "bridge_side.png", (side, BRIDGE[1]), form="wall")
        step = np.zeros((16, 64, 4), np.uint8)
        rail = np.zeros((20, 16, 4), np.uint8)
        for along in np.linspace(-13 / 14, 13 / 14, 14):
            height = BRIDGE_RISE * (1 - along**2) - WATER_LEVEL
            y = BRIDGE[1] + along * BRIDGE_SIZE[1] / 2
            b.sprite(step, (x, y), height=height, form="floor", angle=90, solid=True)
            for side in sides:
                b.sprite(rail, (side, y), height=height, form="wall", solid=True)

    def follow_eye(self, eye: Pose) -> None:
        """Tell the water where it is seen from."""
        self.water["eye"] = eye.x / TEXEL, eye.y / TEXEL, (height_of(eye) - WATER_LEVEL) / TEXEL


def load_water(r: rn.Renderer, houses: list[rn.Image]) -> rn.Liquid:
    """The canal's liquid, with the pictures that it reflects. A liquid on a floor measures in texels."""
    return r.load_liquid(Path(__file__).with_name("canal.glsl")).update(
        houses=r.load_texture(np.hstack([house.read() for house in houses])),
        sky=r.load_texture(ART / "sky.png"),
        bridge=r.load_texture(ART / "bridge_side.png"),
        street_size=(LENGTH / TEXEL, WIDTH / TEXEL),
        banks=tuple(edge / TEXEL for edge in CANAL),
        bridge_middle=tuple(each / TEXEL for each in BRIDGE),
    )
