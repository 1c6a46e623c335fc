"""Say which calls and entities painted the wrong pixels of a renderer's last frame."""

import re

import numpy as np

from renderer.api.renderer import Renderer
from renderer.base.checks import Array
from renderer.base.errors import RendererError, brief
from renderer.engine.inspector import Hit
from renderer.testing.comparison import Comparison

_PICKS = 24  # at most, in each of two samples; each draws the calls near it again
_MOST_PAINTERS = 8  # that are described
# These change pixels at which `pick` does not find them. A liquid does so by its glow, outside its masks.
_SUSPECTS = {"lighting": "lighting", "effect": "effect", "mask": "liquid"}
_FOLDERS = re.compile(r"(?:^|(?<= of ))(?:[A-Za-z]:)?[/\\].*[/\\]")  # of an absolute path in an image's name


def describe_painters(renderer: Renderer, comparison: Comparison) -> list[str]:
    """Lines for a failure's message, the worst pixel first. There are none if none is wrong, or the sizes differ."""
    if not comparison.wrong or comparison.actual.shape != comparison.expected.shape:
        return []
    painters: dict[object, str] = {}  # a line for each sort of call that is on top somewhere
    try:
        for pixel in _pixels_to_pick(comparison):
            hits = renderer.pick(pixel)
            sort = tuple((hit.kind, hit.name, hit.material, type(hit.entity)) for hit in hits[:1])
            stack = ", over ".join(map(_describe_hit, hits[:2])) or "no call, so the background shows"
            painters.setdefault(sort, f"  at {pixel}: {stack}")
        batches = [batch for batch in renderer.explain() if batch.kind in _SUSPECTS]
    except RendererError as error:
        return [f"what painted the wrong pixels is not known: {error}"]

    lines = ["the wrong pixels were painted by (where something is missing, by what lay behind it):"]
    lines += list(painters.values())[:_MOST_PAINTERS]
    if len(painters) > _MOST_PAINTERS:
        lines.append(f"  and at least {len(painters) - _MOST_PAINTERS} more")
    if batches:
        names = dict.fromkeys(
            _SUSPECTS[each.kind] + (f" {each.material!r}" if each.material else "") for each in batches
        )
        lines.append(f"  and may then have been changed by: {', '.join(names)}")
    return lines


def _pixels_to_pick(comparison: Comparison) -> list[tuple[int, int]]:
    """A sample of the very wrong pixels, and then one of all: a sprite that moves also moves a wide, faint glow."""
    levels = comparison.levels
    allowed = comparison.tolerance.levels
    very_wrong = _spread_sample(levels, above=max(comparison.greatest // 2, allowed))
    return list(dict.fromkeys(very_wrong + _spread_sample(levels, above=allowed)))


def _spread_sample(levels: Array, *, above: int) -> list[tuple[int, int]]:
    """The worst pixel of each square of a grid, so that a large fault does not crowd out a small one elsewhere."""
    y, x = np.nonzero(levels > above)
    worst_first = np.argsort(255 - levels[y, x], kind="stable")
    y = y[worst_first]
    x = x[worst_first]
    side = 1
    while len(x) > _PICKS:
        side += max(side // 4, 1)
        _, chosen = np.unique(y // side * levels.shape[1] + x // side, return_index=True)
        chosen.sort()
        y = y[chosen]
        x = x[chosen]
    return list(zip(x.tolist(), y.tolist(), strict=True))


def _describe_hit(hit: Hit) -> str:
    text = hit.kind
    if hit.name:
        text += f" {_FOLDERS.sub('', hit.name)!r}"
    if hit.material:
        text += f" with {hit.material!r}"
    text += f" (call {hit.call}, depth {hit.depth:g})"
    if hit.entity is None:
        return text
    kind = type(hit.entity)
    has_own_repr = any("__repr__" in vars(base) for base in kind.__mro__[:-1])
    return f"{text} of {brief(hit.entity) if has_own_repr else kind.__name__}"
