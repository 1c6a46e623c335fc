"""Load a package's public names at their first use.

pytest imports the plugin, and so these packages, in every test run. Runs that draw nothing must not pay for numpy.
"""

import importlib
import importlib.util
import sys
from collections.abc import Callable


def exports(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__` for a package whose public names are in its module `api`."""
    namespace = vars(sys.modules[package])

    def load() -> None:
        api = importlib.import_module(f"{package}.api")
        namespace.update({name: getattr(api, name) for name in [*api.__all__, "__all__"]})

    def get(name: str) -> object:
        if name == "__all__" or not name.startswith(("_", "pytest")):
            if name.isidentifier() and importlib.util.find_spec(f"{package}.{name}"):
                return importlib.import_module(f"{package}.{name}")
            load()
        if name not in namespace:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return namespace[name]

    def names() -> list[str]:
        load()
        return sorted(namespace)

    return get, names
