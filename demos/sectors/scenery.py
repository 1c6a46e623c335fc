"""The models that furnish the town, and the glow of its lamps."""

import math

import numpy as np

import renderer as rn
from renderer.sectors import Builder, World

from .art import ART
from .sprites import GLOWING, LAMPLIGHT
from .street import BRIDGE, LAMPS
from .town import CRUCIBLES, Town

ORRERY = 17920, 3840
TREES = [(4700, 1700), (8960, 1700), (4700, 5980), (8960, 5980), (12900, 1500), (12900, 6300)]
BARRELS = [(3050, 300), (3420, 260), (7700, 280), (6100, 7400), (6480, 7440), (13500, 5400)]
COLUMNS = [(16384, 2100), (18432, 2100), (16100, 5580), (19900, 5580), (20300, 2816), (20300, 4864)]
# On the foundry's walls: x, y, height, radius, and the degrees it turns in a second.
COGS = np.array([(12510, 9330, 1150, 640, 20), (12510, 12200, 1150, 640, -20), (12510, 8790, 420, 320, -40)])


class Scenery:
    """Models are drawn anew in every frame. The builder is given the sprites that go with them."""

    def __init__(self, r: rn.Renderer, b: Builder, town: Town) -> None:
        self.models = {path.stem: r.load_model(path) for path in sorted(ART.glob("*.obj"))}
        self._town = town
        post = np.zeros((48, 12, 4), np.uint8)  # clear, and only there to stop walkers and shots
        for place in LAMPS + TREES + BARRELS + COLUMNS:
            b.sprite(post, place, solid=True)
        for place in TREES:
            b.sprite(ART / "blossom.png", place, height=800, texel=13)
        glow = b.tile(ART / "glow.png")
        self._glows = []
        for x, y in LAMPS:
            halo = b.sprite(glow, (x, y), height=680, texel=14, shade=GLOWING)
            inland = y + math.copysign(380, y - BRIDGE[1])  # so that its light does not hang over the water
            pool_of_light = b.sprite(glow, (x, inland), height=2, form="floor", texel=22)
            self._glows += [halo, pool_of_light]

    def light_lamps(self, world: World) -> None:
        world.art.set_lookup(LAMPLIGHT, tint="#ffb050")
        world.sprites["pal"][self._glows] = LAMPLIGHT

    def render(self, view: rn.WorldView, time: float) -> None:
        """Models in rooms that are out of sight would be hidden anyway, but leaving them out saves time."""
        in_sight = view.sectors
        if self._town.street.quays in in_sight:
            self._render_street(view, time)
        if self._town.hall in in_sight:
            self._render_hall(view, time)
        if self._town.foundry in in_sight:
            self._render_foundry(view, time)

    def _render_street(self, view: rn.WorldView, time: float) -> None:
        for name, places in ("lamp", LAMPS), ("trunk", TREES), ("barrel", BARRELS):
            view.models(self.models[name], np.array(places), sector=self._town.street.quays)
        view.model(self.models["bridge"], BRIDGE)
        boats = np.array([(3900, 2480), (4700 + 500 * math.sin(time / 5), 4750), (8900, 2500)])
        rocking = np.sin(time * 1.4 + np.arange(len(boats)) * 2)
        angles = np.column_stack([rocking * 4, rocking, (4, 160, -6)])
        view.models(self.models["boat"], boats, height=rocking * 8 - 20, scale=440, angle=angles)
        turn = time / 14 + 0.9
        airship = 9500 + 2600 * math.cos(turn), 3840 + 1900 * math.sin(turn)
        view.model(self.models["airship"], airship, height=4300, scale=420, angle=math.degrees(turn) + 90)

    def _render_hall(self, view: rn.WorldView, time: float) -> None:
        view.models(self.models["column"], np.array(COLUMNS))
        view.model(self.models["globe"], ORRERY, height=1350, scale=270, angle=(0, 20, time * 25))
        radii = np.array([400, 530, 680])
        angles = np.array([(70, 0, time * 40), (25, 30, time * -28), (-20, 0, time * 18)])
        view.models(self.models["hoop"], np.array([ORRERY] * 3), height=1350, scale=radii, angle=angles)

    def _render_foundry(self, view: rn.WorldView, time: float) -> None:
        view.models(self.models["crucible"], np.array(CRUCIBLES), height=1120)
        _, _, heights, radii, speeds = COGS.T
        angles = np.column_stack(np.broadcast_arrays(0, speeds * time, 90))
        view.models(self.models["cog"], COGS[:, :2], height=heights, scale=radii, angle=angles)
