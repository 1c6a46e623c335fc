"""Font files to typefaces: sources of glyph pictures and of the distances between them."""
