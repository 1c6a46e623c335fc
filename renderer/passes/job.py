"""What every pass is given: the frame's setting, and the means to draw."""

import struct
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias, TypeVar

import numpy as np

from renderer.camera import Projection
from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import MULTIPLY, ROW, SCREEN, SMOOTH
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Blend, Device
from renderer.gpu.program import Program, Programs, Unit
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target
from renderer.gpu.user_program import Look
from renderer.lights.gathering import Lights
from renderer.models.store import ModelStore

_ORIGIN_STEP = 1024
_pack_space = struct.Struct("<12f").pack
_pack_frame = struct.Struct("<3f20x").pack
VIEW_ROWS = 4  # the block in view.glsl, in rows of the stream

Area: TypeAlias = tuple[int, int, int, int]  # x, y, width and height, in screen pixels
Points = TypeVar("Points", complex, Array)


class Space:
    """The world under a camera, or the screen. Rows hold positions measured from its `origin`."""

    def __init__(self, projection: Projection, flag: int) -> None:
        self.projection = projection
        self.flag = flag
        x, y = (round(value / _ORIGIN_STEP) * _ORIGIN_STEP for value in projection.center)
        self.origin = complex(x, y)
        self.turn = complex(*projection.basis[0])  # a turn and a zoom are one complex factor

    def to_screen(self, point: Points) -> Points:
        projection = self.projection
        return (point - complex(*projection.center)) * self.turn + complex(*projection.size) / 2

    def packed(self) -> bytes:
        basis, inverse = self.projection.basis.flat, self.projection.inverse.flat
        shift = self.to_screen(self.origin)
        return _pack_space(*basis, *inverse, shift.real, shift.imag, self.origin.real, self.origin.imag)


@dataclass(slots=True)
class Job:
    """One frame. What its calls refer to is read when it is drawn, not when they are made."""

    world: Space
    screen: Space
    time: float
    clear: tuple[float, float, float, float]
    looks: dict[int, Look] = field(default_factory=dict)  # by material number
    subjects: list[Any] = field(default_factory=list)  # what is too large for a row, such as tilemaps
    # Lists of entities, inner before outer, each with the mark before it, the marks after every so many, and how many.
    groups: list[tuple[list[Any], int, list[int], int]] = field(default_factory=list)
    # The first call and the stop of each run that is clipped, outer before inner, and its area. They count from 1.
    clips: list[tuple[int, int, Area]] = field(default_factory=list)
    open_clip: Area | None = None
    lights: Lights | None = None
    # Known once the calls are sorted.
    rows: Array = field(default_factory=lambda: np.empty(0, ROW))
    batches: list[Batch] = field(default_factory=list)
    steps: "list[Step | None]" = field(default_factory=list)  # of the batches that have been prepared so far
    counts: Counter[str] = field(default_factory=Counter)  # further fields of `Stats`

    @property
    def open_area(self) -> Area:
        """What a call made now may change."""
        width, height = self.screen.projection.size
        return self.open_clip or (0, 0, int(width), int(height))

    def space_of(self, word: int) -> Space:
        return self.screen if word & SCREEN else self.world

    def packed(self) -> bytes:
        return self.world.packed() + self.screen.packed() + _pack_frame(*self.screen.projection.size, self.time)


class Probe(Enum):
    """Other ways of drawing the same steps. None of them runs a liquid, an effect or lighting."""

    INK = auto()  # what each call paints
    COUNT = auto()  # one level for every fragment that is shaded
    NORMALS = auto()  # which way sprites and tiles face


@dataclass(slots=True)
class Tools:
    device: Device
    atlas: Atlas
    programs: Programs
    stream: Stream
    models: ModelStore
    target: Target = field(init=False)  # of the frame being drawn: the renderer's picture, or a canvas's
    probe: Probe | None = None
    bound: Any = None  # the framebuffer that steps draw to

    def spare(self, name: str, dtypes: tuple[str, ...] = ("f1",), *, depth: bool = False) -> Target:
        """A target as large as the picture. Call it to prepare, since making one changes GL's state."""
        return self.target.spare(name, dtypes, depth=depth)

    def begin(
        self,
        blend: Blend,
        vertex: str,
        fragment: str,
        *defines: str,
        look: Look | None = None,
        normals: str = "normals.frag",
    ) -> Program:
        """Set the blending for a batch, and return its program: the user's, where there is a `look`."""
        if self.probe is Probe.NORMALS:
            self.device.blend(Blend.OVER)
            return look.use("rn_normals") if look else self.programs.get(vertex, normals, "rn_normals", *defines)
        self.device.blend(Blend.SUM_AND_GREATEST if self.probe else blend)
        if self.probe is Probe.COUNT:
            return self.programs.get(vertex, "count.frag", *defines)
        return look.use() if look else self.programs.get(vertex, fragment, *defines)

    def copy_scene(self, spare: Target) -> None:
        """A shader cannot read the texture that it draws to. This gives it a copy as `rn_scene`."""
        self.target.copy_to(spare)
        self.target.framebuffer.use()
        spare.textures[0].use(Unit.SCENE)


Step: TypeAlias = Callable[[], None]


class Pass(Protocol):
    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        """Add to the stream what the batch needs, and return what draws it once the stream is uploaded.

        `rows` are the batch's own, and `first` is where they start in the stream. A step finds the target
        bound, and leaves it so. None means that nothing is in sight.
        """


def claim_regions(tools: Tools, boxes: Array) -> int:
    """Add rows for region.vert to the stream, and return the first."""
    first, rows = tools.stream.claim(len(boxes))
    rows.view(np.float32).reshape(len(boxes), -1)[:, :4] = boxes
    return first


def blend_of(flags: int) -> Blend:
    return Blend.MULTIPLY if flags & MULTIPLY else Blend.OVER


def sampling_of(flags: int) -> tuple[str, ...]:
    """The defines for sample.glsl."""
    return ("rn_filtered",) if flags & SMOOTH else ()
