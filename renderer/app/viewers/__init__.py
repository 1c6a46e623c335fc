"""What `renderer run` opens: a level, a model or a Build world, with keys to move about in it."""
