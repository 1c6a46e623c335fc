"""Textured triangles of any shape, and ribbons along a path."""
