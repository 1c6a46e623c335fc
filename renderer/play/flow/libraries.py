"""SciPy, which takes half a second to import, and so waits until the first flow is made."""

import importlib
from typing import Any

import lazy_loader

SCIPY_MODULES = "scipy.linalg.lapack", "scipy.ndimage", "scipy.sparse.csgraph", "scipy.spatial"

scipy: Any = lazy_loader.load("scipy", suppress_warning=True)


def import_scipy() -> None:
    """Do it now, and not in the middle of a game."""
    for name in SCIPY_MODULES:
        importlib.import_module(name)
