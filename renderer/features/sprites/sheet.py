"""Sprite sheets: the frames of a file, by name and by number, and the animations that it tags."""

from collections.abc import Iterator, Sequence

import numpy as np

from renderer.base import checks
from renderer.base.errors import ArgumentError, AssetError, brief, suggest
from renderer.features.sprites.animation import DEFAULT_FPS, Animation
from renderer.formats.sheets import SheetData, Tag
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image, store_image
from renderer.resources.resource import Resource


class Sheet(Resource):
    """The frames of a sprite sheet or an animated picture. Load it with `Renderer.load_sheet`.

    `sheet[name]` and `sheet[number]` are images to draw as sprites, untrimmed and upright however they were packed.
    `frames` and `names` list them in order, and `tags` names the animations that `animation` can make.

    `pivots` has the pivot of each frame that has one, by name, to pass as a sprite's `anchor`. `slices` are Aseprite's,
    each a list of (first frame, rectangle). `scale` is that at which the sheet was packed.
    """

    def __init__(self, name: str, frames: list[Image], data: SheetData, owned: list[Image]) -> None:
        super().__init__(frames[0]._device, name)
        self._cleanups = [image.release for image in owned]
        self.frames = frames
        self.names = [each.name for each in data.frames] or [str(number) for number in range(len(frames))]
        self.pivots = {each.name: each.pivot for each in data.frames if each.pivot}  # to pass as `anchor`
        self.scale = data.scale  # at which it was packed
        self.slices = data.slices
        self.tags = list(data.tags)
        self._tags = data.tags
        self._seconds = [each.seconds for each in data.frames] or [None] * len(frames)
        # Of frames that share a name, the first has it.
        self._numbers = {name: number for number, name in reversed(list(enumerate(self.names)))}

    @classmethod
    def _store(cls, atlas: Atlas, data: SheetData, name: str, smooth: bool, normals: SheetData | None) -> "Sheet":
        maps = [each.pixels for each in normals.frames] if normals else [None] * len(data.frames)
        if len(maps) != len(data.frames):
            raise AssetError(f"{name} has {len(data.frames)} frames, but its normal map has {len(maps)}")
        frames = [
            store_image(atlas, each.pixels, f"{each.name} of {name}", smooth=smooth, normals=normal_map)
            for each, normal_map in zip(data.frames, maps, strict=True)
        ]
        return cls(name, frames, data, owned=frames)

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
