"""2D lights, the shadows that solid things cast, and the pass that lights the scene with them."""
