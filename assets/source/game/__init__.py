"""The art and rooms of the platformer demo."""
