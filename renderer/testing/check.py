"""What the `golden` fixture needs to know of a comparison with a baseline, and that comparison for one picture."""

from abc import ABC, abstractmethod
from typing import IO

from renderer.api.renderer import Renderer
from renderer.testing.baseline import Baseline
from renderer.testing.comparison import Picture, Regions, compare, ignored_pixels, pixels_of
from renderer.testing.driver_note import driver_note
from renderer.testing.painters import describe_painters
from renderer.testing.png_files import write_still
from renderer.testing.records import ShownClip, ShownPicture
from renderer.testing.report_pictures import shown_pictures
from renderer.testing.rules import Rules


class Check(ABC):
    """Something that was drawn, and how it compares with its baseline. `driver` is empty if it is no renderer's."""

    noun: str  # what it is called in a failure

    def __init__(self, baseline: Baseline, rules: Rules, driver: str) -> None:
        self.baseline = baseline
        self.driver = driver
        self.rule = rules.choose(driver=driver, baseline_driver=baseline.driver)
        self.passed = False
        self.findings: list[str] = []  # lines that say how it differs

    def summary(self) -> str:
        """The findings and the rule that applied, or else why there was nothing to compare with."""
        return self.baseline.problem or "\n".join([*self.findings, self.rule.explanation])

    @abstractmethod
    def write_actual(self, file: IO[bytes]) -> None:
        """Write what was drawn, as it would be stored."""

    @abstractmethod
    def write_difference(self, file: IO[bytes]) -> None:
        """Write where it differs. There must be a baseline."""

    @abstractmethod
    def for_report(self) -> tuple[dict[str, ShownPicture], ShownClip | None]:
        """The pictures to show, and any clip to play in their place."""


class StillCheck(Check):
    """Of one picture. With `explaining`, a renderer is asked what painted the wrong pixels."""

    noun = "picture"

    def __init__(
        self, picture: Picture, baseline: Baseline, rules: Rules, ignore: Regions, *, explaining: bool
    ) -> None:
        self._actual = pixels_of(picture)
        super().__init__(baseline, rules, driver_note(picture) if isinstance(picture, Renderer) else "")
        self._comparison = None
        if baseline.problem:
            ignored_pixels(ignore, self._actual.shape[:2])  # checks the argument
            return
        self._comparison = compare(self._actual, baseline.first_frame, tolerance=self.rule.tolerance, ignore=ignore)
        self.passed = self._comparison.passed and baseline.frame_count == 1
        if baseline.frame_count > 1:
            self.findings.append(f"the baseline is a clip of {baseline.frame_count:,} frames")
        self.findings.append(str(self._comparison))
        if explaining and not self.passed and isinstance(picture, Renderer):
            self.findings += describe_painters(picture, self._comparison)

    def write_actual(self, file: IO[bytes]) -> None:
        write_still(file, self._actual, self.driver)

    def write_difference(self, file: IO[bytes]) -> None:
        assert self._comparison is not None
        write_still(file, self._comparison.difference())

    def for_report(self) -> tuple[dict[str, ShownPicture], None]:
        is_equal = self.passed and self._comparison is not None and not self._comparison.greatest
        return shown_pictures(self._actual, None if is_equal else self._comparison), None
