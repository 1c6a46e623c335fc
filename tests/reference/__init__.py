"""Writes docs/reference/ from the source. Run it with `make reference`.

`topics.py` says which page each name goes on, `source.py` reads the signatures and comments, and `pages.py` lays them out.
"""
