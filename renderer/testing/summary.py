"""The end of a run: what was updated, which baselines no test uses, and the report."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from renderer.testing.naming import stem_of
from renderer.testing.records import TestRecord

_OPTIONS_THAT_SKIP_TESTS = ("keyword", "markexpr", "lf", "stepwise", "setuponly")


class RunSummary:
    """A plugin for the main process. All that it knows comes from reports, so it is whole under xdist."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._records: dict[str, TestRecord] = {}  # by the test's id
        self._cut_short: set[str] = set()  # tests that may not have reached all their pictures
        self._finished = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Keep the test's record, and note if it failed or was skipped."""
        record = getattr(report, "golden", None)
        if record:
            self._records[report.nodeid] = record
        if not report.passed:
            self._cut_short.add(report.nodeid)

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        """Note whether the run reached every test that it collected."""
        ended_normally = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        self._finished = ended_normally and len(self._records) >= session.testscollected

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        """List the updated and the unused baselines, and write the report if one was asked for."""
        lines = [f"updated: {self._short_path(path)}" for path in self._updated_baselines()]
        if self._was_full_run():
            lines += [f"unused baseline: {self._short_path(path)}" for path in self._unused_baselines()]
        report_folder = self._config.getoption("golden_report")
        if report_folder:
            lines.append(self._write_report(report_folder))
        if lines:
            terminalreporter.section("golden pictures")
            for line in lines:
                terminalreporter.line(line)

    def _write_report(self, folder: str) -> str:
        from renderer.testing.report import write_report  # it imports moderngl, which most runs can do without

        checks_by_test = {test: record["checks"] for test, record in self._records.items()}
        drivers = sorted({record["driver"] for record in self._records.values() if record["driver"]})
        return write_report(self._config.invocation_params.dir / folder, checks_by_test, drivers)

    def _was_full_run(self) -> bool:
        """Whether every test ran in each file that was given."""
        narrowed = any(self._config.getoption(name, None) for name in _OPTIONS_THAT_SKIP_TESTS)
        named_tests = any("::" in argument for argument in self._config.args)
        deselected = any(record["selective"] for record in self._records.values())
        return self._finished and not (narrowed or named_tests or deselected)

    def _updated_baselines(self) -> Iterator[Path]:
        for record in self._records.values():
            for check in record["checks"]:
                if check["status"] == "updated":
                    yield Path(check["baseline"])

    def _unused_baselines(self) -> Iterator[Path]:
        records = self._records.values()
        used = {Path(check["baseline"]) for record in records for check in record["checks"]}
        folders_that_ran = {Path(record["folder"]) for record in records}
        cut_short = {
            (Path(record["folder"]), record["stem"])
            for test, record in self._records.items()
            if test in self._cut_short
        }
        for goldens_folder in sorted({folder.parent for folder in folders_that_ran}):
            for path in sorted(goldens_folder.glob("*/*.png")):
                test_file = goldens_folder.parent / f"{path.parent.name}.py"
                if path.parent not in folders_that_ran and test_file.exists():
                    continue  # its tests did not run, so they may well use it
                if path not in used and (path.parent, stem_of(path.name)) not in cut_short:
                    yield path

    def _short_path(self, path: Path) -> Path:
        """Relative to where pytest was started, if it lies under there."""
        start = self._config.invocation_params.dir
        return path.relative_to(start) if path.is_relative_to(start) else path
