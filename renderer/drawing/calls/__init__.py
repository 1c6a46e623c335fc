"""The methods of `Frame`, by subject."""
