"""Sprite sheets: the frames of a file, by name and by number, and the animations that it tags."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.features.sprites.animation import DEFAULT_FPS, Animation
from renderer.formats.sheets.data import SheetData, Tag
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image, store_image
from renderer.resources.resource import Resource


class Sheet(Resource):
    """The frames of a sprite sheet, an Aseprite document or an animated picture. Load it with `Renderer.load_sheet`.

    `sheet[name]` and `sheet[number]` are images to draw as sprites, untrimmed and upright however they were packed.
    `frames` and `names` list them in order, and `tags` names the animations that `animation` can make.

    `pivots` has the pivot of each frame that has one, by name, to pass as a sprite's `anchor`. `slices` are Aseprite's,
    each a list of (first frame, rectangle). `borders` has the (left, top, right, bottom) of each frame or slice that is
    a nine-slice, to pass as a panel's `border`. `scale` is that at which the sheet was packed.
    """

    def __init__(self, name: str, frames: list[Image], data: SheetData, owned: list[Image]) -> None:
        super().__init__(frames[0]._device, name)
        self._cleanups = [image.release for image in owned]
        self.frames = list(frames)
        self._describe(data)
        self._watched_files: list[Path] = []
        self._removed: dict[tuple[str, int], Image] = {}  # by a save. The game may still hold them
        self._animations: WeakKeyDictionary[Animation, Callable[[], Animation]] = WeakKeyDictionary()

    def __len__(self) -> int:
        """How many frames it has."""
        return len(self.frames)

    def __iter__(self) -> Iterator[Image]:
        """Its frames, in order."""
        return iter(self.frames)

    def __getitem__(self, frame: str | int) -> Image:
        """The frame of this name or number. Numbers count from 0, or from the end if negative."""
        return self.frames[self._number(frame)]

    def animation(
        self,
        tag: str | Sequence[str | int] | None = None,
        *,
        fps: float | None = None,
        direction: str | None = None,
        repeat: int | None = None,
    ) -> Animation:
        """Make an animation of one of the file's tags, of a list of frames' names or numbers, or of the whole sheet.

        `fps`, `direction` and `repeat` override what the file says; see `Animation` for the last two. Where the file
        has no durations, it runs at 10 frames a second.
        """
        make = partial(self._animation, fps=fps, direction=direction, repeat=repeat)
        animation = make(tag)
        if self._watched_files:
            self._animations[animation] = partial(make, copy(tag))
        return animation

    def _animation(
        self, tag: str | Sequence[str | int] | None, *, fps: float | None, direction: str | None, repeat: int | None
    ) -> Animation:
        chosen = self._tag(tag)
        frames = [self.frames[number] for number in chosen.frames]
        if fps is None:
            seconds = [self._seconds[number] or 1 / DEFAULT_FPS for number in chosen.frames]
        else:
            seconds = [1 / checks.positive("fps", fps)] * len(frames)
        return Animation(
            frames, seconds, direction=direction or chosen.direction, repeat=chosen.repeat if repeat is None else repeat
        )

    def _tag(self, tag: str | Sequence[str | int] | None) -> Tag:
        if tag is None:
            return Tag(list(range(len(self))))
        if not isinstance(tag, str):
            listed = np.atleast_1d(np.array(tag, object))
            return Tag([self._number(frame) for frame in listed])
        if tag not in self._tags:
            raise ArgumentError(f"{self.name} has no animation {brief(tag)}; {suggest(tag, self._tags)}")
        return self._tags[tag]

    def _number(self, frame: str | int) -> int:
        if isinstance(frame, str):
            if frame not in self._numbers:
                raise ArgumentError(f"{self.name} has no frame {brief(frame)}; {suggest(frame, self.names)}")
            return self._numbers[frame]
        if not -len(self) <= checks.integer("frame", frame) < len(self):
            raise ArgumentError(f"{self.name} has {len(self)} frames, so there is no frame {frame}")
        return int(frame) % len(self)

    def _describe(self, data: SheetData) -> None:
        self.names = [each.name for each in data.frames] or [str(number) for number in range(len(self))]
        self.pivots = {each.name: each.pivot for each in data.frames if each.pivot}
        self.scale = data.scale
        self.slices = data.slices
        self.borders = data.borders
        self.tags = list(data.tags)
        self._tags = data.tags
        self._seconds = [each.seconds for each in data.frames] or [None] * len(self)
        # Of frames that share a name, the first has it.
        self._numbers = data.other_names | {name: number for number, name in reversed(list(enumerate(self.names)))}

    def _adopt(self, frames: list[Image], data: SheetData) -> None:
        """Become a newly saved version. The images and animations that the game holds stay the same objects."""
        held = self._removed | dict(zip(_identities(self.names), self.frames, strict=True))
        self.frames.clear()
        for identity, fresh in zip(_identities([each.name for each in data.frames]), frames, strict=True):
            image = held.pop(identity, None)
            if image and image._usable_on:
                image._adopt(fresh)
            else:
                image = fresh
                self._on_release(image.release)
            self.frames.append(image)
        self._removed = held
        self._describe(data)
        for animation, make in list(self._animations.items()):
            with suppress(ArgumentError):  # one whose tag or frames are gone plays on as it was
                animation._adopt(make())


def _identities(names: list[str]) -> Iterator[tuple[str, int]]:
    """What a frame is known by from one save to the next: its name, and which of that name it is."""
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name, seen[name]


def store_frames(atlas: Atlas, data: SheetData, name: str, *, smooth: bool) -> list[Image]:
    """An image for each frame. If one fails, none are left on the GPU."""
    images: list[Image] = []
    try:
        for frame in data.frames:
            store = partial(store_image, smooth=smooth, normals=frame.normals, premultiplied=frame.premultiplied)
            images.append(store(atlas, frame.pixels, f"{frame.name} of {name}"))
    except BaseException:
        for image in images:
            image._free()
        raise
    return images
