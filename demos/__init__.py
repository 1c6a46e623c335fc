"""The bundled demos. Each has a `Game`, a `TITLE` and a `SIZE`, and uses the public API alone."""
