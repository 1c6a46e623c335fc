"""2D lights: gathering them, outlining what casts shadows, and lighting the scene."""
