"""The `golden` fixture: compare a picture or a clip with its baseline, or store it."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import pytest

from renderer.api.renderer import Renderer
from renderer.app.key_files import Keys
from renderer.app.recording import MAX_SECONDS
from renderer.app.session import STEP, Game, Session
from renderer.base import checks
from renderer.base.errors import ArgumentError, AssetError
from renderer.formats import baselines
from renderer.formats.baselines import ACTUAL_SUFFIX, DIFFERENCE_SUFFIX, FAILURES_FOLDER, failure_path
from renderer.testing.baseline import Baseline
from renderer.testing.check import Check, StillCheck
from renderer.testing.clip_check import ClipCheck
from renderer.testing.comparison import Picture, Regions, Tolerance, given_tolerance
from renderer.testing.naming import picture_name
from renderer.testing.records import PictureCheck, Status, TestRecord
from renderer.testing.rules import Rules


class Golden:
    """Checks the pictures of one test against their baselines, and notes the results in the test's record.

    With `updating`, a picture that would fail becomes the baseline, and with `rewriting` every picture does. With
    `reporting`, the record keeps the pictures. `rules` are the project's.
    """

    def __init__(
        self,
        record: TestRecord,
        root: Path,
        *,
        updating: bool,
        reporting: bool,
        rewriting: bool = False,
        rules: Rules = Rules(),  # noqa: B008  (it is frozen)
    ) -> None:
        self._record = record
        self._root = root
        self._updating = updating or rewriting
        self._rewriting = rewriting
        self._reporting = reporting
        self._rules = rules
        self._postponed_failures: list[str] | None = None  # a list only inside `together`
        self._pictures_by_name = Counter[str | None]()

    def __call__(
        self,
        picture: Picture,
        name: object = None,
        *,
        tolerance: Tolerance | None = None,
        exact: bool = False,
        ignore: Regions = (),
    ) -> None:
        """Fail the test unless the picture matches its baseline. `name` tells apart the pictures of one test.

        A renderer's picture is compared strictly if this driver drew the baseline, unless a tolerance is given.
        """
        __tracebackhide__ = True
        rules = dataclasses.replace(self._rules, of_test=given_tolerance(tolerance, exact))
        self._conclude(StillCheck(picture, self._next_baseline(name), rules, ignore, explaining=not self._updating))

    def clip(
        self,
        game: Game,
        renderer: Renderer,
        name: object = None,
        *,
        seconds: float | None = None,
        keys: Keys = "",
        every: int = 1,
        step: float = STEP,
        tolerance: Tolerance | None = None,
        exact: bool = False,
        ignore: Regions = (),
    ) -> None:
        """Play a game as `simulate` does, and fail the test unless each frame matches that of an animated baseline.

        A frame is drawn after each `every` steps, and after the last, which is left in `renderer`. `keys` is a key
        script, or the path of a recording, which by default is played to its end. The other arguments are as for
        one picture.
        """
        __tracebackhide__ = True
        rules = dataclasses.replace(self._rules, of_test=given_tolerance(tolerance, exact))
        session = Session(game, renderer, step=step, keys=keys)
        steps = session.steps_in(seconds)
        if not 1 <= steps <= round(MAX_SECONDS / session.step):
            raise ArgumentError(f"a clip is from one step to {MAX_SECONDS} s long, not {steps * session.step:g} s")
        every = min(checks.integer("every", every, 1), steps)
        baseline = self._next_baseline(name)
        with TemporaryFile() as spool:
            check = ClipCheck(
                session, baseline, rules, ignore, steps=steps, every=every, spool=spool, explaining=not self._updating
            )
            self._conclude(check)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Carry on past failures until the block ends, so that every picture of a sequence is written."""
        __tracebackhide__ = True
        failures: list[str] = []
        self._postponed_failures = failures
        try:
            yield
        finally:
            self._postponed_failures = None
        if failures:
            pytest.fail("\n\n".join(failures))

    def _next_baseline(self, name: object) -> Baseline:
        """Count one more picture of this name, and open its baseline."""
        label = None if name is None else str(name)
        self._pictures_by_name[label] += 1
        file_name = picture_name(self._record["stem"], label, self._pictures_by_name[label])
        return Baseline(Path(self._record["folder"], file_name))

    def _conclude(self, check: Check) -> None:
        """Note the check in the record, and store the picture or fail if that is called for."""
        __tracebackhide__ = True
        path = check.baseline.path
        status: Status = "passed" if check.passed else "failed"
        pictures, clip = check.for_report() if self._reporting else ({}, None)  # while the old baseline is there
        if self._rewriting:
            baselines.check_stays_inside(path)
        if self._rewriting or (self._updating and not check.passed):
            _store(check.write_actual, path)
            status = "updated"
        self._record["checks"].append(
            PictureCheck(
                baseline=str(path),
                status=status,
                summary=check.summary(),
                from_other_driver=check.rule.is_for_other_driver,
                pictures=pictures,
                clip=clip,
            )
        )

        for suffix in ACTUAL_SUFFIX, DIFFERENCE_SUFFIX:
            failure_path(path, self._root, suffix).unlink(missing_ok=True)  # what an earlier run left
        if status == "failed":
            heading = [] if check.baseline.problem else [f"The {check.noun} differs from {path}"]
            advice = f"If the actual {check.noun} is right, store it with: pytest --golden-update"
            self._fail("\n".join([*heading, check.summary(), *self._write_failure(check), advice]))

    def _fail(self, message: str) -> None:
        __tracebackhide__ = True
        if self._postponed_failures is None:
            pytest.fail(message)
        self._postponed_failures.append(message)

    def _write_failure(self, check: Check) -> list[str]:
        """Write the pictures that show a failure, and return lines that say where they are."""
        actual = failure_path(check.baseline.path, self._root, ACTUAL_SUFFIX)
        difference = failure_path(check.baseline.path, self._root, DIFFERENCE_SUFFIX)
        try:
            _store(check.write_actual, actual)
            (self._root / FAILURES_FOLDER / ".gitignore").write_text("*\n")
            if check.baseline.problem:
                return [f"actual: {actual}"]
            _store(check.write_difference, difference)
        except (OSError, AssetError) as error:
            return [f"The pictures could not be written: {error}"]
        return [f"actual: {actual}", f"diff:   {difference}"]


def _store(write: Callable[[IO[bytes]], None], path: Path) -> None:
    """A clip takes seconds to encode. That goes to a file with no name, which even a killed run cannot leave behind."""
    with TemporaryFile() as file:
        write(file)
        file.seek(0)
        baselines.store(file, path)
