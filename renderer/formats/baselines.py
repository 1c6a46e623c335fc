"""Where picture tests keep their baselines and their failures. The pytest plugin and `renderer golden` share this.

<root>/tests/goldens/test_cave/test_lit.png                  a baseline of <root>/tests/test_cave.py
<root>/golden-failures/tests/test_cave/test_lit.actual.png   what the test drew when it last failed
"""

import shutil
from pathlib import Path
from typing import IO

from renderer.base.errors import AssetError
from renderer.base.files import reason, replacing, resolved

BASELINES_FOLDER = "goldens"
FAILURES_FOLDER = "golden-failures"
ACTUAL_SUFFIX = ".actual.png"
DIFFERENCE_SUFFIX = ".diff.png"


def baseline_folder(test_file: Path) -> Path:
    """The folder that holds the baselines of every test in this file."""
    return test_file.parent / BASELINES_FOLDER / test_file.stem


def failure_path(baseline: Path, root: Path, suffix: str) -> Path:
    """Where a picture that shows this baseline's failure is written."""
    start = root if baseline.is_relative_to(root) else baseline.anchor
    folder = baseline.parent.relative_to(start)
    return root / FAILURES_FOLDER / folder.parent.parent / folder.name / (baseline.stem + suffix)


def baseline_for(actual: Path, root: Path) -> Path:
    """The baseline that an actual picture was compared with, though its failure folder was moved or renamed.

    The picture's own folders must end like the path of a test file under `root`, so it can name no other place.
    """
    folders = resolved(actual.parent).parts[1:]
    starts = [place + 1 for place, name in enumerate(folders[:-1]) if name == FAILURES_FOLDER][-1:]
    for start in starts or range(len(folders)):
        test_file = root.joinpath(*folders[start:-1], f"{folders[-1]}.py")
        if test_file.is_file():
            return baseline_folder(test_file) / f"{actual.name.removesuffix(ACTUAL_SUFFIX)}.png"
    raise AssetError(f"{actual}: found no test file for it under {root.absolute()}; is that pytest's root folder?")


def leads_outside(baseline: Path) -> bool:
    """Whether the baseline, or its folder, is a link to somewhere outside `goldens`."""
    goldens = resolved(baseline.parent.parent)
    return not (resolved(baseline).is_relative_to(goldens) and resolved(baseline.parent).is_relative_to(goldens))


def check_stays_inside(baseline: Path) -> None:
    """Raise if writing the baseline would change a file outside `goldens`."""
    if leads_outside(baseline):
        raise AssetError(f"{baseline}: a link leads out of {BASELINES_FOLDER}/ to {resolved(baseline)}")


def store(contents: IO[bytes], path: Path) -> None:
    """Copy an open file to `path`, making its folder if need be. What was there stays until the copy is whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AssetError(f"{path.parent}: cannot make this folder: {reason(error)}") from None
    with replacing(path) as scratch, scratch.open("wb") as file:
        shutil.copyfileobj(contents, file)
