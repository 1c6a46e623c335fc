"""What a test tells the end of the run. It is plain data, which xdist can carry between processes on a report."""

from typing import TypedDict


class Check(TypedDict):
    baseline: str
    status: str  # "passed", "failed" or "updated"
    summary: str
    pictures: dict[str, str]  # data URLs of "actual", "expected" and "difference", only when a report is wanted


class TestRecord(TypedDict):
    folder: str  # of its baselines
    stem: str
    checks: list[Check]
    driver: str
    selective: bool  # some tests of this run were deselected
