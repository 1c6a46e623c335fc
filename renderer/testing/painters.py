"""Say which calls and entities painted the wrong pixels of a renderer's last frame."""

from typing import NamedTuple

import numpy as np

from renderer.api.renderer import Renderer
from renderer.base.checks import Array
from renderer.base.errors import RendererError, brief
from renderer.engine.inspector import Hit
from renderer.testing.comparison import Comparison

_MOST_PICKS = 24  # each draws the calls near it again
_MOST_PLACES = 6  # that are described
_MOST_HITS = 3  # at one place


class _Place(NamedTuple):
    """The hits at a picked pixel, and every picked pixel that had hits of the same sort."""

    hits: list[Hit]
    pixels: list[tuple[int, int]]


def describe_painters(renderer: Renderer, comparison: Comparison) -> list[str]:
    """Lines for a failure's message. There are none if no pixel is wrong, or the sizes differ."""
    if not comparison.wrong or comparison.actual.shape != comparison.expected.shape:
        return []
    places: dict[object, _Place] = {}
    try:
        for pixel in _pixels_to_pick(comparison.levels, comparison.tolerance.levels):
            hits = renderer.pick(pixel)
            sort = tuple((hit.kind, hit.name, hit.material, type(hit.entity)) for hit in hits[:1])
            places.setdefault(sort, _Place(hits, [])).pixels.append(pixel)
    except RendererError as error:
        return [f"what painted the wrong pixels is not known: {error}"]

    commonest = sorted(places.values(), key=lambda place: -len(place.pixels))
    lines = ["the wrong pixels were painted by (if something is missing, this is what lay behind it):"]
    for place in commonest[:_MOST_PLACES]:
        lines += _describe_place(place)
    if len(commonest) > _MOST_PLACES:
        lines.append(f"  and {len(commonest) - _MOST_PLACES} more")
    return lines


def _pixels_to_pick(levels: Array, allowed: int) -> list[tuple[int, int]]:
    """Wrong pixels from all over the picture, the worst first.

    The worst of each square of a grid is taken, so that a large fault does not crowd out a small one elsewhere.
    """
    y, x = np.nonzero(levels > allowed)
    worst_first = np.argsort(255 - levels[y, x], kind="stable")
    y = y[worst_first]
    x = x[worst_first]
    side = 1
    while True:
        _, chosen = np.unique(y // side * levels.shape[1] + x // side, return_index=True)
        chosen.sort()
        y = y[chosen]
        x = x[chosen]
        if len(chosen) <= _MOST_PICKS:
            return list(zip(x.tolist(), y.tolist(), strict=True))
        side *= 2


def _describe_place(place: _Place) -> list[str]:
    more = f" and {len(place.pixels) - 1} more" if len(place.pixels) > 1 else ""
    top, *under = [_describe_hit(hit) for hit in place.hits[:_MOST_HITS]] or ["no call, so the background shows"]
    return [f"  at {place.pixels[0]}{more}: {top}", *(f"    over {each}" for each in under)]


def _describe_hit(hit: Hit) -> str:
    text = hit.kind
    if hit.name:
        text += f" {hit.name!r}"
    if hit.material:
        text += f" with {hit.material!r}"
    text += f" (call {hit.call}, depth {hit.depth:g})"
    if hit.entity is None:
        return text
    kind = type(hit.entity)
    has_own_repr = any("__repr__" in vars(base) for base in kind.__mro__[:-1])
    return f"{text} of {brief(hit.entity) if has_own_repr else kind.__name__}"
