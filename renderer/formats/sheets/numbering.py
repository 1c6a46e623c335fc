"""Work out which frame of its document each frame of an Aseprite export was.

Tags and slices count the document's frames, also when the export leaves out the empty ones, takes a single tag, or has
each layer in turn. The JSON does not say which of these was done, but the frames' names show it.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from renderer.formats.aseprite.document import FrameTag
from renderer.formats.sheets.data import SEPARATORS, name_parts

_DOCUMENT_SUFFIXES = ".aseprite", ".ase"
_LONGEST_TAG = 200  # that is looked for in a frame's name


class Numbering(NamedTuple):
    numbers: Sequence[int]  # for each frame of the sheet, its number in the document
    places: dict[int, int]  # for each number that was exported, the frame of the sheet that tags should show
    named: dict[str, list[int]]  # the frames of tags whose every frame is named after them

    @classmethod
    def plain(cls, count: int) -> "Numbering":
        """For a sheet that has every frame once, in order."""
        return cls(range(count), {number: number for number in range(count)}, {})


class _Name(NamedTuple):
    start: str
    digits: str
    suffix: str

    @property
    def is_usual(self) -> bool:
        """Whether it has one of Aseprite's own formats, which all end as "cat 3.aseprite" does."""
        return self.suffix in _DOCUMENT_SUFFIXES and self.start.endswith(" ")


def document_numbers(names: list[str], tags: list[FrameTag], *, is_aseprite: bool) -> Numbering:
    """`is_aseprite` is whether the file says that Aseprite wrote it. Other tools borrow its form."""
    last_tagged = max((tag.last for tag in tags), default=-1)
    is_aseprite = is_aseprite or names[0].endswith(_DOCUMENT_SUFFIXES)
    parts = [_Name(*name_parts(name)) for name in names]
    plain = Numbering.plain(len(names))
    may_be_whole = last_tagged < len(names)
    if may_be_whole and (not is_aseprite or _count_every_frame(parts)):
        return plain

    # In a format of the user's own, a tag's digits look like those of a frame or a layer. So the names are not searched
    # for a tag such as "2", nor believed if they leave a tag with no frames.
    is_unsure = may_be_whole and not parts[0].is_usual
    by_tags = None if is_unsure and any(tag.name.isdigit() for tag in tags) else _from_tags_in_names(parts, tags)
    found = by_tags or _from_numbers_in_names(parts, last_tagged) or plain
    return plain if is_unsure and _leaves_a_tag_empty(found, tags) else found


def _leaves_a_tag_empty(numbering: Numbering, tags: list[FrameTag]) -> bool:
    numbers = sorted(numbering.places)
    return any(bisect_left(numbers, tag.first) == bisect_right(numbers, tag.last) for tag in tags)


def is_in_order_of_tags(names: list[str], in_number_order: list[str], tags: list[FrameTag]) -> bool:
    """Whether frames are named after their tags, and sorting would part them, as for "hit2 0" before "hit1 0"."""

    def tags_in_place(order: list[str]) -> int:
        starts = (name_parts(order[min(tag.first, len(order) - 1)])[0].rstrip(SEPARATORS) for tag in tags)
        return sum(start.endswith(tag.name) for start, tag in zip(starts, tags, strict=True))

    # One may be chance, as "2" is in "Layer 2".
    return names != in_number_order and tags_in_place(names) > max(tags_in_place(in_number_order), 1)


def _count_every_frame(names: list[_Name]) -> bool:
    """Whether they count up from 0 or from 1 with no gap. A title's own digits may stand before the count."""
    return any(all(name.digits.endswith(str(count)) for count, name in enumerate(names, first)) for first in (0, 1))


def _from_tags_in_names(names: list[_Name], tags: list[FrameTag]) -> Numbering | None:
    """For names such as "cat #leap 0.aseprite" or "leap_0", if some frame does not stand where its tag says."""
    spans: defaultdict[str, list[range]] = defaultdict(list)
    for tag in tags:
        spans[tag.name].append(range(tag.first, tag.last + 1))

    @cache
    def tag_ending(text: str) -> str | None:
        starts = range(max(len(text) - _LONGEST_TAG, 0), len(text))
        return next((text[at:] for at in starts if not text[at - 1 : at].isalnum() and text[at:] in spans), None)

    runs: dict[str, list[int]] = {}  # the frames that are named after each tag
    is_in_place = True
    for place, name in enumerate(names):
        # The digits may be the end of the tag's own name, as in "hit2". But "cat 2" is not named after the tag "2".
        with_digits = tag_ending(name.start + name.digits)
        if with_digits == name.digits and not name.start.endswith("#"):
            with_digits = None
        named = [tag for tag in (tag_ending(name.start.rstrip(SEPARATORS)), with_digits) if tag]
        if named:
            is_in_place &= any(spans[tag][0].start <= place < spans[tag][-1].stop for tag in named)
            run = runs.setdefault(named[0], [])
            if not run or names[run[0]].start == name.start:  # or else it is of another layer
                run.append(place)
    if is_in_place:
        return None

    numbers = [0] * len(names)
    numbering = Numbering(numbers, places={}, named={})
    for tag_name, run in runs.items():
        length = sum(map(len, spans[tag_name]))
        # A document may have the same name as one of its tags.
        may_be_title = len(runs) == 1 and "#" + tag_name not in names[run[0]].start and len(run) != length
        if may_be_title or len(run) > length:
            return None
        for place, number in zip(run, _numbers_in_tag([names[place] for place in run], spans[tag_name]), strict=True):
            numbers[place] = number
            numbering.places.setdefault(number, place)
        if len(run) == len(spans[tag_name][0]) == length:  # numbers alone would mix up a sheet of several documents
            numbering.named[tag_name] = run
    return numbering


def _numbers_in_tag(names: list[_Name], spans: list[range]) -> list[int]:
    """A name may count from the start of its tag or of the document, or not at all."""
    written = _rising_numbers(names)
    if written and len(spans) == 1:
        if written[-1] < len(spans[0]):
            return [spans[0][number] for number in written]
        if written[0] in spans[0] and written[-1] in spans[0]:
            return written
    return list(islice(chain(*spans), len(names)))


def _from_numbers_in_names(names: list[_Name], last_tagged: int) -> Numbering | None:
    """For names such as "cat 3.aseprite", or "cat (Tail) 3.aseprite" with a run of them for each layer."""
    runs: defaultdict[str, list[_Name]] = defaultdict(list)
    for name in names:
        runs[name.start].append(name)
    has_layers = all(start.endswith(") ") for start in runs)
    if (len(runs) > 1 and not has_layers) or not all(map(_rising_numbers, runs.values())):
        return None
    numbers = [int(name.digits) for name in names]
    first = min(numbers)
    last = max(numbers)
    if last < last_tagged < len(names) or 0 <= last_tagged < first:
        return None  # the numbers are of something else, or the tags have been made to fit

    # Aseprite counts from 0 unless it is told otherwise, so a later start is either that or frames that were empty.
    is_usual_name = names[0].is_usual
    has_gaps = last - first + 1 > len(names)
    if first and not has_gaps and last_tagged < len(names) and len(runs) == 1 and (first == 1 or not is_usual_name):
        return None
    if first and last_tagged == last - 1 and not is_usual_name:
        numbers = [number - 1 for number in numbers]
    first_layer = (place for place, name in enumerate(names) if name.start == names[0].start)
    return Numbering(numbers, {numbers[place]: place for place in first_layer}, {})


def _rising_numbers(names: list[_Name]) -> list[int]:
    """Their numbers, or none unless each has one that is larger than the one before."""
    numbers = [int(name.digits) for name in names if name.digits]
    return numbers if len(numbers) == len(names) and all(a < b for a, b in pairwise(numbers)) else []
