"""What all the objects in a room's map become."""

from typing import TYPE_CHECKING

import renderer as rn

if TYPE_CHECKING:
    from .room import Room


class Thing:
    """It is updated and drawn only while the diver is near.

    So what moves does so by the room's clock, and with plain arithmetic: sines may differ between machines.
    """

    reach = 40.0  # how far beyond its place in the map it may draw

    def __init__(self, room: "Room", placed: rn.LevelObject) -> None:
        self.room, self.art, self.placed, self.settings = room, room.art, placed, placed.properties
        self.x, self.y = placed.position
        self.left, self.right = placed.rect.x, placed.rect.right
        self.gone = False
        self.start()

    def start(self) -> None:
        """Set up whatever else it needs."""

    def update(self, dt: float) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        pass

    def shine(self, f: rn.Frame) -> None:
        """Add its lights. They reach further than it draws."""

    @property
    def beat(self) -> float:
        """Seconds into its `period`."""
        return float((self.room.clock + self.settings.get("phase", 0)) % self.settings.get("period", 1))

    @property
    def live(self) -> bool:
        """With a `live` time, it is so for that much of each period; with none, always."""
        return "live" not in self.settings or bool(self.beat < self.settings["live"])

    def shuttle(self, *, eased: bool = True) -> None:
        """Go along its line and back, once in each period."""
        share = 1 - abs(2 * self.beat / self.settings["period"] - 1)
        if eased:
            share *= share * (3 - 2 * share)
        (x, y), (to_x, to_y) = self.placed.points
        self.x, self.y = round(x + (to_x - x) * share), round(y + (to_y - y) * share)

    def meets_hero(self, width: float, height: float, rise: float = 0) -> bool:
        """Whether the diver touches a box whose middle is `rise` above this."""
        return self.room.hero.overlaps(rn.Rect(self.x - width / 2, self.y - rise - height / 2, width, height))
