"""Small things to do with numpy arrays."""

import numpy as np

from renderer.base.checks import Array


def grown(array: Array, used: int, needed: int) -> Array:
    """A longer array, with room for at least `needed` items, that starts with the first `used` items of this one.

    The rest is left unset, because pages that are never written take no memory.
    """
    larger = np.empty((needed + needed // 2, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger


def changes(values: Array) -> Array:
    """The indices of the values that differ from the next one."""
    differs: Array = values[:-1] != values[1:]
    return differs.nonzero()[0]


def runs(values: Array) -> list[tuple[int, int, int]]:
    """Start, length and value of each run of equal integers."""
    starts = [0, *(changes(values) + 1).tolist()]
    stops = [*starts[1:], len(values)]
    return [(start, stop - start, int(values[start])) for start, stop in zip(starts, stops, strict=True)]


def true_runs(flags: Array) -> tuple[Array, Array, Array]:
    """Each run of true values in a grid's rows, in order: its row, its first column and the one after its last."""
    padded = np.zeros((flags.shape[0], flags.shape[1] + 2), bool)
    padded[:, 1:-1] = flags
    row, edge = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return row[::2], edge[::2], edge[1::2]


def ranges(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Ranges of integers, end to end: for each item the number of its range, and its value."""
    numbers = np.repeat(np.arange(len(counts)), counts)
    return numbers, np.arange(len(numbers)) + (starts - (counts.cumsum() - counts))[numbers]
