"""Play a game and compare its frames with a stored clip, with only a few of them in memory at a time."""

import itertools
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import IO

import numpy as np

from renderer.api.tooling import start_linear_path
from renderer.app.session import Session
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.testing.baseline import Baseline
from renderer.testing.check import Check
from renderer.testing.comparison import Comparison, Regions, compare, ignored_pixels, pixels_of
from renderer.testing.driver_note import driver_note
from renderer.testing.painters import describe_painters
from renderer.testing.png_files import checksum_of, read_checksums, write_animation
from renderer.testing.records import ShownClip, ShownPicture
from renderer.testing.report_pictures import MOST_FRAMES_BEFORE_FAULT, ClipFrame, shown_clip, shown_pictures
from renderer.testing.rules import Rules

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LENGTH = struct.Struct("I")
_QUICK_COMPRESSION = -1
_MOST_RANGES = 8  # of bad frames, in a message


class ClipCheck(Check):
    """Of a frame after each `every` steps, and after the last. Making it plays the game.

    A failure may come at the last frame, and the whole clip must then be written. So each frame that is not the
    baseline's own is put aside in `spool`, an empty temporary file.
    """

    noun = "clip"
    _last_frame: Array

    def __init__(
        self,
        session: Session,
        baseline: Baseline,
        rules: Rules,
        ignore: Regions,
        *,
        steps: int,
        every: int,
        spool: IO[bytes],
        explaining: bool,
    ) -> None:
        start_linear_path(session.renderer)  # or the frame at which it starts would depend on what was drawn
        super().__init__(baseline, rules, driver_note(session.renderer))
        self._session = session
        self._steps = steps
        self._every = every
        self._count = -(-steps // every)
        self._delay = every * session.step
        self._spool = spool
        self._explaining = explaining
        self._ignore = ignore if isinstance(ignore, np.ndarray) or not isinstance(ignore, Iterable) else list(ignore)
        self._bad_frames: list[int] = []  # their numbers, counted from 1
        self._first_fault: list[str] = []

        self._play()
        if baseline.frame_count != self._count:
            self.findings.append(f"the clip has {self._count:,} frames, but {baseline.frame_count:,} were expected")
        self.passed = not self.findings and not self._bad_frames
        if self._bad_frames:
            bad = f"{len(self._bad_frames):,} of {self._count:,} frames are bad: {_ranges(self._bad_frames)}"
            self.findings += [bad, *self._first_fault]
        else:
            self.findings.append(f"{min(self._count, baseline.frame_count):,} frames match")

    def write_actual(self, file: IO[bytes]) -> None:
        frames = (actual for actual, _ in self._actual_and_expected())
        write_animation(file, frames, count=self._count, delay=self._delay, driver=self.driver)

    def write_difference(self, file: IO[bytes]) -> None:
        frames = (frame.comparison.difference() for frame in self._compared_frames() if frame.comparison is not None)
        write_animation(file, frames, count=self._count, delay=self._delay)

    def for_report(self) -> tuple[dict[str, ShownPicture], ShownClip | None]:
        if self.passed:
            return shown_pictures(self._last_frame, None), None
        first_bad = min([*self._bad_frames[:1], self.baseline.frame_count + 1, self._count])
        shown_first = next(self._compared_frames(first_bad))
        frames = self._compared_frames(max(first_bad - MOST_FRAMES_BEFORE_FAULT, 1))
        clip = shown_clip(frames, first_bad=first_bad, frame_count=self._count, delay=self._delay)
        return shown_pictures(shown_first.actual, shown_first.comparison), clip

    def _play(self) -> None:
        baseline = self.baseline
        checksums = None if baseline.problem else read_checksums(baseline.path, baseline.frame_count)
        decoded = 0  # frames of the baseline, which can only be read in order
        with closing(baseline.frames()) as stored_frames:
            for number, actual in enumerate(self._draw_frames(), 1):
                if checksums is not None and number <= len(checksums) and checksum_of(actual) == checksums[number - 1]:
                    self._put_aside(b"")
                    continue
                self._put_aside(zstd.compress(actual.tobytes(), _QUICK_COMPRESSION))
                expected = next(itertools.islice(stored_frames, number - decoded - 1, None), None)
                decoded = number
                if expected is not None:
                    self._judge(number, self._compare(actual, expected))

    def _draw_frames(self) -> Iterator[Array]:
        session = self._session
        for number in range(1, self._count + 1):
            while session.updates < self._step_of(number):
                session.update()
            session.draw()
            pixels = pixels_of(session.renderer)
            if number == 1:
                ignored_pixels(self._ignore, pixels.shape[:2])  # checks the argument
            elif pixels.shape != self._last_frame.shape:
                raise ArgumentError(f"a clip has one size, but the renderer was resized at {session.time:.3f} s")
            self._last_frame = pixels
            yield pixels

    def _judge(self, number: int, comparison: Comparison) -> None:
        """Call it while the frame is still in the renderer."""
        if comparison.passed:
            return
        if not self._bad_frames:
            self._first_fault = [f"the first is frame {number:,}, at {self._session.time:.3f} s:", str(comparison)]
            if self._explaining:
                self._first_fault += describe_painters(self._session.renderer, comparison)
        self._bad_frames.append(number)

    def _compare(self, actual: Array, expected: Array) -> Comparison:
        return compare(actual, expected, tolerance=self.rule.tolerance, ignore=self._ignore)

    def _step_of(self, number: int) -> int:
        return min(number * self._every, self._steps)

    def _put_aside(self, compressed: bytes) -> None:
        """No bytes stand for the baseline's own frame."""
        self._spool.write(_LENGTH.pack(len(compressed)) + compressed)

    def _actual_and_expected(self) -> Iterator[tuple[Array, Array | None]]:
        """Each frame that was drawn, and the baseline's if it is that long."""
        self._spool.seek(0)
        with closing(self.baseline.frames()) as stored_frames:
            for _ in range(self._count):
                expected = next(stored_frames, None)
                (length,) = _LENGTH.unpack(self._spool.read(_LENGTH.size))
                if length:
                    pixels = np.frombuffer(zstd.decompress(self._spool.read(length)), np.uint8)
                    yield pixels.reshape(self._last_frame.shape), expected
                else:
                    assert expected is not None
                    yield expected, expected

    def _compared_frames(self, start: int = 1) -> Iterator[ClipFrame]:
        """From frame number `start`. Those past the end of the baseline are compared with a clear picture."""
        pairs = itertools.islice(self._actual_and_expected(), start - 1, None)
        for number, (actual, expected) in enumerate(pairs, start):
            comparison = None
            if not self.baseline.problem:
                clear = np.zeros_like(self.baseline.first_frame)
                comparison = self._compare(actual, clear if expected is None else expected)
            yield ClipFrame(number, self._step_of(number) * self._session.step, actual, comparison)


def _ranges(numbers: list[int]) -> str:
    """Rising numbers as text, such as "4, 31-33"."""
    runs = np.split(np.array(numbers), np.flatnonzero(np.diff(numbers) > 1)[:_MOST_RANGES] + 1)
    texts = [f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs[:_MOST_RANGES]]
    return ", ".join(texts) + (", ..." if len(runs) > _MOST_RANGES else "")
