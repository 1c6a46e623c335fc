"""A 2D and 2.5D renderer. Everything on screen is a draw call in one sorted array.

import renderer as rn

with rn.Renderer((640, 360)) as r:
    with r.frame(clear="#102030") as f:
        f.sprite(r.load_image("hero.png"), (40, 200))
    r.save("frame.png")
"""

from typing import TYPE_CHECKING

from renderer import bundled, lazy

if TYPE_CHECKING:
    from renderer.api import *  # noqa: F403
else:
    __getattr__, __dir__ = lazy.exports(__name__)

if bundled.ROOT != bundled.PACKAGE:
    __path__.append(str(bundled.ROOT))  # a checkout keeps `renderer.demos` beside the package  # noqa: F405
