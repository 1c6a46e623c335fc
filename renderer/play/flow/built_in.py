"""How the built-in liquids flow, where the lab or a script is not told."""

from typing import NamedTuple


class Nature(NamedTuple):
    """The arguments of `Flow.add`."""

    density: float = 1
    viscosity: float = 0


NATURES = {
    "acid": Nature(density=1.2),
    "blood": Nature(density=1.1, viscosity=0.03),
    "lava": Nature(density=2.5, viscosity=0.8),
    "oil": Nature(density=0.7, viscosity=0.05),
}
