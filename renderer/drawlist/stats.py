"""The figures of one frame."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StageTimes:
    """Seconds of the calling thread. A GPU, or llvmpipe's own threads, may still be drawing afterwards."""

    emit: float = 0.0  # from opening the frame to its end: the caller's code, and the calls it made
    sort: float = 0.0
    batch: float = 0.0  # planning batches, and gathering tile UVs and liquid regions
    upload: float = 0.0
    state: float = 0.0  # binding, setting uniforms, and compiling a program at its first use
    draw: float = 0.0  # inside GL's clear and draw calls

    @property
    def host(self) -> float:
        """All but the GL draw calls themselves."""
        return self.emit + self.sort + self.batch + self.upload + self.state


@dataclass(frozen=True, slots=True)
class Stats:
    """The figures of one frame: how much it drew, and how long each stage took."""

    calls: int = 0  # a bulk call counts each of its rows
    batches: int = 0  # runs of calls that were drawn together
    draws: int = 0  # GL's draw calls
    bytes_uploaded: int = 0  # to the GPU
    seconds: StageTimes = StageTimes()
    calls_out_of_view: int = 0  # of large bulk calls, dropped before the sort
    # Of all the copies of models. A face that is both too far and out of view is counted once, as either.
    faces_drawn: int = 0
    faces_too_far: int = 0  # dropped by the view distance
    faces_out_of_view: int = 0  # in cells or copies that lie outside the frustum
    copies_culled: int = 0  # of which no face was drawn
