"""Find the baselines that no test of a run used, and delete them."""

import glob
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from renderer.base.files import reason, resolved
from renderer.formats.baselines import BASELINES_FOLDER, baseline_folder, leads_outside
from renderer.testing.naming import stem_of
from renderer.testing.records import TestRecord


def unused_baselines(
    records: Collection[TestRecord], cut_short: Iterable[TestRecord], test_file_patterns: list[str]
) -> list[Path]:
    """`records` are of every test in the files that ran. Those `cut_short` may not have reached all their pictures."""
    folders_that_ran = {Path(record["folder"]) for record in records}
    folders_run_whole = {Path(record["folder"]) for record in records if not record["file_lacks_tests"]}
    perhaps_used = {(Path(record["folder"]), record["stem"].lower()) for record in cut_short}
    needed = {_identity(Path(check["baseline"])) for record in records for check in record["checks"]}
    candidates = []
    for goldens_folder in sorted({folder.parent for folder in folders_that_ran}):
        for path in sorted(goldens_folder.glob("*/*.png")):
            folder = path.parent
            all_tests_known = folder in folders_run_whole or _has_lost_its_test_file(folder, test_file_patterns)
            if all_tests_known and (folder, stem_of(path.name).lower()) not in perhaps_used:
                candidates.append(path)
            else:
                needed.add(_identity(path))  # it may be a link to one of the candidates
    return [path for path in candidates if _identity(path) not in needed]


def distant_test_file(folder: Path, root: Path) -> Path | None:
    """A test file elsewhere in the project whose `goldens` is a link, by which it keeps its baselines in `folder`."""
    if _test_file_of(folder).exists():
        return None
    namesakes = root.rglob(glob.escape(f"{folder.name}.py"))
    return next((file for file in namesakes if resolved(baseline_folder(file)) == resolved(folder)), None)


def delete_baseline(path: Path) -> str:
    """Delete it, and its folder if that is then empty. Returns why it could not, or else nothing."""
    if leads_outside(path):
        return f"a link leads out of {BASELINES_FOLDER}/"
    try:
        path.unlink()
    except OSError as error:
        return reason(error)
    with suppress(OSError):
        path.parent.rmdir()
    return ""


def _test_file_of(folder: Path) -> Path:
    return folder.parent.parent / f"{folder.name}.py"


def _has_lost_its_test_file(folder: Path, test_file_patterns: list[str]) -> bool:
    """Where `goldens` is a link, tests in any place may share it, so that cannot be known."""
    test_file = _test_file_of(folder)
    is_ours = any(map(test_file.match, test_file_patterns)) and not folder.parent.is_symlink()
    return is_ours and not test_file.exists()


def _identity(path: Path) -> object:
    """The same for all names of one file: through a link, or in other letter case where the system ignores that."""
    try:
        status = path.stat()
    except OSError:
        return path
    return status.st_dev, status.st_ino
