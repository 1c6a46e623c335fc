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
from renderer.testing.records import Check, TestRecord

FAILURES = "golden-failures"


class Golden:
    def __init__(self, record: TestRecord, root: Path, *, updating: bool, reporting: bool) -> None:
        self._record = record
        self._folder = folder = Path(record["folder"])
        inside = folder.relative_to(root if folder.is_relative_to(root) else folder.anchor)
        self._failures_root = root / FAILURES
        self._failures = self._failures_root / inside.parent.parent / inside.name
        self._updating = updating
        self._reporting = reporting
        self._held: list[str] | None = None
        self._counts = Counter[str | None]()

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
        label = None if name is None else str(name)
        self._counts[label] += 1
        baseline = self._folder / picture_name(self._record["stem"], label, self._counts[label])
        actual, comparison = pixels_of(picture), None
        try:
            expected = read_pixels(baseline)
        except AssetError as error:
            compare(actual, actual, tolerance=tolerance, exact=exact, ignore=ignore)  # checks the arguments
            problem = _unreadable(baseline, error)
        else:
            comparison = compare(actual, expected, tolerance=tolerance, exact=exact, ignore=ignore)
            problem = "" if comparison else f"The picture differs from {baseline}\n{comparison}"

        status = "passed" if not problem else "updated" if self._updating else "failed"
        self._note(baseline, status, str(comparison) if comparison is not None else problem, actual, comparison)
        outputs = {kind: self._failures / f"{baseline.stem}.{kind}.png" for kind in ("actual", "diff")}
        for path in outputs.values():
            path.unlink(missing_ok=True)  # what an earlier run left
        if status == "updated":
            baseline.parent.mkdir(parents=True, exist_ok=True)
            write_image(actual, baseline)
        elif status == "failed":
            written = self._write_failure(outputs, actual, comparison)
            advice = "If the actual picture is right, store it with: pytest --golden-update"
            self._fail("\n".join([problem, *written, advice]))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Carry on past failures until the block ends, so that every picture of a sequence is written."""
        __tracebackhide__ = True
        held: list[str] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        if held:
            pytest.fail("\n\n".join(held))

    def _fail(self, message: str) -> None:
        __tracebackhide__ = True
        if self._held is None:
            pytest.fail(message)
        self._held.append(message)

    def _write_failure(self, outputs: dict[str, Path], actual: Array, comparison: Comparison | None) -> list[str]:
        pictures = {"actual": actual} | ({} if comparison is None else {"diff": comparison.difference()})
        try:
            self._failures.mkdir(parents=True, exist_ok=True)
            (self._failures_root / ".gitignore").write_text("*\n")
            for kind, pixels in pictures.items():
                write_image(pixels, outputs[kind])
        except (OSError, AssetError) as error:
            return [f"The pictures could not be written: {error}"]
        return [f"{kind + ':':<8}{outputs[kind]}" for kind in pictures]

    def _note(self, baseline: Path, status: str, summary: str, actual: Array, comparison: Comparison | None) -> None:
        pictures = {"actual": actual} if self._reporting else {}
        if self._reporting and comparison is not None and (comparison.greatest or not comparison):
            pictures |= {"expected": comparison.expected, "difference": comparison.difference()}
        encoded = {kind: _data_url(pixels) for kind, pixels in pictures.items()}
        self._record["checks"].append(Check(baseline=str(baseline), status=status, summary=summary, pictures=encoded))


def _unreadable(baseline: Path, error: AssetError) -> str:
    if not baseline.exists():
        return f"There is no baseline yet: {baseline}"
    if baseline.is_file() and baseline.read_bytes().startswith(b"version https://git-lfs"):
        return f"The baseline {baseline} is only a Git LFS pointer; run `git lfs pull`"
    return f"The baseline is unreadable: {error}"


def _data_url(pixels: Array) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
