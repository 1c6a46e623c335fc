"""Sprite sheets, and animations: functions from a time to a frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, brief, suggest
from renderer.formats.sheets import DIRECTIONS, SheetData, Tag
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image, store_image
from renderer.resources.resource import Resource

DEFAULT_FPS = 10.0


class Animation:
    """Frames that last `seconds` each, or one figure for all.

    It plays `repeat` times and then stays on its last frame, or by default for ever. As in Aseprite, each way of
    a ping-pong counts as one time.
    """

    def __init__(
        self, frames: Sequence[Image], seconds: float | Sequence[float] = 1 / DEFAULT_FPS, *,
        direction: str = "forward", repeat: int | None = None,
    ) -> None:  # fmt: skip
        if not isinstance(frames, Sequence) or not frames or not all(isinstance(each, Image) for each in frames):
            raise ArgumentError(f"an animation needs a list of images, not {brief(frames)}")
        listed = list(seconds) if isinstance(seconds, Sequence | np.ndarray) else [seconds] * len(frames)
        lengths = np.array([checks.number("seconds", each, 0) for each in listed])
        if len(lengths) != len(frames) or not lengths.any():
            raise ArgumentError(f"seconds must give a length for each of {len(frames)} frames, not {brief(seconds)}")
        self.frames = list(frames)
        order = np.arange(len(frames))[
            :: -1 if checks.choice("direction", direction, DIRECTIONS).endswith("reverse") else 1
        ]
        bounces = direction.startswith("pingpong") and len(frames) > 1
        self._order = np.concatenate([order, order[-2:0:-1]]) if bounces else order
        self._ends = lengths[self._order].cumsum()
        self._last: int | None = None
        self.duration = float(self._ends[-1])  # of one loop, or with `repeat` of it all
        if repeat is not None:
            times = checks.integer("repeat", repeat, 1)
            loops, place = divmod(times * (len(frames) - 1) if bounces else times * len(frames) - 1, len(self._order))
            self._last, self.duration = int(self._order[place]), float(loops * self._ends[-1] + self._ends[place])

    def at(self, time: float) -> Image:
        return self.frames[int(self.index(checks.number("time", time)))]

    def index(self, times: Any) -> Array:
        """The place in `frames` at each time, for `f.sprites(animation.frames, xy, index=...)`."""
        try:
            moments = np.asarray(times, np.float64) + 1e-9  # three steps of 0.1 must reach the fourth frame
        except (TypeError, ValueError):
            moments = np.asarray(np.nan)
        if not np.isfinite(moments).all():
            raise ArgumentError(f"times must be finite numbers, not {brief(times)}")
        if self._last is not None:
            moments = np.maximum(moments, 0)
        shown = self._order.take(np.searchsorted(self._ends, moments % self._ends[-1], side="right"), mode="clip")
        return np.asarray(shown if self._last is None else np.where(moments >= self.duration, self._last, shown))


class Sheet(Resource):
    """Made by `Renderer.load_sheet`. `sheet[name]` and `sheet[number]` are frames, untrimmed and upright."""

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
        self._numbers = {name: number for number, name in reversed(list(enumerate(self.names)))}

    @classmethod
    def _store(cls, atlas: Atlas, data: SheetData, name: str, smooth: bool, normals: SheetData | None) -> "Sheet":
        maps = [each.pixels for each in normals.frames] if normals else [None] * len(data.frames)
        if len(maps) != len(data.frames):
            raise AssetError(f"{name} has {len(data.frames)} frames, but its normal map has {len(maps)}")
        frames = [
            store_image(atlas, each.pixels, f"{each.name} of {name}", smooth=smooth, normals=bumps)
            for each, bumps in zip(data.frames, maps, strict=True)
        ]
        return cls(name, frames, data, frames)

    def __len__(self) -> int:
        return len(self.frames)

    def __iter__(self) -> Any:
        return iter(self.frames)

    def __getitem__(self, frame: str | int) -> Image:
        return self.frames[self._number(frame)]

    def animation(
        self, tag: str | Sequence[str | int] | None = None, *, fps: float | None = None, direction: str | None = None,
        repeat: int | None = None,
    ) -> Animation:  # fmt: skip
        """Of a tag, a list of frames, or the whole sheet. What is given here overrides the file.

        Where the file has no durations, it runs at 10 frames a second.
        """
        if isinstance(tag, str):
            if tag not in self._tags:
                raise ArgumentError(f"{self.name} has no animation {brief(tag)}; {suggest(tag, self._tags)}")
            chosen = self._tags[tag]
        else:
            chosen = Tag(
                list(range(len(self)))
                if tag is None
                else [self._number(each) for each in np.atleast_1d(np.array(tag, object))]
            )
        even = 1 / checks.positive("fps", DEFAULT_FPS if fps is None else fps)
        seconds = [(self._seconds[number] if fps is None else None) or even for number in chosen.frames]
        frames = [self.frames[number] for number in chosen.frames]
        return Animation(
            frames, seconds, direction=direction or chosen.direction, repeat=chosen.repeat if repeat is None else repeat
        )

    def _number(self, frame: str | int) -> int:
        if isinstance(frame, str):
            if frame not in self._numbers:
                raise ArgumentError(f"{self.name} has no frame {brief(frame)}; {suggest(frame, self.names)}")
            return self._numbers[frame]
        if not -len(self) <= checks.integer("frame", frame) < len(self):
            raise ArgumentError(f"{self.name} has {len(self)} frames, so there is no frame {frame}")
        return int(frame) % len(self)
