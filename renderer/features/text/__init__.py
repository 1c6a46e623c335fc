"""Fonts, and text as one sprite for each glyph."""
