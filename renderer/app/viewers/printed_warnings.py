"""Show the warnings of a load as the command's own lines, without Python's file names and source."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def printing_warnings() -> Iterator[None]:
    """Print the block's warnings once it has ended, unless it raised."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield
    for warning in caught:
        print(f"renderer: warning: {warning.message}", file=sys.stderr)
