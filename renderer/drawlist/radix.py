"""A stable least-significant-digit radix sort."""

from collections.abc import Iterator

import numpy as np

from renderer.base.checks import Array

DIGIT_BITS = 16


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
