"""What a test's baselines are called. These names are a stored format: they must never change.

    goldens/<test file>/<Class>.<test>-<parameters>~<hash>@<name>~<hash>+<n>.png

Each part after the test's is there only where it is needed. A hash stands in for whatever a file system might
lose or refuse: letter case, length, and all characters but a few.
"""

import hashlib
import re

_LONGEST_STEM = 80
_LONGEST_NAME = 40


def stem_for(classes: list[str], test: str) -> str:
    """What the file names of a test's baselines start with. `test` is pytest's name, with any [parameters]."""
    test_part, bracket, parameters = test.partition("[")
    if bracket:
        test_part += "-" + parameters.removesuffix("]")
    # Class names have capitals as a rule, so those alone do not call for a hash.
    return _portable(".".join([*classes, test_part]), case_matters_in=test_part, longest=_LONGEST_STEM)


def picture_name(stem: str, name: str | None, count: int) -> str:
    """The file name of a baseline. `count` says that this is the test's first, second, ... picture of that name."""
    file_name = stem
    if name is not None:
        file_name += "@" + _portable(name, case_matters_in=name, longest=_LONGEST_NAME)
    if count > 1:
        file_name += f"+{count}"
    return file_name + ".png"


def stem_of(file_name: str) -> str:
    """The stem that `picture_name` made this file name from."""
    return re.split(r"[@+]", file_name.removesuffix(".png"))[0]


def _portable(text: str, *, case_matters_in: str, longest: int) -> str:
    """`text` in a form that any file system keeps, followed by a hash if that form might lose something."""
    safe = re.sub(r"[^A-Za-z0-9_.-]+", "_", text)[:longest]
    has_capitals = case_matters_in != case_matters_in.lower()
    if safe == text and not has_capitals:
        return safe
    digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
    return f"{safe}~{digest[:8]}"
