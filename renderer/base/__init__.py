"""Values that every other folder shares: errors, checks, colours, rectangles, cameras, grids and input. No GL."""
