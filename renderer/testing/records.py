"""What a test tells the end of the run. It is plain data, which xdist can carry between processes on a report."""

from typing import Literal, TypeAlias, TypedDict

Status: TypeAlias = Literal["passed", "failed", "updated"]


class ShownPicture(TypedDict):
    """A picture in the report."""

    url: str  # a data URL
    width: int
    height: int
    focus: list[int]  # x and y of the pixel to zoom in on


class ShownFrame(TypedDict):
    """One frame of a clip in the report."""

    number: int  # counted from 1
    seconds: float
    bad: bool
    pictures: dict[str, int]  # for "actual", "expected" and "difference", its place in the clip's `urls`


class ShownClip(TypedDict):
    """A clip in the report, or of a long one, the part around its first bad frame."""

    frames: list[ShownFrame]
    urls: list[str]  # each picture once, however many frames show it
    frame_count: int  # of the whole clip
    delay: float  # seconds between frames


class PictureCheck(TypedDict):
    """How one picture or clip compared with its baseline."""

    baseline: str  # its path
    status: Status
    summary: str
    from_other_driver: bool  # so it was not held to the strict rule
    pictures: dict[str, ShownPicture]  # "actual", "expected" and "difference", only when a report is wanted
    clip: ShownClip | None  # likewise, and only for a clip that does not match


class TestRecord(TypedDict):
    """Where one test's baselines are, and the pictures that it checked."""

    folder: str  # of its baselines
    stem: str  # what their file names start with
    checks: list[PictureCheck]
    driver: str  # empty unless it used `make_renderer`
    some_deselected: bool  # of the tests of this run
    file_lacks_tests: bool  # some of its file were skipped before they had names, so their baselines are not known
