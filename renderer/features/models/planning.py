"""From the copies on a stage to its draws, and the two lists that their vertex shader reads."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from renderer.base.camera3d import Lens
from renderer.base.checks import Array, Point
from renderer.features.models.copies import PLACEMENT, Copies
from renderer.features.models.culling import Visible, cull
from renderer.features.models.store import ModelStore, StoredModel

_OPAQUE = 0xFF000000

# The fields of one `PLACEMENT`: position, angle, scale and tint.
SinglePlacement: TypeAlias = tuple[Point, Point, Point, int]


class ModelStyle(NamedTuple):
    """A model, and one way of drawing it."""

    number: int
    mode: str
    culling: str


@dataclass(slots=True)
class InstanceList:
    """The copies of one model that are drawn in one way."""

    singles: list[SinglePlacement] = field(default_factory=list)
    bulks: list[Array] = field(default_factory=list)

    def placements(self) -> Array:
        """All of them, as one array of `PLACEMENT` records."""
        if not self.singles and len(self.bulks) == 1:
            return self.bulks[0]
        return np.concatenate([np.array(self.singles, PLACEMENT), *self.bulks])


class ModelDraw(NamedTuple):
    """One GL draw: either some whole copies, or single faces of the copies that culling has cut."""

    mode: str
    model: StoredModel
    first_copy: int
    copies: int
    first_part: int
    parts: int
    translucent: bool
    distance: float


class StagePlan:
    """Culls a stage's copies, and lists the draws for what is left.

    `draws` are in drawing order. They count into the arrays of `copy_texels` and of `parts`, each laid end to end. All
    that they draw lies between the depths `nearest` and `farthest`.
    """

    def __init__(self, store: ModelStore, instances: Mapping[ModelStyle, InstanceList], lens: Lens) -> None:
        self.draws: list[ModelDraw] = []
        self.copy_texels: list[Array] = []
        self.parts: list[Array] = []
        self.nearest = math.inf
        self.farthest = 0.0
        self.figures = Counter[str]()  # fields of `Stats`
        self._copy_count = 0
        self._part_count = 0
        for style, listed in instances.items():
            model = store.table[style.number]
            all_copies = Copies.of(listed.placements(), lens.position)
            for copies, translucent in _by_opacity(all_copies):
                visible = cull(store, model, style.culling, copies, lens)
                self._add(style.mode, model, copies, visible, translucent)
        # What is translucent comes last, from far to near.
        self.draws.sort(key=lambda draw: (draw.translucent, -draw.distance * draw.translucent))

    def _add(self, mode: str, model: StoredModel, copies: Copies, visible: Visible, translucent: bool) -> None:
        whole, parts, too_far, (nearest, farthest) = visible
        is_cut = np.zeros(len(copies.tints), bool)
        is_cut[parts[:, 1]] = True
        cut = np.flatnonzero(is_cut)
        faces = len(whole) * model.count + len(parts)
        self.figures.update(
            faces_drawn=faces,
            faces_too_far=too_far,
            faces_out_of_view=len(is_cut) * model.count - faces - too_far,
            copies_culled=len(is_cut) - len(whole) - len(cut),
        )
        if not faces:
            return
        self.nearest = min(self.nearest, nearest)
        self.farthest = max(self.farthest, farthest)
        draw = ModelDraw(
            mode=mode,
            model=model,
            first_copy=self._copy_count,
            copies=len(whole),
            first_part=self._part_count,
            parts=0,
            translucent=translucent,
            distance=farthest,
        )
        if len(whole):
            self.draws.append(draw)
        if len(parts):
            # The cut copies are listed after the whole ones.
            places_in_list = len(whole) + is_cut.cumsum() - 1
            parts[:, 1] = places_in_list[parts[:, 1]]
            self.draws.append(draw._replace(copies=0, parts=len(parts)))
        self.copy_texels.append(_texels(copies.only(np.concatenate([whole, cut]))))
        self.parts.append(parts)
        self._copy_count += len(whole) + len(cut)
        self._part_count += len(parts)


def _by_opacity(copies: Copies) -> Iterator[tuple[Copies, bool]]:
    """The opaque copies and then the translucent ones, if there are any, each with whether they are translucent."""
    opaque = copies.tints >= _OPAQUE
    if opaque.any():
        yield (copies if opaque.all() else copies.only(opaque)), False
    if not opaque.all():
        yield copies.only(~opaque), True


def _texels(copies: Copies) -> Array:
    """Four texels for each copy: the rows of its matrix and its offset, each followed by one channel of its tint."""
    texels = np.empty((len(copies.tints), 4, 4), np.float32)
    with np.errstate(over="ignore"):
        texels[:, :3, :3] = copies.matrices
        texels[:, 3, :3] = copies.offsets
    texels[..., 3] = np.ascontiguousarray(copies.tints).view(np.uint8).reshape(-1, 4) / np.float32(255)
    return texels
