"""Where a test's baselines are kept. These names are a stored format: they must never change.

    goldens/<test file>/<Class>.<test>-<parameters>~<hash>@<name>~<hash>+<n>.png

Each part after the test's is there only where it is needed. A hash stands in for whatever a file system might
lose or refuse: letter case, length, and all characters but a few.
"""

import hashlib
import re
from pathlib import Path

FOLDER = "goldens"
_LONGEST = 80


def baseline_folder(test_file: Path) -> Path:
    return test_file.parent / FOLDER / test_file.stem


def stem_for(classes: list[str], test: str) -> str:
    """`test` is pytest's name for it, with any parameters in brackets."""
    function, bracket, parameters = test.partition("[")
    own = function + ("-" + parameters.removesuffix("]") if bracket else "")
    return _portable(".".join([*classes, own]), telling=own)


def picture_name(stem: str, name: str | None, count: int) -> str:
    """`count` says that this is the test's first, second, ... picture of that name."""
    named = "" if name is None else "@" + _portable(name, telling=name, longest=_LONGEST // 2)
    return f"{stem}{named}{f'+{count}' if count > 1 else ''}.png"


def stem_of(file_name: str) -> str:
    return re.split(r"[@+]", file_name.removesuffix(".png"))[0]


def _portable(text: str, *, telling: str, longest: int = _LONGEST) -> str:
    safe = re.sub(r"[^A-Za-z0-9_.-]+", "_", text)[:longest]
    if safe == text and telling == telling.lower():
        return safe
    return f"{safe}~{hashlib.sha256(text.encode('utf-8', 'surrogatepass')).hexdigest()[:8]}"
