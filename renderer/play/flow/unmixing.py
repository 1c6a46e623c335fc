"""Parts liquids that are mixed more finely than pressure can tell, by letting neighbouring particles trade places."""

from collections.abc import Sequence

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.particles import Particles, cell_keys
from renderer.play.flow.sleep import HALF_CALM
from renderer.play.flow.walls import Wall, slide

_PURE = 0.98  # a particle with this share of its own kind around it is left alone
_LEAST_GAIN = 0.1
_FULL_CONTRAST = 0.25  # a difference of densities, as a share of their mean, past which they part no faster


def trades(
    particles: Particles,
    shares: Array,
    *,
    densities: Array,
    down: Array,
    walls: Sequence[Wall],
    rng: np.random.Generator,
) -> tuple[Array, Array]:
    """Pairs of particles that would do better in each other's place: the heavier lower, and each nearer its own kind.

    `shares` has a row for each kind, with its share of the liquid around each particle. `down` is a direction.
    """
    kind = particles.kind
    mixed = rng.permutation(np.flatnonzero(shares[kind, np.arange(len(kind))] < _PURE))
    keys = cell_keys(particles.position[:, mixed] + rng.random((2, 1)))
    order = np.argsort(keys, kind="stable")
    pairs = order[: len(order) // 2 * 2].reshape(-1, 2).T
    pairs = mixed[pairs[:, keys[pairs[0]] == keys[pairs[1]]]]
    some, others = pairs[:, kind[pairs[0]] != kind[pairs[1]]]

    apart = particles.position[:, others] - particles.position[:, some]
    own, other = kind[some], kind[others]
    heavier = (densities[own] - densities[other]) / (densities[own] + densities[other]) * 2
    sinking = (heavier / _FULL_CONTRAST).clip(-1, 1) * (apart * down[:, None]).sum(axis=0)
    joining = shares[own, others] - shares[own, some] + shares[other, some] - shares[other, others]
    joining *= (1 - particles.calm[some] / HALF_CALM).clip(0)  # or a flat layer could rest on a lighter one
    better = np.flatnonzero(sinking + joining > _LEAST_GAIN)
    better = better[~slide(walls, particles.position[:, some[better]], apart[:, better]).any(axis=0)]
    return some[better], others[better]
