"""Cut the sorted calls into batches: the longest runs that one GL state can draw."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import changes
from renderer.base.checks import Array
from renderer.drawlist.key import Rank, material_of
from renderer.drawlist.rows import ERASE, MULTIPLY, OWN_TEXTURE
from renderer.drawlist.sorted_calls import SortedCalls


class Flush(NamedTuple):
    """Why a batch ended: the word that `explain` gives, and what it means."""

    name: str
    meaning: str


# Where several reasons hold, the first of these is given. A kind's own `alone` comes after MATERIAL.
KIND = Flush("kind", "the next call is of another kind")
MATERIAL = Flush("material", "the next call has another material or liquid")
DEPTH = Flush("depth", "the next masks are at another depth")
BLEND = Flush("blend", "to or from multiply or erase")
TEXTURE = Flush("texture", "to or from an image too large for the atlas")
CLIP = Flush("clip", "the next call is clipped to another rectangle")
END = Flush("end", "the frame is over")
# For a kind's `alone`, where each of its calls reads and changes all that lies under it.
WHOLE_VIEW = Flush("effect", "effects and lighting are drawn on their own")


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """A kind of call, as sorting and batching see it.

    Neighbours of one kind share a batch unless their material, blend or clip differs, or a rule here says otherwise.
    """

    name: str  # as `explain` and `pick` give it
    rank: Rank
    alone: Flush | None = None  # each command is a batch of its own, for this reason
    by_depth: bool = False  # a batch has one depth, since it must see all that lies under that
    by_texture: bool = False  # a batch takes its images from one texture


class Batch(NamedTuple):
    """A run of sorted rows."""

    start: int
    stop: int
    material: int
    flags: int  # every flag that any of its rows has
    clip: int  # 0 for none
    flush: Flush

    @property
    def erases(self) -> bool:
        return self.flags & ERASE == ERASE


class RowKinds(NamedTuple):
    """What each of the sorted rows is."""

    numbers: Array  # of its kind
    by_number: Mapping[int, Kind]
    commands: Array | None  # the number of its command, or -1; None if the frame has no commands


def plan_batches(
    calls: SortedCalls, kinds: RowKinds, textures_of: Callable[[Array], Array], clips: Array | None
) -> list[Batch]:
    """`textures_of` maps rows' words to the textures that hold their images. `clips` has each row's clip number."""
    flags = int(np.bitwise_or.reduce(calls.words_among(0, len(calls))))

    # Each test finds the rows after which a batch must end. A later reason replaces an earlier one.
    reasons = {len(calls) - 1: END}

    def end_after(places: Array, reason: Flush) -> None:
        reasons.update(dict.fromkeys(places.tolist(), reason))

    def rows_of(number: int) -> Array:
        places: Array = (kinds.numbers == number).nonzero()[0]
        return places

    if clips is not None:
        end_after(changes(clips), CLIP)
    for number, kind in kinds.by_number.items():
        if kind.by_texture and flags & OWN_TEXTURE:
            places = rows_of(number)
            end_after(places[changes(textures_of(calls.words[places]))], TEXTURE)
    if flags & MULTIPLY:
        words = calls.words
        end_after(changes(np.where(words & MULTIPLY, words & ERASE, 0)), BLEND)  # "alpha" and "add" share a state
    for number, kind in kinds.by_number.items():
        if kind.by_depth:
            places = rows_of(number)
            end_after(places[changes(calls.depths(places))], DEPTH)
        if kind.alone and kinds.commands is not None:
            places = rows_of(number)
            end_after(places[changes(kinds.commands[places])], kind.alone)
    if not calls.all_in_one_state:
        end_after(changes(calls.states), MATERIAL)
    if len(kinds.by_number) > 1:
        end_after(changes(kinds.numbers), KIND)

    stops = sorted(last + 1 for last in reasons)
    starts = [0, *stops[:-1]]
    flags_by_batch = np.bitwise_or.reduceat(calls.words, starts).tolist() if len(starts) > 1 else [flags]
    return [
        Batch(
            start=start,
            stop=stop,
            material=material_of(calls.states.item(start)),
            flags=batch_flags,
            clip=0 if clips is None else clips.item(start),
            flush=reasons[stop - 1],
        )
        for start, stop, batch_flags in zip(starts, stops, flags_by_batch, strict=True)
    ]
