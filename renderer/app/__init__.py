"""What surrounds a renderer: the game loop, windows, input, recording and the command line."""
