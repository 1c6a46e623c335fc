"""Views into Build worlds. Their geometry is in `renderer.sectors`."""
