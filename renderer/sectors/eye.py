"""Where a world is seen from, and the projection."""

from dataclasses import dataclass, replace

from renderer.base.checks import Array
from renderer.sectors.lines import Line

NUDGE = 1 / 64  # of a pixel, so that no sample lies exactly on an edge


@dataclass(frozen=True, slots=True)
class Eye:
    """A camera in a world, with the size of its picture.

    Column i looks along `forward + right * (i - width / 2) / focal`, and row j is sampled at j + 1.
    """

    position: complex
    z: float
    forward: complex
    right: complex
    size: tuple[int, int]
    focal: float  # the distance to the screen, in pixels
    horizon: float  # the row that is level with the eye

    @property
    def mirrored(self) -> bool:
        """Whether left and right are swapped, as after an odd number of reflections."""
        return (self.forward.conjugate() * self.right).imag < 0

    @property
    def axes(self) -> tuple[float, float, float, float]:
        """Right and forward, as shaders take them."""
        return self.right.real, self.right.imag, self.forward.real, self.forward.imag

    @property
    def lean(self) -> Line:
        """How far a column looks to the right for each unit ahead."""
        return complex(NUDGE - self.size[0] / 2, 1) / self.focal

    def seen(self, points: Array) -> tuple[Array, Array]:
        """For points of the floor plan, how far each is to the right of the eye, and how far ahead."""
        away = points - self.position
        return (away * self.right.conjugate()).real, (away * self.forward.conjugate()).real

    def reflected(self, start: complex, stop: complex) -> "Eye":
        """This eye's image in a mirror that runs from `start` to `stop`."""
        # A reflection is a flip about the x axis, then a turn by twice the mirror's angle.
        twice = ((stop - start) / abs(stop - start)) ** 2
        position = start + (self.position - start).conjugate() * twice
        return replace(
            self, position=position, forward=self.forward.conjugate() * twice, right=self.right.conjugate() * twice
        )
