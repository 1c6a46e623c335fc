"""A 2D and 2.5D renderer. Everything on screen is a draw call in one sorted array.

import renderer as rn

with rn.Renderer((640, 360)) as r:
    with r.frame(clear="#102030") as f:
        f.sprite(r.load_image("hero.png"), (40, 200))
    r.save("frame.png")
"""

import lazy_loader

from renderer.base import bundled

# pytest imports the plugin, and so this package, in every test run. Runs that draw nothing must not pay for numpy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if bundled.ROOT != bundled.PACKAGE:
    __path__.append(str(bundled.ROOT))  # a checkout keeps `renderer.demos` beside the package
