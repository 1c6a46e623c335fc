"""Aseprite's own documents, as docs/ase-file-specs.md in its repository describes them."""

from renderer.formats.aseprite.document import Document
from renderer.formats.aseprite.flattening import flatten
from renderer.formats.aseprite.parsing import MAX_FILE_BYTES, parse_document

__all__ = ["MAX_FILE_BYTES", "Document", "flatten", "parse_document"]
