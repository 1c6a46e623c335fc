"""Short programs that each teach one thing. Run one with `python demos/examples/NAME.py`."""
