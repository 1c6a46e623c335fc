"""pyrr's matrix functions."""

import warnings

with warnings.catch_warnings():
    # From Python 3.12, compiling pyrr warns of a backslash in one of its docstrings.
    warnings.simplefilter("ignore", SyntaxWarning)
    from pyrr import matrix33, matrix44

__all__ = ["matrix33", "matrix44"]
