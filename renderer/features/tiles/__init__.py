"""Tilesets, tilemaps and levels."""
