"""The map: the street, and a way round from it through a gate, a hall, a foundry and a lift."""

from functools import partial

import renderer as rn
from renderer.sectors import Builder, Pose, World, z_of

from .art import ART
from .places import approach, box, place_of
from .sprites import GLOWING
from .street import GATEWAY_HEIGHT, Street

CELLAR = -768  # the height of the foundry's floor
LAVA_LEVEL = CELLAR - 160
ROOM_HEIGHT = 2048
GATE = 14400 + 3840j
CRUCIBLES = [(14336, 9400), (16384, 9400), (15360, 12100)]
INDOOR_VIEW_DISTANCE = 17000

# Colours of fog.
MIST = 44, 116, 160
CANDLELIGHT = 120, 56, 48
SMOKE = 214, 84, 36


class Town:
    """Adds the rooms to a builder, and then works the parts of the world that move."""

    def __init__(self, r: rn.Renderer, b: Builder, *, screen: rn.Canvas) -> None:
        self.street = Street(r, b)
        self._add_hall(b, screen)
        self._add_foundry(b)
        self._lava = r.load_liquid("lava").update(reach=0, crust=0.7)
        self._pour = [b.tile(frame) for frame in r.load_image(ART / "pour.png").split((24, 72))]
        self._pours = [b.sprite(self._pour[0], each, shade=GLOWING) for each in CRUCIBLES]
        self.gate_height = 0.0
        self.lift_height = float(CELLAR)
        self._boarded_below = False

    def _add_hall(self, b: Builder, screen: rn.Canvas) -> None:
        room = partial(
            b.room,
            ceiling=GATEWAY_HEIGHT,
            wall_image=ART / "porch_wall.png",
            floor_image=ART / "marble.png",
            ceiling_image=ART / "coffers.png",
            view_distance=INDOOR_VIEW_DISTANCE,
        )
        porch = room(box(13824, 3072, 14336, 4608))
        self.gate = room(box(14336, 3072, 14464, 4608), ceiling=0)  # a door is a thin room whose ceiling is down
        lobby = room(box(14464, 3072, 15360, 4608))
        b.wall(porch, (14336, 3072), (14336, 4608), image=ART / "gate.png")
        b.wall(lobby, (14464, 3072), (14464, 4608), image=ART / "gate.png")

        self.hall = room(box(15360, 1792, 20480, 5888), ceiling=ROOM_HEIGHT, wall_image=ART / "hall_wall.png")
        b.wall(self.hall, (20480, 2816), (20480, 4864), mirror=True)
        b.wall(self.hall, (16384, 5888), (18432, 5888), image=screen)
        # In a portal, a wall's image is what shows above the opening.
        b.wall(self.hall, (15360, 3072), (15360, 4608), image=ART / "gate.png")
        b.wall(self.hall, (18432, 5888), (19456, 5888), image=ART / "coffers.png")
        slope = CELLAR / 2560
        room(box(18432, 5888, 19456, 8448), floor_image=ART / "plates.png", floor_slope=slope, ceiling_slope=slope)

    def _add_foundry(self, b: Builder) -> None:
        room = partial(
            b.room,
            wall_image=ART / "foundry_wall.png",
            floor_image=ART / "hot_plates.png",
            ceiling_image=ART / "plates.png",
            view_distance=INDOOR_VIEW_DISTANCE,
        )
        pits = [box(13312, 8704, 17664, 10112), box(13312, 11392, 17664, 12800)]
        self.foundry = room(box(12416, 8448, 19968, 13056), holes=pits, floor=CELLAR, ceiling=CELLAR + ROOM_HEIGHT)
        b.wall(self.foundry, (18432, 8448), (19456, 8448), image=ART / "plates.png")
        b.wall(self.foundry, (12416, 9984), (12416, 11520), image=ART / "plates.png")
        pit = partial(room, floor=LAVA_LEVEL, ceiling=CELLAR + ROOM_HEIGHT, wall_image=ART / "pit_wall.png", shade=-6)
        self.lava_pits = [pit(outline, ceiling_image=ART / "hot_plates.png") for outline in pits]
        passage = partial(room, ceiling=GATEWAY_HEIGHT, wall_image=ART / "porch_wall.png")
        self._doorway = passage(box(12288, 9984, 12416, 11520), floor=CELLAR)
        self.lift = passage(box(10752, 9984, 12288, 11520), floor=CELLAR, floor_image=ART / "hot_plates.png")
        passage(box(10752, 7680, 12288, 9984), floor_image=ART / "cobbles.png", ceiling_image=ART / "planks.png")

    def fill_pools(self, world: World) -> None:
        world.liquids[self.street.canal] = self.street.water
        for pit in self.lava_pits:
            world.liquids[pit] = self._lava

    def fog_at(self, eye: Pose) -> tuple[int, int, int]:
        """A view has one colour of fog, so it follows the player."""
        if self._is_in_foundry(eye):
            return SMOKE
        return CANDLELIGHT if eye.x > GATE.real else MIST

    def _is_in_foundry(self, eye: Pose) -> bool:
        return eye.sector in (self.foundry, self._doorway, *self.lava_pits)

    def update(self, dt: float, world: World, eye: Pose, time: float) -> None:
        self._move_gate(dt, world, eye)
        self._move_lift(dt, world, eye)
        world.sprites["picnum"][self._pours] = self._pour[int(time * 12) % len(self._pour)]

    def _move_gate(self, dt: float, world: World, eye: Pose) -> None:
        goal = GATEWAY_HEIGHT if abs(place_of(eye) - GATE) < 2000 else 0
        if self.gate_height != goal:
            self.gate_height = approach(self.gate_height, goal, 1400 * dt)
            world.set_heights(self.gate, ceiling_z=z_of(self.gate_height))

    def _move_lift(self, dt: float, world: World, eye: Pose) -> None:
        """It comes to whoever is not on it, and takes whoever is to the other level."""
        if eye.sector != self.lift:
            self._boarded_below = self._is_in_foundry(eye)
            goal = CELLAR if self._boarded_below else 0
        else:
            goal = 0 if self._boarded_below else CELLAR
        if self.lift_height != goal:
            self.lift_height = approach(self.lift_height, goal, 600 * dt)
            world.set_heights(self.lift, floor_z=z_of(self.lift_height))
