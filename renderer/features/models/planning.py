"""From the copies on a stage to its draws, and the two lists that their vertex shader reads."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

import numpy as np

from renderer.base.camera3d import Lens
from renderer.base.checks import Array, Point
from renderer.base.color import LEAST_OPAQUE_WORD
from renderer.features.models.copies import PLACEMENT, Copies
from renderer.features.models.culling import Visible, cull
from renderer.features.models.face_order import far_to_near
from renderer.features.models.store import ModelStore, Section, StoredModel

MOST_SORTED_FACES = 1 << 16  # in the whole copies of one section
_FILLED_MODES = "quads", "triangles"  # lines and points ignore a material's alpha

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


class Paint(Enum):
    """What a draw does with its fragments."""

    SOLID = auto()
    # Of a copy with a translucent tint only the nearest surface shows, so its depth is drawn before its colour.
    DEPTH_OF_TINTED = auto()
    TINTED = auto()
    TRANSLUCENT = auto()  # where a material has alpha. Its faces are sorted, and write no depth


class ModelDraw(NamedTuple):
    """One GL draw of a section: either of some whole copies, or of single faces, which are listed as parts."""

    mode: str
    model: StoredModel
    section: Section
    first_copy: int
    copies: int = 0
    first_part: int = 0
    parts: int = 0
    paint: Paint = Paint.SOLID
    distance: float = 0.0

    @property
    def has_alpha(self) -> bool:
        """Whether its section is drawn twice: its solid texels, and its translucent ones."""
        return self.mode in _FILLED_MODES and self.section.has_alpha


class _TranslucentFaces(NamedTuple):
    draw: ModelDraw
    parts: Array
    distances: Array


class StagePlan:
    """Culls a stage's copies, and lists the draws for what is left.

    `draws` are in drawing order. They count into the arrays of `copy_texels` and of `parts`, each laid end to end. All
    that they draw lies between the depths `nearest` and `farthest`.
    """

    def __init__(self, store: ModelStore, instances: Mapping[ModelStyle, InstanceList], lens: Lens) -> None:
        self.draws: list[ModelDraw] = []
        self.copy_texels: list[Array] = []
        self.parts: list[Array] = [np.empty((0, 2), np.uint32)]
        self.nearest = math.inf
        self.farthest = 0.0
        self.figures = Counter[str]()  # fields of `Stats`
        self._store = store
        self._forward = lens.axes[2]
        self._translucent: list[_TranslucentFaces] = []
        self._copy_count = 0
        self._part_count = 0
        for style, listed in instances.items():
            model = store.table[style.number]
            model.refresh_textures()
            all_copies = Copies.of(listed.placements(), lens.position)
            for copies, is_tinted in _by_opacity(all_copies):
                visible = cull(store, model, style.culling, copies, lens)
                self._add(style.mode, model, copies, visible, is_tinted=is_tinted)
        if self._translucent:
            self._add_translucent_draws()
        # What is not solid comes last, from far to near.
        self.draws.sort(key=lambda draw: (0, 0) if draw.paint is Paint.SOLID else (1, -draw.distance))

    def _add(self, mode: str, model: StoredModel, copies: Copies, visible: Visible, *, is_tinted: bool) -> None:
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
        if any(section.has_alpha for section in model.sections):
            whole = whole[np.argsort(-copies.offsets[whole] @ self._forward, kind="stable")]
        listed = copies.only(np.concatenate([whole, cut]))
        if len(parts):
            places_in_list = len(whole) + is_cut.cumsum() - 1
            parts[:, 1] = places_in_list[parts[:, 1]]

        whole_draws = []
        part_draws = []
        for section, its_parts in zip(model.sections, _by_section(model, parts), strict=True):
            draw = ModelDraw(mode, model, section, first_copy=self._copy_count, distance=farthest)
            if draw.has_alpha:
                self._keep_translucent_faces(draw, listed, len(whole), its_parts)
                if section.opacity < 1:
                    continue
            if len(whole):
                whole_draws.append(draw._replace(copies=len(whole)))
            if len(its_parts):
                part_draws.append(self._with_parts(draw, its_parts))
        for draws in whole_draws, part_draws:
            self.draws += depth_then_color(draws) if is_tinted else draws
        self.copy_texels.append(texels_of(listed))
        self._copy_count += len(listed.tints)

    def _with_parts(self, draw: ModelDraw, parts: Array) -> ModelDraw:
        first = self._part_count
        self.parts.append(parts)
        self._part_count += len(parts)
        return draw._replace(first_part=first, parts=len(parts))

    def _keep_translucent_faces(self, draw: ModelDraw, listed: Copies, whole_count: int, parts: Array) -> None:
        """Note each face of the section that is drawn, and how far ahead its middle is.

        Where that would take too long, the whole copies are one instanced draw, in their order from far to near.
        """
        first, count = draw.section.first, draw.section.face_count
        if whole_count * count > MOST_SORTED_FACES:
            self.draws.append(draw._replace(copies=whole_count, paint=Paint.TRANSLUCENT))
            whole_count = 0
        of_whole = np.empty((whole_count, count, 2), np.uint32)
        of_whole[..., 0] = np.arange(first, first + count)
        of_whole[..., 1] = np.arange(whole_count)[:, None]
        parts = np.concatenate([of_whole.reshape(-1, 2), parts])
        if len(parts):
            faces, owners = parts.T
            middles = self._store.corners(draw.model)[first : first + count].mean(axis=1)
            along = np.einsum("ij,ij->i", middles[faces - first], (listed.matrices @ self._forward)[owners])
            distances = along + (listed.offsets @ self._forward)[owners]
            self._translucent.append(_TranslucentFaces(draw, parts, distances))

    def _add_translucent_draws(self) -> None:
        others = [draw.distance for draw in self.draws if draw.paint is not Paint.SOLID]
        for run in far_to_near([each.distances for each in self._translucent], cuts=others):
            draw, parts, _ = self._translucent[run.group]
            draw = draw._replace(paint=Paint.TRANSLUCENT, distance=run.distance)
            self.draws.append(self._with_parts(draw, parts[run.faces]))


def depth_then_color(draws: list[ModelDraw]) -> list[ModelDraw]:
    return [draw._replace(paint=paint) for paint in (Paint.DEPTH_OF_TINTED, Paint.TINTED) for draw in draws]


def _by_section(model: StoredModel, parts: Array) -> list[Array]:
    """The parts that belong to each of a model's sections."""
    if len(model.sections) == 1 or not len(parts):
        return [parts] * len(model.sections)
    parts = parts[parts[:, 0].argsort(kind="stable")]
    return np.split(parts, parts[:, 0].searchsorted([section.first for section in model.sections[1:]]))


def _by_opacity(copies: Copies) -> Iterator[tuple[Copies, bool]]:
    """The opaque copies and then those with a translucent tint, if there are any, each with which they are."""
    opaque = copies.tints >= LEAST_OPAQUE_WORD
    if opaque.any():
        yield (copies if opaque.all() else copies.only(opaque)), False
    if not opaque.all():
        yield copies.only(~opaque), True


def texels_of(copies: Copies) -> Array:
    """Four texels for each copy: the rows of its matrix and its offset, each followed by one channel of its tint."""
    texels = np.empty((len(copies.tints), 4, 4), np.float32)
    with np.errstate(over="ignore"):
        texels[:, :3, :3] = copies.matrices
        texels[:, 3, :3] = copies.offsets
    texels[..., 3] = np.ascontiguousarray(copies.tints).view(np.uint8).reshape(-1, 4) / np.float32(255)
    return texels
