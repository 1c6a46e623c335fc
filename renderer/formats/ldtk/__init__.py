"""Projects from the LDtk editor."""

from renderer.formats.ldtk.project import read_ldtk

__all__ = ["read_ldtk"]
