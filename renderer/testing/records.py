"""What a test tells the end of the run. It is plain data, which xdist can carry between processes on a report."""

from typing import Literal, TypeAlias, TypedDict

Status: TypeAlias = Literal["passed", "failed", "updated"]


class PictureCheck(TypedDict):
    """How one picture compared with its baseline."""

    baseline: str  # its path
    status: Status
    summary: str
    pictures: dict[str, str]  # data URLs of "actual", "expected" and "difference", only when a report is wanted


class TestRecord(TypedDict):
    """Where one test's baselines are, and the pictures that it checked."""

    folder: str  # of its baselines
    stem: str  # what their file names start with
    checks: list[PictureCheck]
    driver: str  # empty unless it used `make_renderer`
    selective: bool  # some tests of this run were deselected
