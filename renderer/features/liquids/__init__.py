"""Masks of liquid, composited with the scene by a user's shader."""
