"""Terrain whose tiles are not all squares. Start at `outline.py`; `grid.py` answers questions about many of them."""
