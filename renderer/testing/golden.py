"""The `golden` fixture: compare a picture with its baseline, or store it."""

import base64
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.formats.images import read_pixels, write_image
from renderer.testing.comparison import Comparison, Picture, Regions, Tolerance, compare, pixels_of
from renderer.testing.naming import picture_name
from renderer.testing.records import PictureCheck, Status, TestRecord

FAILURES_FOLDER = "golden-failures"
_ADVICE = "If the actual picture is right, store it with: pytest --golden-update"


class Golden:
    """Checks the pictures of one test against their baselines, and notes the results in the test's record.

    With `updating`, a picture that would fail becomes the baseline. With `reporting`, the record keeps the pictures.
    """

    def __init__(self, record: TestRecord, root: Path, *, updating: bool, reporting: bool) -> None:
        self._record = record
        self._baseline_folder = Path(record["folder"])
        self._failures_root = root / FAILURES_FOLDER
        self._failures_folder = self._failures_root / _failures_subfolder(self._baseline_folder, root)
        self._updating = updating
        self._reporting = reporting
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
        """Fail the test unless the picture matches its baseline. `name` tells apart the pictures of one test."""
        __tracebackhide__ = True
        baseline = self._next_baseline(name)
        actual = pixels_of(picture)
        comparison = None
        try:
            expected = read_pixels(baseline)
        except AssetError as error:
            compare(actual, actual, tolerance=tolerance, exact=exact, ignore=ignore)  # checks the arguments
            summary = _why_unreadable(baseline, error)
            problem = summary
        else:
            comparison = compare(actual, expected, tolerance=tolerance, exact=exact, ignore=ignore)
            summary = str(comparison)
            problem = "" if comparison.passed else f"The picture differs from {baseline}\n{summary}"

        status: Status = "passed"
        if problem:
            status = "updated" if self._updating else "failed"
        pictures = _report_pictures(actual, comparison) if self._reporting else {}
        check = PictureCheck(baseline=str(baseline), status=status, summary=summary, pictures=pictures)
        self._record["checks"].append(check)

        for kind in ("actual", "diff"):
            self._failure_path(baseline, kind).unlink(missing_ok=True)  # what an earlier run left
        if status == "updated":
            baseline.parent.mkdir(parents=True, exist_ok=True)
            write_image(actual, baseline)
        elif status == "failed":
            written = self._write_failure(baseline, actual, comparison)
            self._fail("\n".join([problem, *written, _ADVICE]))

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

    def _next_baseline(self, name: object) -> Path:
        """Count one more picture of this name, and return the path of its baseline."""
        label = None if name is None else str(name)
        self._pictures_by_name[label] += 1
        return self._baseline_folder / picture_name(self._record["stem"], label, self._pictures_by_name[label])

    def _fail(self, message: str) -> None:
        __tracebackhide__ = True
        if self._postponed_failures is None:
            pytest.fail(message)
        self._postponed_failures.append(message)

    def _failure_path(self, baseline: Path, kind: str) -> Path:
        return self._failures_folder / f"{baseline.stem}.{kind}.png"

    def _write_failure(self, baseline: Path, actual: Array, comparison: Comparison | None) -> list[str]:
        """Write the pictures that show a failure, and return lines that say where they are."""
        pictures = {"actual": actual}
        if comparison is not None:
            pictures["diff"] = comparison.difference()
        try:
            self._failures_folder.mkdir(parents=True, exist_ok=True)
            (self._failures_root / ".gitignore").write_text("*\n")
            for kind, pixels in pictures.items():
                write_image(pixels, self._failure_path(baseline, kind))
        except (OSError, AssetError) as error:
            return [f"The pictures could not be written: {error}"]
        return [f"{kind + ':':<8}{self._failure_path(baseline, kind)}" for kind in pictures]


def _failures_subfolder(baseline_folder: Path, root: Path) -> Path:
    """For baselines in <root>/tests/goldens/test_cave, this is tests/test_cave."""
    start = root if baseline_folder.is_relative_to(root) else baseline_folder.anchor
    relative = baseline_folder.relative_to(start)
    return relative.parent.parent / relative.name


def _report_pictures(actual: Array, comparison: Comparison | None) -> dict[str, str]:
    """The pictures for the report, as data URLs. One that equals its baseline is shown alone."""
    pictures = {"actual": actual}
    if comparison is not None and (comparison.greatest or not comparison.passed):
        pictures["expected"] = comparison.expected
        pictures["difference"] = comparison.difference()
    return {kind: _data_url(pixels) for kind, pixels in pictures.items()}


def _why_unreadable(baseline: Path, error: AssetError) -> str:
    if not baseline.exists():
        return f"There is no baseline yet: {baseline}"
    if baseline.is_file() and baseline.read_bytes().startswith(b"version https://git-lfs"):
        return f"The baseline {baseline} is only a Git LFS pointer; run `git lfs pull`"
    return f"The baseline is unreadable: {error}"


def _data_url(pixels: Array) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
