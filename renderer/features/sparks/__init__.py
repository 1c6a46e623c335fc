"""Electric arcs."""
