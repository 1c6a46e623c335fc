# The public names. Each is imported at its first use.
from .comparison import EXACT, Comparison, Tolerance, compare
from .sequences import moments

__all__ = ["EXACT", "Comparison", "Tolerance", "compare", "moments"]
