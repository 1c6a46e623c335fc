"""Cut the sorted calls into batches: the longest runs that one GL state can draw."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.drawlist.calls import SortedCalls
from renderer.drawlist.key import KIND_SHIFT, Kind, kind_of, material_of
from renderer.drawlist.rows import MULTIPLY, OWN_TEXTURE


class Flush(StrEnum):
    """Why a batch ended. Where several reasons hold, the first of these is given."""

    KIND = "kind"  # the next call is of another kind
    MATERIAL = "material"  # it has another material or liquid
    TILEMAP = "tilemap"  # each tilemap has its own mesh and scroll
    VIEW = "view"  # and each 3D view its own eye
    EFFECT = "effect"  # an effect or a lighting call must see all that lies under it
    DEPTH = "depth"  # a liquid must see all that lies under its depth
    BLEND = "blend"  # to or from "multiply"; "alpha" and "add" share a state
    TEXTURE = "texture"  # to or from an image too large for the atlas
    CLIP = "clip"  # the next call is clipped to another rectangle
    END = "end"


_REASONS = tuple(Flush)


class Batch(NamedTuple):
    start: int
    stop: int
    kind: Kind
    material: int
    flags: int  # every flag that any of its rows has
    flush: Flush
    clip: int = 0  # 0 for none


def plan_batches(calls: SortedCalls, textures_of: Callable[[Array], Array], clips: Array | None = None) -> list[Batch]:
    """`textures_of` maps rows' words to the textures that hold their images. `clips` has each call's clip number."""
    count = len(calls.rows)
    if not count:
        return []
    states, words = calls.states(), calls.rows["word"]
    flags = int(np.bitwise_or.reduce(words))
    if clips is None and not flags & (MULTIPLY | OWN_TEXTURE) and states.min() == states.max():
        state = int(states[0])
        if kind_of(state) in (Kind.SPRITE, Kind.SPARK):
            return [Batch(0, count, kind_of(state), material_of(state), flags, Flush.END)]

    # Each test gives the rows after which a batch must end.
    kinds = (states >> KIND_SHIFT).astype(np.uint8)
    tiles, masks = np.flatnonzero(kinds == Kind.TILEMAP), np.flatnonzero(kinds == Kind.MASK)
    ends = {
        Flush.KIND: changes(kinds),
        Flush.MATERIAL: changes(states),
        Flush.TILEMAP: tiles[changes(words[tiles])],
        Flush.VIEW: np.flatnonzero(kinds[:-1] == Kind.VIEW),
        Flush.EFFECT: np.flatnonzero(kinds[:-1] >= Kind.LIGHTING),
        Flush.DEPTH: masks[changes(calls.depths(masks))],
        Flush.END: np.array([count - 1]),
    }
    if flags & MULTIPLY:
        ends[Flush.BLEND] = changes(words & MULTIPLY)
    if flags & OWN_TEXTURE:
        # Masks are left together: all of one depth must meet in one framebuffer.
        sprites = np.flatnonzero(kinds == Kind.SPRITE)
        ends[Flush.TEXTURE] = sprites[changes(textures_of(words[sprites]))]
    if clips is not None:
        clips = clips[calls.call_numbers(np.arange(count))]
        ends[Flush.CLIP] = changes(clips)

    reasons: dict[int, Flush] = {}
    for reason in reversed(_REASONS):
        if reason in ends:
            reasons.update(dict.fromkeys(ends[reason].tolist(), reason))
    stops = sorted(last + 1 for last in reasons)
    starts = [0, *stops[:-1]]
    return [
        Batch(
            start,
            stop,
            kind_of(state),
            material_of(state),
            batch_flags,
            reasons[stop - 1],
            0 if clips is None else int(clips[start]),
        )
        for start, stop, state, batch_flags in zip(
            starts, stops, states[starts].tolist(), np.bitwise_or.reduceat(words, starts).tolist(), strict=True
        )
    ]


def changes(values: Array) -> Array:
    """The places whose value differs from the next one."""
    return np.flatnonzero(values[:-1] != values[1:])


def runs(values: Array) -> list[tuple[int, int, int]]:
    """Start, length and value of each run of equal integers."""
    starts = [0, *(changes(values) + 1).tolist()]
    stops = [*starts[1:], len(values)]
    return [(start, stop - start, int(values[start])) for start, stop in zip(starts, stops, strict=True)]
