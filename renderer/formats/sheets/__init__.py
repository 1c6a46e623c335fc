"""Sprite sheets. `reading.py` picks the reader for a file, and every reader fills the `SheetData` of `data.py`."""
