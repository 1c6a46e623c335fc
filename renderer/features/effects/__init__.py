"""Users' shaders over the whole view, and the blurs that they and liquids may read."""
