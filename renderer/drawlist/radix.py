"""A stable radix sort."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.key import depth_words

DIGIT_BITS = 16
BUCKET_SIZE = 1 << 14  # keys. This many stay in the processor's cache while they are sorted
_FEWEST_BUCKETS = 8


def drawing_order(depths: Array, states: Array) -> Array | None:
    """The order that sorts calls by their keys; None if all keys are equal.

    A vast frame is first dealt into buckets by its leading digit, and each bucket is then sorted by itself.
    """
    count = min(len(depths) // BUCKET_SIZE, 255)
    if count < _FEWEST_BUCKETS:
        return radix_order(depth_words(depths), states)
    low = float(depths.min())
    spread = float(depths.max()) - low
    if not 1e-30 < spread < 1e30:
        return radix_order(depth_words(depths), states)
    # The digit is the depth's share of the range. A float's own top bits would put nearly all calls in a few buckets.
    digit = np.empty(len(depths), np.uint8)
    np.multiply(depths - np.float32(low), np.float32((count - 0.5) / spread), out=digit, casting="unsafe")
    order = digit.argsort(kind="stable")
    bounds = [*np.searchsorted(digit, np.arange(count, dtype=np.uint8), sorter=order).tolist(), len(order)]
    states_vary = states.min() != states.max()
    for start, stop in pairwise(bounds):
        bucket = order[start:stop]
        words = depth_words(depths.take(bucket, mode="wrap"))
        within = radix_order(words, states.take(bucket, mode="wrap")) if states_vary else radix_order(words)
        if within is not None:
            bucket[:] = bucket.take(within, mode="wrap")
    return order


def radix_order(*words: Array) -> Array | None:
    """The order that sorts by a key of uint32 columns, most significant first; None if all keys are equal.

    Each pass is numpy's stable sort of 8- or 16-bit integers, which is a counting sort.
    """
    order = None
    for word in reversed(words):
        for digit in varying_digits(word):
            if order is None:
                order = digit.argsort(kind="stable")
            else:
                # Every index is in range; "wrap" only spares numpy the check.
                order = order.take(digit.take(order, mode="wrap").argsort(kind="stable"), mode="wrap")
    return order


def varying_digits(word: Array) -> Iterator[Array]:
    """The column's digits from the lowest up. Each starts at a bit that varies, so constant runs cost nothing."""
    if len(word) < 2:
        return
    varying = int(np.bitwise_or.reduce(word) ^ np.bitwise_and.reduce(word))
    while varying:
        shift = (varying & -varying).bit_length() - 1
        bits = varying >> shift & (1 << DIGIT_BITS) - 1
        yield (word >> shift if shift else word).astype(np.uint8 if bits < 256 else np.uint16)
        varying ^= bits << shift
