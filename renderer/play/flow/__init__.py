"""Liquid with volume: particles that carry it, and a grid that keeps it from being squeezed.

`flow.py`, `painter.py` and `swimming.py` convert to world units. The rest measure in cells, with points in shape
(2, N). The motion uses no `exp`, `sin` or `dot`, whose last digits depend on the processor, so that runs repeat.
"""
