"""Maps and worlds from the Tiled editor, in XML or JSON."""

from renderer.formats.tiled.document import kind_of, parse_document
from renderer.formats.tiled.files import TiledFiles
from renderer.formats.tiled.maps import read_map
from renderer.formats.tiled.worlds import MAP_SUFFIXES, read_world

__all__ = ["MAP_SUFFIXES", "TiledFiles", "kind_of", "parse_document", "read_map", "read_world"]
