"""One folder for each feature. It has `calls.py`, its methods of `Frame`; `render.py`, its pass; and its helpers."""
