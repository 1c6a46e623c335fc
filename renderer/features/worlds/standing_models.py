"""Where the models in a view stand, and which of them each of its eyes sees.

The depth buffer of a view knows only walls, and nothing of which sector a pixel looks through. So model.frag finds
which sector its fragment is seen in, from the *corridor* of its column: the sectors that the column passes through,
near to far. It shows only if that is one of its copy's *rooms*, the sectors that the copy reaches into through portals,
and if it is between that room's floor and ceiling.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array
from renderer.base.color import LEAST_OPAQUE_WORD
from renderer.features.models.copies import Copies, rotations
from renderer.features.models.planning import ModelDraw
from renderer.features.models.store import ModelStore
from renderer.features.worlds.model_view import StandingList, Style
from renderer.formats.build.maps import SPRITE
from renderer.sectors.eye import Eye
from renderer.sectors.eye_view import EyeView
from renderer.sectors.geometry import Geometry
from renderer.sectors.plan import SKY, Z_PER_UNIT
from renderer.sectors.spans import SPAN, Spans
from renderer.sectors.standing import floors_at, sectors_at, sectors_reached
from renderer.sectors.surfaces import fade_of
from renderer.sectors.visibility import Slice

_TO_WORLD = 1, -1, -1  # a model's y and z run the other way from the plan's y and the world's z
_GRAZE = 2.0  # as in surface.glsl: this many units, and this share of the distance
_GRAZE_SHARE = 0.001
_ENDLESS = 1e30  # a sky cuts nothing off


class SeenCopies(NamedTuple):
    """The copies that one eye sees, in the order of their styles."""

    styles: Array  # as places in `StandingModels.styles`
    copies: Copies  # measured from the eye
    forward: Array
    is_tinted: Array  # its tint is translucent
    room_heads: Array  # for each: its first texel in `room_planes`, how many rooms it has, its shade and its fade
    # For each room a ceiling and a floor: how it falls with x and y, how far below the eye it is, and its sector.
    room_planes: Array
    blended: Array  # those in which anything is translucent
    stand_ins: Array  # a sprite for each of those, to sort it by
    stand_in_radii: Array


class StandingModels:
    """All the copies in a view, placed in the world. Heights here grow downward, in the units of x and y."""

    def __init__(
        self, store: ModelStore, lists: Mapping[Style, StandingList], geometry: Geometry, eyes: list[Eye]
    ) -> None:
        self.store = store
        self.styles = list(lists)
        self._geometry = geometry
        models = [store.table[style.number] for style in self.styles]
        by_style = [listed.instances.placements() for listed in lists.values()]
        styles = np.arange(len(models)).repeat([len(each) for each in by_style])
        placements = np.concatenate(by_style)
        sectors = np.concatenate([listed.sectors() for listed in lists.values()])
        self._face_counts = np.array([model.count for model in models])[styles]
        self._times_seen = np.zeros(len(styles), np.int64)

        # A circle on the plan, around its origin, that holds all of it.
        points = placements["position"][:, 0] + 1j * placements["position"][:, 1]
        matrices = rotations(placements["angle"]) * placements["scale"][:, :, None] * _TO_WORLD
        farthest_corners = np.array([np.abs(model.box).max(axis=0) for model in models])[styles]
        radii = np.hypot(*np.einsum("ni,nij->jn", farthest_corners, np.abs(matrices[..., :2])))

        kept = np.flatnonzero(np.any([_in_view(eye, points, radii) for eye in eyes], axis=0))
        unplaced = kept[sectors[kept] < 0]
        if len(unplaced):
            sectors[unplaced] = sectors_at(geometry, points[unplaced])
        kept = kept[sectors[kept] >= 0]
        self._kept = kept
        self._style_numbers = styles[kept]
        self._points = points[kept]
        self._radii = radii[kept]
        self._sectors = sectors[kept]
        self._matrices = matrices[kept]
        self._tints = placements["tint"][kept]
        self._z = floors_at(geometry, self._points, self._sectors) / Z_PER_UNIT - placements["position"][kept, 2]
        self._has_alpha = np.array([self._refreshed_has_alpha(style) for style in self.styles])
        distances = np.max([np.abs(self._points - eye.position) for eye in eyes], axis=0)
        reach = self._radii + _GRAZE + (distances + self._radii) * _GRAZE_SHARE
        self._room_owners, self._rooms = sectors_reached(geometry, self._points, self._sectors, reach)

    def seen_by(self, eye_view: EyeView) -> SeenCopies | None:
        """The copies that are in front of an eye, and reach into a sector that it sees. None if there are none."""
        eye = eye_view.eye
        visited = np.zeros(len(self._geometry.sectors), bool)
        visited[list(eye_view.walk.visited)] = True
        is_seen = visited[self._rooms] & _in_view(eye, self._points, self._radii)[self._room_owners]
        room_counts = np.bincount(self._room_owners[is_seen], minlength=len(self._points))
        seen = np.flatnonzero(room_counts)
        if not len(seen):
            return None

        self._times_seen[self._kept[seen]] += 1
        away = self._points[seen] - eye.position
        offsets = np.column_stack([away.real, away.imag, self._z[seen] - eye.z / Z_PER_UNIT])
        styles = self._style_numbers[seen]
        is_tinted = self._tints[seen] < LEAST_OPAQUE_WORD
        blended = np.flatnonzero(is_tinted | self._has_alpha[styles])
        own = self._geometry.sectors[self._sectors[seen]]
        shades = np.where(own["ceilingstat"] & SKY, own["ceilingshade"], own["floorshade"])
        counts = room_counts[seen]
        return SeenCopies(
            styles=styles,
            copies=Copies(self._matrices[seen], offsets, stretch=np.ones(len(seen)), tints=self._tints[seen]),
            forward=np.array([eye.forward.real, eye.forward.imag, 0]),
            is_tinted=is_tinted,
            room_heads=np.column_stack([2 * (counts.cumsum() - counts), counts, shades, fade_of(own)]),
            room_planes=self._planes(eye, self._rooms[is_seen]),
            blended=blended,
            stand_ins=self._stand_ins(seen[blended]),
            stand_in_radii=self._radii[seen[blended]],
        )

    def figures(self) -> dict[str, int]:
        """Fields of `Stats`, once every eye has been asked about."""
        is_unseen = self._times_seen == 0
        return {
            "faces_drawn": int(self._face_counts @ self._times_seen),
            "faces_out_of_view": int(self._face_counts[is_unseen].sum()),
            "copies_culled": int(is_unseen.sum()),
        }

    def _refreshed_has_alpha(self, style: Style) -> bool:
        """Bring a style's textures up to date, and say whether anything shows through it."""
        model = self.store.table[style.number]
        model.refresh_textures()
        return any(ModelDraw(style.mode, model, section, first_copy=0).has_alpha for section in model.sections)

    def _planes(self, eye: Eye, rooms: Array) -> Array:
        geometry = self._geometry
        gradients = geometry.gradient[:, rooms] / Z_PER_UNIT
        drops = (geometry.base[:, rooms] - eye.z) / Z_PER_UNIT + (gradients.conj() * eye.position).real
        drops[0, geometry.sectors["ceilingstat"][rooms] & SKY > 0] = -_ENDLESS
        drops[1, geometry.sectors["floorstat"][rooms] & SKY > 0] = _ENDLESS
        planes = np.stack([gradients.real, gradients.imag, drops, np.broadcast_to(rooms, drops.shape)], axis=-1)
        return planes.transpose(1, 0, 2).reshape(-1, 4)

    def _stand_ins(self, copies: Array) -> Array:
        sprites = np.zeros(len(copies), SPRITE)
        points = self._points[copies]
        for name, values in ("x", points.real), ("y", points.imag), ("z", self._z[copies] * Z_PER_UNIT):
            sprites[name] = values.round().clip(-(2**31), 2**31 - 1)
        return sprites


def corridors(spans: Spans, slices: list[Slice], width: int) -> Array:
    """For each step and column: the depth at which it ends, its sector, and the first and last rows that are open.

    A step that a column skips ends where the one before it did.
    """
    table = spans.table.view(SPAN).reshape(-1, width)
    steps, lefts, rights, sectors = np.array([each[:4] for each in slices], np.intp).reshape(-1, 4).T
    owners, places = ranges(steps * width + lefts, rights - lefts)
    texels = np.zeros((*table.shape, 4), np.float32)
    texels[..., 0] = np.maximum.accumulate(np.abs(table["depth"]), axis=0)
    texels.reshape(-1, 4)[places, 1] = sectors[owners]
    texels[..., 2:] = table["rows"][..., ::5]
    return texels


def _in_view(eye: Eye, points: Array, radii: Array) -> Array:
    """Which circles on the plan reach between the view's left edge and its right."""
    right, ahead = eye.seen(points)
    spread = (eye.size[0] / 2 + 1) / eye.focal
    return np.asarray((np.abs(right) - ahead * spread <= radii * np.hypot(1, spread)) & (ahead > -radii))
