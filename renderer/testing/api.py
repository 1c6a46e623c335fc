"""The public names of `renderer.testing`."""

from renderer.testing.comparison import EXACT, Comparison, Tolerance, compare
from renderer.testing.sequences import moments

__all__ = ["EXACT", "Comparison", "Tolerance", "compare", "moments"]
