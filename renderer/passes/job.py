"""What every pass is given: the frame's setting, and the means to draw."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias

from renderer.camera import Projection
from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import MULTIPLY, SCREEN, SMOOTH
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Blend, Device
from renderer.gpu.program import Program, Programs
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target
from renderer.gpu.user_program import Look

_ORIGIN_STEP = 1024
_pack_space = struct.Struct("<12f").pack
_pack_frame = struct.Struct("<3f20x").pack
VIEW_ROWS = 4  # the block in view.glsl, in rows of the stream


class Space:
    """The world under a camera, or the screen. Rows hold positions measured from its `origin`."""

    def __init__(self, projection: Projection, flag: int) -> None:
        self.projection = projection
        self.flag = flag
        x, y = (round(value / _ORIGIN_STEP) * _ORIGIN_STEP for value in projection.center)
        self.origin = complex(x, y)

    def to_screen(self, point: complex) -> complex:
        projection = self.projection
        camera = complex(*projection.basis[0])  # a turn and a zoom are one complex factor
        return (point - complex(*projection.center)) * camera + complex(*projection.size) / 2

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

    def space_of(self, word: int) -> Space:
        return self.screen if word & SCREEN else self.world

    def packed(self) -> bytes:
        return self.world.packed() + self.screen.packed() + _pack_frame(*self.screen.projection.size, self.time)


class Probe(Enum):
    """Ways of drawing that show where calls land. Both add up, and for masks neither runs the liquid."""

    INK = auto()  # what each call paints
    COUNT = auto()  # one level for every fragment that is shaded


@dataclass(slots=True)
class Tools:
    device: Device
    atlas: Atlas
    programs: Programs
    stream: Stream
    target: Target
    probe: Probe | None = None
    bound: Any = None  # the framebuffer that steps draw to
    _spares: dict[str, Target] = field(default_factory=dict)

    def spare(self, name: str, dtypes: tuple[str, ...] = ("f1",), *, depth: bool = False) -> Target:
        """A target as large as the picture, made at its first use and again after a resize. Call it to prepare."""
        if name in self._spares and self._spares[name].size != self.target.size:
            self._spares.pop(name).release()
        if name not in self._spares:
            self._spares[name] = Target(self.device, self.target.size, dtypes, depth)
        return self._spares[name]

    def begin(self, blend: Blend, vertex: str, fragment: str, *defines: str, look: Look | None = None) -> Program:
        """Set the blending for a batch, and return its program: the user's, where there is a `look`."""
        self.device.blend(Blend.SUM_AND_GREATEST if self.probe else blend)
        if self.probe is Probe.COUNT:
            return self.programs.get(vertex, "count.frag", *defines)
        return look.use() if look else self.programs.get(vertex, fragment, *defines)


Step: TypeAlias = Callable[[], None]


class Pass(Protocol):
    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        """Add to the stream what the batch needs, and return what draws it once the stream is uploaded.

        `rows` are the batch's own, and `first` is where they start in the stream. A step finds the target
        bound, and leaves it so. None means that nothing is in sight.
        """


def blend_of(flags: int) -> Blend:
    return Blend.MULTIPLY if flags & MULTIPLY else Blend.OVER


def sampling_of(flags: int) -> tuple[str, ...]:
    """The defines for sample.glsl."""
    return ("rn_filtered",) if flags & SMOOTH else ()
