"""The player's gun, and the wreckage that it makes."""

import math
from copy import copy

import numpy as np

import renderer as rn
from renderer.sectors import Hit, Pose, World

from .art import ART
from .robots import CHEST

RELOAD_SECONDS = 0.32
FLASH_SECONDS = 0.2
MUZZLE = 14, 10  # in the gun's picture
ARC_COLOR = "#6fe3f0"

WRECK_SECONDS = 2.5
COGS_IN_A_ROBOT = 14
GRAVITY = 3600


class Gun:
    """It hits at once, at the middle of the view."""

    def __init__(self, r: rn.Renderer) -> None:
        self._picture = r.load_image(ART / "gun.png")
        self._glow = r.load_image(ART / "glow.png", smooth=True)
        self._since_shot = math.inf
        self._hit: Hit | None = None

    def update(self, dt: float, world: World, eye: Pose, *, trigger: bool, holder: int) -> Hit | None:
        """Fire if the trigger is held and it is ready, and return what that hits. `holder` is a sprite to pass."""
        self._since_shot += dt
        if not trigger or self._since_shot < RELOAD_SECONDS:
            return None
        self._since_shot = 0.0
        self._hit = world.hitscan(eye, ignore=holder)
        return self._hit

    def render(self, f: rn.Frame, view: rn.WorldView, *, walked: float) -> None:
        width, height = f.view.size
        scale = height / 180
        flash = max(1 - self._since_shot / FLASH_SECONDS, 0)
        sway = np.array([3 * math.sin(walked / 260), 2 * math.cos(walked / 130)]) + flash * 4
        corner = np.array([width * 0.62, height - 50 * scale]) + sway * scale
        if flash:
            muzzle = corner + np.multiply(MUZZLE, scale)
            end = view.to_screen(self._hit.position) if self._hit else np.array(f.view.center)
            if np.isfinite(end).all():  # it is not, once the player has turned their back on it
                f.screen.spark(muzzle, end, color=ARC_COLOR, width=scale, glow=5 * scale, jag=5 * scale, depth=1)
                glows = np.array([muzzle, end])
                f.screen.sprites(self._glow, glows, anchor=0.5, scale=scale * flash, tint=ARC_COLOR, blend="add")
        f.screen.sprite(self._picture, corner, scale=scale, depth=2)


class Wreck:
    """The cogs of a broken robot, which fly out, fall and shrink away."""

    def __init__(self, feet: Pose, rng: np.random.Generator) -> None:
        self.pose = copy(feet)
        self.age = 0.0
        self._velocities = rng.normal(0, 330, (COGS_IN_A_ROBOT, 2))
        self._climbs = rng.uniform(300, 1700, COGS_IN_A_ROBOT)
        self._sizes = rng.uniform(35, 85, COGS_IN_A_ROBOT)
        self._spins = rng.normal(0, 400, (COGS_IN_A_ROBOT, 3))

    def render(self, view: rn.WorldView, cog: rn.Model) -> None:
        landing = (self._climbs + np.sqrt(self._climbs**2 + 2 * GRAVITY * CHEST)) / GRAVITY
        flown = np.minimum(self.age, landing)
        view.models(
            cog,
            (self.pose.x, self.pose.y) + self._velocities * flown[:, None],
            height=CHEST + self._climbs * flown - GRAVITY * flown**2 / 2 + 20,
            scale=self._sizes * min((WRECK_SECONDS - self.age) * 2, 1),
            angle=self._spins * flown[:, None],
        )
