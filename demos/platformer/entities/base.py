"""What all the entities in a room's map have in common."""

import renderer as rn

from .context import Context


class MapEntity:
    """An entity made from an object in a Tiled map. Override `setup`, `update`, `render` or `render_lights`.

    It is updated and drawn only while the diver is near. So what must keep time, as a patrol does, goes by the room's
    clock, and only what can wait, as a gate can, adds up `dt`.

    Keep to plain arithmetic for what affects play: sines may differ between machines.
    """

    draw_margin = 40.0  # how far beyond its place in the map it may draw

    def __init__(self, context: Context, placed: rn.LevelObject) -> None:
        self.context = context
        self.placed = placed
        self.properties = placed.properties
        self.x, self.y = placed.position
        self.left = placed.rect.x
        self.right = placed.rect.right
        self.removed = False
        self.setup()

    def setup(self) -> None:
        """Make whatever else it needs."""

    def update(self, dt: float) -> None:
        """Move, and act on the diver."""

    def render(self, f: rn.Frame) -> None:
        """Draw it. This is called only when it may be in view."""

    def render_lights(self, f: rn.Frame) -> None:
        """Add its lights. This is called out of view too, since they reach further than it draws."""

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def cycle_time(self) -> float:
        """Seconds into its `period`, which starts `phase` seconds early."""
        seconds = self.context.clock.seconds + self.properties.get("phase", 0)
        return float(seconds % self.properties.get("period", 1))

    @property
    def active(self) -> bool:
        """True for the first `live` seconds of each period, or always if it has no such property."""
        return "live" not in self.properties or bool(self.cycle_time < self.properties["live"])

    def may_draw_in(self, view: rn.Rect) -> bool:
        return self.left - self.draw_margin < view.right and self.right + self.draw_margin > view.x

    def patrol(self, *, eased: bool = True) -> None:
        """Go along its line and back, once in each period."""
        share = 1 - abs(2 * self.cycle_time / self.properties["period"] - 1)
        if eased:
            share *= share * (3 - 2 * share)
        (from_x, from_y), (to_x, to_y) = self.placed.points
        self.x = round(from_x + (to_x - from_x) * share)
        self.y = round(from_y + (to_y - from_y) * share)

    def touches_hero(self, *, width: float, height: float, rise: float = 0) -> bool:
        """Whether the diver overlaps a box whose middle is `rise` above this entity."""
        box = rn.Rect(self.x - width / 2, self.y - rise - height / 2, width, height)
        return self.context.hero.overlaps(box)
