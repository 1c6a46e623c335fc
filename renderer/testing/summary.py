"""The end of a run: what was updated, which baselines no test uses, and the report."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from renderer.testing.naming import stem_of
from renderer.testing.records import TestRecord


class Summary:
    """A plugin for the main process. All that it knows comes from reports, so it is whole under xdist."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._records: dict[str, TestRecord] = {}
        self._cut_short: set[str] = set()  # tests that may not have reached all their pictures
        self._finished = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if record := getattr(report, "golden", None):
            self._records[report.nodeid] = record
        if not report.passed:
            self._cut_short.add(report.nodeid)

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        ran = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        self._finished = ran and len(self._records) >= session.testscollected

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        checks = [(test, check) for test, record in self._records.items() for check in record["checks"]]
        lines = [f"updated: {self._short(check['baseline'])}" for _, check in checks if check["status"] == "updated"]
        if self._was_full_run():
            lines += [f"unused baseline: {self._short(path)}" for path in self._unused()]
        if folder := self._config.getoption("golden_report"):
            from renderer.testing.report import write_report

            drivers = sorted({record["driver"] for record in self._records.values()} - {""})
            lines.append(write_report(self._config.invocation_params.dir / folder, checks, drivers))
        if lines:
            terminalreporter.section("golden pictures")
            for line in lines:
                terminalreporter.line(line)

    def _was_full_run(self) -> bool:
        config = self._config
        narrowed = any(config.getoption(name, None) for name in ("keyword", "markexpr", "lf", "stepwise", "setuponly"))
        chosen = any("::" in argument for argument in config.args) or any(
            r["selective"] for r in self._records.values()
        )
        return self._finished and not narrowed and not chosen

    def _unused(self) -> Iterator[Path]:
        records = self._records
        used = {Path(check["baseline"]) for record in records.values() for check in record["checks"]}
        excused = {(records[test]["folder"], records[test]["stem"]) for test in self._cut_short if test in records}
        ran = {Path(record["folder"]) for record in records.values()}
        for parent in sorted({folder.parent for folder in ran}):
            for path in sorted(parent.glob("*/*.png")):
                # The baselines of a test file that exists but did not run are not ours to judge.
                judged = path.parent in ran or not (parent.parent / f"{path.parent.name}.py").exists()
                if judged and path not in used and (str(path.parent), stem_of(path.name)) not in excused:
                    yield path

    def _short(self, path: str | Path) -> Path:
        here = self._config.invocation_params.dir
        return Path(path).relative_to(here) if Path(path).is_relative_to(here) else Path(path)
