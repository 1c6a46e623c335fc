"""Maps from the Tiled editor, in XML or JSON."""

from renderer.formats.tiled.maps import read_tiled

__all__ = ["read_tiled"]
