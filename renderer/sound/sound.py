"""A loaded sound."""

from renderer.gpu.device import Device
from renderer.resources.resource import Resource
from renderer.sound.samples import Samples
from renderer.sound.soundboard import Soundboard
from renderer.sound.voice import Voice


class Sound(Resource):
    """An effect or a piece of music. Made by `Renderer.load_sound`."""

    __slots__ = ("_board", "_duration")

    def __init__(self, device: Device, board: Soundboard, samples: Samples, name: str) -> None:
        super().__init__(device, name)
        self._board = board
        self._set_samples(samples)
        self._on_release(lambda: board.forget(self))

    @property
    def duration(self) -> float:
        """Its length in seconds, at a pitch of 1."""
        return self._duration

    def play(self, *, volume: float = 1.0, pitch: float = 1.0, pan: float = 0.0, loop: bool = False) -> Voice:
        """Start it, over whatever is playing. Keep the result to change, pause or stop it.

        `volume` multiplies its samples, a `pitch` of 2 is an octave higher, and `pan` runs from -1 (left) to 1
        (right). With `loop` it repeats, with no gap, until it is stopped.
        """
        self._activate()
        voice = Voice(self, volume=volume, pitch=pitch, pan=pan, loop=loop)
        self._board.start(voice)
        return voice

    def release(self) -> None:
        """Stop its voices and free its memory, between frames. Closing the renderer does so for everything."""
        super().release()

    def _set_samples(self, samples: Samples) -> None:
        self._duration = samples.duration
        self._board.store(self, samples)
