"""Plays the game until someone else does, by the hints in the level's hidden "Route" layer."""

import renderer as rn
from renderer.play import Platformer

from .hero import Controls
from .things import Arc, Lift


class Autopilot:
    def __init__(self, level: rn.Level, arcs: list[Arc], lift: Lift) -> None:
        self.route = level.layer("Route").objects
        self.gates = [arc for arc in arcs if arc.off]
        self.lift = lift
        self.jumping = False

    def controls(self, body: Platformer) -> Controls:
        hints = {hint.type for hint in self.route if hint.rect.contains((body.x, body.y - 4))}
        riding = body.ground is self.lift.terrain and body.x > self.lift.terrain.position[0] + 20
        waiting = (
            ("wait_for_arc" in hints and not all(0 < arc.clock - arc.on < arc.off / 2 for arc in self.gates))
            or ("wait_for_lift" in hints and self.lift.progress > 0.01)
            or (riding and self.lift.progress < 0.99)
        )
        # Hold a jump all the way up, and let go in between so that the next one counts.
        rising = body.vy < -body.tuning.swim_speed or (body.vy < 0 and not body.swimming)
        self.jumping = rising if self.jumping else "jump" in hints
        return Controls(0 if waiting else 1, self.jumping, "up" in hints, "down" in hints)
