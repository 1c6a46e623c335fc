"""What a swimmer feels of the flowing liquid around it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Point
from renderer.base.rect import Rect
from renderer.play.flow.flow import Fluid

# The body's middle, the place under its feet, and then the rest of a ring around it.
_PLACES = np.array([(0, 0), (0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)])
_RING_GAP = 1.5  # cells
_FAINT_CURRENT = 0.5  # cells a second. Without this, a floating body and its pool would keep each other awake


class Immersion(NamedTuple):
    """Where a body is in liquid."""

    surface: float  # its y
    current: Point = (0, 0)
    is_entering: bool = False  # it has liquid under its feet, but not yet at its middle


def immersion(body: Rect, fluids: Sequence[Fluid]) -> Immersion | None:
    """None if the body is in no pool of these. A stream that falls past it does not count."""
    entering = None
    for flow in dict.fromkeys(fluid._flow for fluid in fluids):
        cell = flow._cell
        samples = flow._sample(body.center + _PLACES * (np.divide(body.size, 2) + _RING_GAP * cell))
        is_wet = np.any([samples.is_wet_with(fluid._kind) for fluid in fluids if fluid._flow is flow], axis=0)
        in_pool = is_wet & (samples.pooled > 0.5)
        if in_pool[0]:
            weights = samples.fullness.sum(axis=0)[1:]
            current = (samples.velocity[:, 1:] * weights).sum(axis=1) / max(weights.sum(), 1)
            current = np.sign(current) * (np.abs(current) - _FAINT_CURRENT).clip(0)
            return Immersion(float(samples.surface[0]) * cell, (current * cell).tolist())
        if is_wet[1]:
            entering = Immersion(body.bottom, is_entering=True)
    return entering
