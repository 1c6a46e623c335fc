"""The seam between the engine and the features: what the engine may ask about a call, and about the pass that draws it.

There are two sorts of call. Those that come by the hundred thousand are nothing but rows, and one `RowCall` answers for
all the rows of its kind. Any other is a `Command`: an object of its own, which is numbered beside the rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch, Kind
from renderer.engine.draw_context import DrawContext
from renderer.gpu.atlas import Atlas

if TYPE_CHECKING:
    from renderer.engine.frame_data import FrameData

Step: TypeAlias = Callable[[], None]
CallType = TypeVar("CallType", bound="Call")


class Pass(ABC, Generic[CallType]):
    """Turns batches into GL draws. A renderer makes one of each class, when it first meets a call that names it."""

    def __init__(self, context: DrawContext) -> None:
        self.context = context

    @abstractmethod
    def prepare(self, frame: "FrameData", batch: Batch, call: CallType) -> Step | None:
        """Add to the stream what the batch needs, and return what draws it once the stream is uploaded.

        `call` is the batch's first. None means that nothing is in sight.

        A step may be run any number of times, so it changes nothing but pixels. To pick, the inspector also prepares
        single rows of a batch again, and then nothing more is uploaded.
        """


class Glow(NamedTuple):
    """Light that calls give off: turned rectangles that light all within their reach.

    They are in world units from the frame's origin. Points, directions and half sizes are complex.
    """

    middles: Array
    directions: Array
    halves: Array
    reach: float | Array
    colors: Array  # in shape (N, 3)


class Call:
    """What every call says of itself."""

    __slots__ = ()

    kind: ClassVar[Kind]
    drawn_by: ClassVar[type[Pass[Any]]]
    paints: ClassVar[bool] = True  # false if it only changes what is there; it is then not picked or counted
    reads_scene: ClassVar[bool] = False  # its colours are made from those under it
    has_surface: ClassVar[bool] = False  # lighting draws it again for its normals, which hide those under it
    shows_inputs: ClassVar[bool] = False  # its step heeds `Probe.INPUTS`

    def name_of(self, word: int, atlas: Atlas) -> str | None:
        """What `pick` calls the row that has this word."""
        return None

    def extents(self, frame: "FrameData", batch: Batch) -> Array | None:
        """How far each row may paint from its position, so that `pick` need not try them all. None if unknown."""
        return None

    def glow(self, frame: "FrameData", batch: Batch) -> Glow | None:
        """The light that the batch gives off, for lighting to add."""
        return None

    def updates_lighting_inputs(self, frame: "FrameData", batch: Batch) -> bool:
        """Whether its step heeds `DrawContext.lighting_inputs`, which saves lighting from drawing it again."""
        return False


class RowCall(Call):
    """Answers for every row of its kind's rank that belongs to no command. `Frame` lists these."""

    __slots__ = ()


class Command(Call):
    """One call, holding all that its pass will need. Give it to `Recorder.add_command`."""

    __slots__ = ()

    def name_of(self, word: int, atlas: Atlas) -> str | None:
        return self.name

    @property
    def name(self) -> str | None:
        """What `pick` calls it."""
        return None
