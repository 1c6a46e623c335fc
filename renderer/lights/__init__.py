"""2D lights without GL: gathering them, outlining what casts shadows, and laying the shadows out."""
