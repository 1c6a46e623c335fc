"""The pixels of a pygame `Surface`. pygame is no dependency: whoever has a surface has imported it already."""

import sys
from typing import Any

import numpy as np

from renderer.base.checks import Array


def is_surface(value: object) -> bool:
    """Whether it is a pygame `Surface`."""
    return isinstance(value, getattr(sys.modules.get("pygame"), "Surface", ()))


def surface_pixels(surface: Any) -> Array:
    """What a blit would show of it, as (H, W, 4) uint8 with straight alpha."""
    pygame = sys.modules["pygame"]
    width, height = surface.get_size()
    # Some of pygame's blits darken the colours by the surface's alpha, or overlook its key, so those are done here.
    plain = surface.copy()
    plain.set_colorkey(None)
    plain.set_alpha(255)
    clear = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    clear.blit(plain, (0, 0))
    pixels = np.frombuffer(pygame.image.tobytes(clear, "RGBA"), np.uint8).reshape(height, width, 4).copy()

    alpha = pixels[..., 3]
    opacity = surface.get_alpha()
    if opacity is None:  # blending has been turned off
        alpha[:] = 255
    elif opacity < 255:
        alpha[:] = np.rint(alpha * (opacity / 255))
    if surface.get_colorkey() is not None:
        alpha[pygame.surfarray.array_colorkey(surface).T == 0] = 0
    return pixels
