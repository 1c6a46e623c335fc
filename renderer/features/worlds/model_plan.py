"""From the copies of models that one eye sees to its draws, and the lists that model.vert and model.frag read."""

import numpy as np

from renderer.base.arrays import runs
from renderer.base.checks import Array
from renderer.features.models.face_order import far_to_near
from renderer.features.models.planning import ModelDraw, Paint, depth_then_color, texels_of
from renderer.features.worlds.standing_models import SeenCopies, StandingModels

_MOST_LAYERS = 64


class ModelPlan:
    """Ask it for the `solid` draws and for those of each run of `blended` copies, and then for the `lists`.

    A copy that has both solid and translucent texels is listed twice.
    """

    def __init__(self, standing: StandingModels, seen: SeenCopies) -> None:
        self.draws: list[ModelDraw] = []  # all that it has given
        self._standing = standing
        self._seen = seen
        self._listed: list[Array] = []
        self._parts: list[Array] = [np.empty((0, 2), np.uint32)]
        self._copy_count = 0
        self._part_count = 0

    def solid(self) -> list[ModelDraw]:
        """The draws of all that hides what is behind it: one for each section of each style."""
        copies = np.flatnonzero(~self._seen.is_tinted)
        first_copy = self._list(copies)
        draws = []
        for start, count, style in runs(self._seen.styles[copies]) if len(copies) else ():
            sections = self._section_draws(style, first_copy + start)
            draws += [draw._replace(copies=count) for draw in sections if _has_solid_texels(draw)]
        self.draws += draws
        return draws

    def blended(self, copies: Array) -> list[ModelDraw]:
        """The draws of what is translucent in these copies, which run from far to near.

        Each copy is drawn by itself, with its faces in order. If the eye sees more than `_MOST_LAYERS` such copies,
        neighbours share draws, and only the copies are in order.
        """
        at_once = -(-len(self._seen.blended) // _MOST_LAYERS)
        layers = (copies[start : start + at_once] for start in range(0, len(copies), at_once))
        draws = [draw for layer in layers for draw in self._layer_draws(layer)]
        self.draws += draws
        return draws

    def lists(self) -> dict[str, Array]:
        """The texels of each, by the name of its sampler.

        `rooms` starts with a texel for each listed copy: where its rooms start, how many it has, its shade and its
        fade. The planes of the rooms follow.
        """
        listed = np.concatenate(self._listed)
        heads = self._seen.room_heads[listed]
        heads[:, 0] += len(listed)
        return {
            "copies": texels_of(self._seen.copies.only(listed)),
            "parts": np.concatenate(self._parts),
            "rooms": np.concatenate([heads, self._seen.room_planes], dtype=np.float32),
        }

    def _layer_draws(self, copies: Array) -> list[ModelDraw]:
        kinds = self._seen.styles[copies] * 2 + self._seen.is_tinted[copies]
        order = np.argsort(kinds, kind="stable")
        copies = copies[order]
        first_copy = self._list(copies)
        draws = []
        translucent = []
        distances = []
        for start, count, kind in runs(kinds[order]):
            style, is_tinted = divmod(kind, 2)
            sections = self._section_draws(style, first_copy + start)
            if is_tinted:
                draws += depth_then_color([draw._replace(copies=count) for draw in sections if _has_solid_texels(draw)])
            for draw in sections:
                if not (draw.has_alpha and draw.section.opacity):
                    continue
                if len(copies) > 1:
                    draws.append(draw._replace(copies=count, paint=Paint.TRANSLUCENT))
                else:
                    translucent.append(draw)
                    distances.append(self._face_distances(draw, copies.item()))

        for run in far_to_near(distances, cuts=[]) if translucent else ():
            draw = translucent[run.group]
            faces = run.faces + draw.section.first
            self._parts.append(np.column_stack([faces, np.zeros_like(faces)]).astype(np.uint32))
            draws.append(draw._replace(paint=Paint.TRANSLUCENT, first_part=self._part_count, parts=len(faces)))
            self._part_count += len(faces)
        return draws

    def _face_distances(self, draw: ModelDraw, copy: int) -> Array:
        """How much farther ahead than a copy's origin the middle of each face of a section is."""
        first = draw.section.first
        middles = self._standing.store.corners(draw.model)[first : first + draw.section.face_count].mean(axis=1)
        return np.asarray(middles @ (self._seen.copies.matrices[copy] @ self._seen.forward))

    def _section_draws(self, style: int, first_copy: int) -> list[ModelDraw]:
        number, mode = self._standing.styles[style]
        model = self._standing.store.table[number]
        return [ModelDraw(mode, model, section, first_copy) for section in model.sections]

    def _list(self, copies: Array) -> int:
        """Add copies to the list, and return the place of the first."""
        first = self._copy_count
        self._listed.append(copies)
        self._copy_count += len(copies)
        return first


def _has_solid_texels(draw: ModelDraw) -> bool:
    return not draw.has_alpha or draw.section.opacity == 1
