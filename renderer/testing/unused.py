"""Find the baselines that no test of a run used, and delete them."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from renderer.base.files import reason
from renderer.formats.baselines import BASELINES_FOLDER, leads_outside
from renderer.testing.naming import stem_of
from renderer.testing.records import TestRecord


def unused_baselines(
    records: Collection[TestRecord], cut_short: Iterable[TestRecord], test_file_patterns: list[str]
) -> list[Path]:
    """`records` are of every test in the files that ran. Those `cut_short` may not have reached all their pictures."""
    used = {_identity(Path(check["baseline"])) for record in records for check in record["checks"]}
    folders_that_ran = {Path(record["folder"]) for record in records}
    perhaps_used = {(Path(record["folder"]), record["stem"].lower()) for record in cut_short}
    unused = []
    for goldens_folder in sorted({folder.parent for folder in folders_that_ran}):
        for path in sorted(goldens_folder.glob("*/*.png")):
            if path.parent not in folders_that_ran:
                test_file = goldens_folder.parent / f"{path.parent.name}.py"
                if test_file.exists() or not any(map(test_file.match, test_file_patterns)):
                    continue  # its tests did not run, or the folder is not one of ours
            if _identity(path) not in used and (path.parent, stem_of(path.name).lower()) not in perhaps_used:
                unused.append(path)
    return unused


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


def _identity(path: Path) -> object:
    """The same for all names of one file: through a link, or in other letter case where the system ignores that."""
    try:
        status = path.stat()
    except OSError:
        return path
    return status.st_dev, status.st_ino
