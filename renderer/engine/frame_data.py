"""All that is known about one frame: its setting, what its calls refer to, and once it has ended, its batches."""

import struct
from typing import Any, NamedTuple, TypeVar

import numpy as np

from renderer.base.area import Area
from renderer.base.checks import Array
from renderer.base.color import Floats
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import SCREEN
from renderer.drawlist.sorted_calls import SortedCalls
from renderer.engine.call import Call, Command, Step
from renderer.engine.space import Space
from renderer.gpu.program import Textures
from renderer.gpu.shader_file import ShaderInstance

CONSTANT_ROWS = 4  # the block in view.glsl takes the stream's first rows
_pack_constants = struct.Struct("<3f20x").pack

Gathered = TypeVar("Gathered")


class RowSpan(NamedTuple):
    """A run of rows, in the order that they were added."""

    start: int
    stop: int


class Clip(NamedTuple):
    rows: RowSpan
    area: Area


class ColumnSource(NamedTuple):
    """What a vertex shader looks rows up with."""

    numbers_row: int  # where in the stream their numbers start, in drawing order
    textures: Textures


class EntityGroup(NamedTuple):
    """One `Frame.render`, and the draw list's marks by which a call is traced to its entity."""

    entities: list[Any]
    start: int  # the mark before the first entity
    ends: list[int]  # the mark after every `stride` entities
    stride: int


class FrameData:
    """What its calls refer to, such as a shader's values, is read when it is drawn and not when they are made."""

    def __init__(self, world: Space, screen: Space, time: float, clear: Floats | None) -> None:
        self.world = world
        self.screen = screen
        self.time = time
        self.clear = clear  # None keeps what the target holds
        self.is_replay = False  # its entities have rendered before, so `time` is already what they set it to

        # Filled in as calls are made.
        self.shaders: dict[int, ShaderInstance] = {}  # by material number
        self.commands: list[Command] = []
        self.command_rows: list[RowSpan] = []
        self.clips: list[Clip] = []  # outer before inner; a batch's clip number counts these from 1
        self.open_clip: Area | None = None
        self.entity_groups: list[EntityGroup] = []  # inner before outer
        self._gathered: dict[type, Any] = {}

        # Filled in once they are sorted.
        self.columns: ColumnSource | None = None  # in a vast frame, whose images have no rows in the stream
        self.sorted: SortedCalls | None = None
        self.row_commands: Array | None = None  # for each row the number of its command, or -1
        self.batches: list[Batch] = []
        self.calls: list[Call] = []  # the first of each batch
        self.steps: list[Step | None] = []  # of the batches that have been prepared so far
        self.counts: dict[str, int] = {}  # further fields of `Stats`

    def gathered(self, sort: type[Gathered]) -> Gathered:
        """The frame's one instance of a class, in which a feature collects what belongs to no single call."""
        found: Gathered | None = self._gathered.get(sort)
        if found is None:
            found = self._gathered[sort] = sort()
        return found

    def discard(self) -> None:
        """It will not be drawn again. Its steps refer back to it, so its rows would wait for the garbage collector."""
        self.steps.clear()
        self.sorted = self.row_commands = None

    def count(self, **figures: int) -> None:
        """Add to fields of the frame's `Stats`."""
        for name, figure in figures.items():
            self.counts[name] = self.counts.get(name, 0) + figure

    @property
    def whole_area(self) -> Area:
        width, height = self.screen.projection.size
        return 0, 0, int(width), int(height)

    @property
    def open_area(self) -> Area:
        """What a call made now may change."""
        return self.open_clip or self.whole_area

    def area_of(self, batch: Batch) -> Area:
        """What a batch may change."""
        return self.clips[batch.clip - 1].area if batch.clip else self.whole_area

    def space_of(self, word: int) -> Space:
        return self.screen if word & SCREEN else self.world

    def rows_of(self, batch: Batch) -> Array:
        assert self.sorted is not None
        return self.sorted.rows(batch.start, batch.stop)

    def words_of(self, batch: Batch) -> Array:
        """In no certain order."""
        assert self.sorted is not None
        return self.sorted.words_among(batch.start, batch.stop)

    def rows_before_sort(self, batch: Batch) -> Array:
        """The number of each of its rows, in the order that they were added."""
        assert self.sorted is not None
        return self.sorted.places_before_sort(np.arange(batch.start, batch.stop))

    def first_row_of(self, batch: Batch) -> int:
        """Where its rows start in the stream."""
        assert self.sorted is not None
        return CONSTANT_ROWS + self.sorted.claimed_row(batch.start)

    def commands_of(self, batch: Batch) -> list[Any]:
        """The command of each row, in a batch of commands."""
        assert self.row_commands is not None
        return [self.commands[number] for number in self.row_commands[batch.start : batch.stop].tolist()]

    def packed(self) -> bytes:
        """As the block in view.glsl."""
        return self.world.packed() + self.screen.packed() + _pack_constants(*self.screen.projection.size, self.time)
