"""The pytest plugin. It imports nothing heavy until a test asks for one of its fixtures."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from renderer.formats.baselines import baseline_folder
from renderer.testing import settings
from renderer.testing.naming import stem_for
from renderer.testing.records import TestRecord
from renderer.testing.summary import RunSummary

if TYPE_CHECKING:
    from renderer.api.renderer import Renderer
    from renderer.testing.golden import Golden
    from renderer.testing.shared_context import SharedContext

_CONTEXT: "pytest.StashKey[SharedContext]" = pytest.StashKey()
_RECORD = pytest.StashKey[TestRecord]()
_COLLECTED = pytest.StashKey[set[str]]()  # the ids of all tests, before any were deselected
_DESELECTED = pytest.StashKey[bool]()
_FILES_THAT_LACK_TESTS = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the flags and the settings."""
    settings.add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    """Refuse bad settings before any test runs, and have the main process print the summary at the end."""
    for name in settings.TOLERANCE, settings.OTHER_DRIVER_TOLERANCE:
        settings.tolerance_setting(config, name)
    if not hasattr(config, "workerinput"):  # which xdist's workers have
        config.pluginmanager.register(RunSummary(config))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    """Note a file in which a whole class is skipped, or a test has no parameters to run with."""
    report = yield
    if not report.passed or any(map(_has_no_parameters, report.result)):
        collector.config.stash.setdefault(_FILES_THAT_LACK_TESTS, set()).add(collector.path)
    return report


def pytest_itemcollected(item: pytest.Item) -> None:
    """Note each test. A conftest.py may drop some later, without telling pytest that they are deselected."""
    item.config.stash.setdefault(_COLLECTED, set()).add(item.nodeid)


def pytest_collection_finish(session: pytest.Session) -> None:
    """Note if some tests will not run, so that their baselines are not taken for unused."""
    stash = session.config.stash
    stash[_DESELECTED] = len(session.items) < len(stash.get(_COLLECTED, ()))


@pytest.fixture
def make_renderer(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Renderer"]]:
    """`make_renderer(size)` gives a clean offscreen renderer. A GL error or a leaked GL object fails the test."""
    from renderer.base.errors import ContextError
    from renderer.testing.shared_context import SharedContext

    stash = request.config.stash
    try:
        if _CONTEXT not in stash or stash[_CONTEXT].released:
            stash[_CONTEXT] = SharedContext()
    except ContextError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    context = stash[_CONTEXT]
    request.node.stash[_CONTEXT] = context
    context.reset()
    _record_of(request.node)["driver"] = context.driver
    yield context.make_renderer
    faults = context.clean_up()
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.fixture
def golden(request: pytest.FixtureRequest) -> "Golden":
    """`golden(renderer_or_array, name=None, ...)` compares a picture with its baseline, and `golden.clip` a game."""
    from renderer.testing.golden import Golden
    from renderer.testing.rules import Rules

    config = request.config
    rules = Rules(
        of_project=settings.tolerance_setting(config, settings.TOLERANCE),
        for_other_drivers=settings.tolerance_setting(config, settings.OTHER_DRIVER_TOLERANCE),
    )
    return Golden(
        _record_of(request.node),
        config.rootpath,
        updating=config.getoption("golden_update"),
        rewriting=config.getoption("golden_rewrite"),
        reporting=bool(config.getoption("golden_report")),
        rules=rules,
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """Fail a test that leaves a GL error in the shared context."""
    result = yield
    errors = item.stash[_CONTEXT].take_errors() if _CONTEXT in item.stash else []
    if errors:
        pytest.fail(f"GL error {', '.join(errors)} during this test; MESA_DEBUG=1 names the call", pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, Any]:
    """Attach the test's record to its last report, which carries it to the main process."""
    report = yield
    if report.when == "teardown":
        report.golden = _record_of(item)
    return report


def _has_no_parameters(node: pytest.Item | pytest.Collector) -> bool:
    """pytest tells of it only in the reason of the mark that it adds."""
    return any(str(mark.kwargs.get("reason")).startswith("got empty parameter set") for mark in node.own_markers)


def _record_of(item: pytest.Item) -> TestRecord:
    """The test's record, which is made when it is first needed."""
    if _RECORD not in item.stash:
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        item.stash[_RECORD] = TestRecord(
            folder=str(baseline_folder(item.path)),
            stem=stem_for(classes, item.name),
            checks=[],
            driver="",
            some_deselected=item.config.stash.get(_DESELECTED, False),
            file_lacks_tests=item.path in item.config.stash.get(_FILES_THAT_LACK_TESTS, ()),
        )
    return item.stash[_RECORD]
