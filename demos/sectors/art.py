"""Where the pictures and models are."""

import renderer as rn

ART = rn.ASSETS / "town"
TEXEL = 16  # of a wall or a floor, in the world's units
