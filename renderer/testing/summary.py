"""The end of a run: what was updated, which baselines no test uses, and the report."""

from pathlib import Path

import pytest

from renderer.testing.records import PictureCheck, TestRecord
from renderer.testing.unused import delete_baseline, distant_test_file, unused_baselines

MOST_CLIP_BYTES = 256 << 20  # in one report; a browser opens a much larger page slowly, or not at all
_OPTIONS_THAT_SKIP_TESTS = ("keyword", "markexpr", "lf", "stepwise", "setuponly")


class RunSummary:
    """A plugin for the main process. All that it knows comes from reports, so it is whole under xdist."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._records: dict[str, TestRecord] = {}  # by the test's id
        self._cut_short: set[str] = set()  # tests that may not have reached all their pictures
        self._clip_bytes = 0
        self._lines_on_unused: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Keep the test's record, and note if it failed or was skipped."""
        record = getattr(report, "golden", None)
        if record:
            self._records[report.nodeid] = record
            for check in record["checks"]:
                self._drop_clip_if_full(check)
        if not report.passed:
            self._cut_short.add(report.nodeid)

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        """Find the unused baselines, and delete them or fail the run if that was asked for."""
        deleting = self._config.getoption("golden_delete_unused")
        failing = self._config.getoption("golden_fail_unused")
        ended_normally = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if not ended_normally or len(self._records) < session.testscollected or self._skipped_tests():
            if deleting or failing:
                self._lines_on_unused.append("unused baselines were not looked for, since only some tests ran")
            return

        cut_short = [record for test, record in self._records.items() if test in self._cut_short]
        unused = unused_baselines(self._records.values(), cut_short, self._config.getini("python_files"))
        if deleting and unused:
            if exitstatus != pytest.ExitCode.OK:
                self._lines_on_unused.append("nothing was deleted, since some tests failed")
            elif self._skipped_files():
                self._lines_on_unused.append("nothing was deleted, since only some test files ran")
            else:
                unused = self._delete(unused)
        self._lines_on_unused += [f"unused baseline: {self._short_path(path)}" for path in unused]
        if failing and unused:
            self._lines_on_unused.append("--golden-fail-unused fails this run; --golden-delete-unused deletes them")
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        """List the updated and the unused baselines, and write the report if one was asked for."""
        checks = [check for record in self._records.values() for check in record["checks"]]
        updated = [Path(check["baseline"]) for check in checks if check["status"] == "updated"]
        lines = [f"updated: {self._short_path(path)}" for path in updated] + self._lines_on_unused
        if tolerated := sum(check["from_other_driver"] and check["status"] == "passed" for check in checks):
            lines.append(f"not compared strictly, since another driver drew the baseline: {tolerated} of {len(checks)}")
        report_folder = self._config.getoption("golden_report")
        if report_folder:
            lines.append(self._write_report(report_folder))
        if lines:
            terminalreporter.section("golden pictures")
            for line in lines:
                terminalreporter.line(line)

    def _drop_clip_if_full(self, check: PictureCheck) -> None:
        if check["clip"]:
            self._clip_bytes += sum(map(len, check["clip"]["urls"]))
            if self._clip_bytes > MOST_CLIP_BYTES:
                check["clip"] = None
                check["summary"] += "\nThis page has no room for more clips, so it shows only the first bad frame."

    def _write_report(self, folder: str) -> str:
        from renderer.testing.report import write_report  # it imports moderngl, which most runs can do without

        checks_by_test = {test: record["checks"] for test, record in self._records.items()}
        drivers = sorted({record["driver"] for record in self._records.values() if record["driver"]})
        return write_report(self._config.invocation_params.dir / folder, checks_by_test, drivers)

    def _skipped_tests(self) -> bool:
        """Whether some test was left out of a file that ran."""
        narrowed = any(self._config.getoption(name, None) for name in _OPTIONS_THAT_SKIP_TESTS)
        named_tests = any("::" in argument for argument in self._config.args)
        return narrowed or named_tests or any(record["some_deselected"] for record in self._records.values())

    def _skipped_files(self) -> bool:
        """Whether the command line chose among the test files of a folder."""
        named_files = any(argument.endswith(".py") for argument in self._config.args)
        return named_files or any(str(each).startswith("--ignore") for each in self._config.invocation_params.args)

    def _delete(self, unused: list[Path]) -> list[Path]:
        """Returns those that could not be deleted. The search of the whole project is too slow for every run."""
        folders = {path.parent for path in unused}
        still_used = {folder for folder in folders if distant_test_file(folder, self._config.rootpath)}
        kept = []
        for path in unused:
            if path.parent in still_used:
                continue
            if why_not := delete_baseline(path):
                self._lines_on_unused.append(f"could not delete {self._short_path(path)}: {why_not}")
                kept.append(path)
            else:
                self._lines_on_unused.append(f"deleted: {self._short_path(path)}")
        return kept

    def _short_path(self, path: Path) -> Path:
        """Relative to where pytest was started, if it lies under there."""
        start = self._config.invocation_params.dir
        return path.relative_to(start) if path.is_relative_to(start) else path
