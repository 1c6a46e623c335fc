"""Find and read the pictures that a sheet's frames are cut from."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.files import is_file
from renderer.formats.images import MAX_USED_PIXELS, normals_beside, read_pixels
from renderer.formats.record import Budget, Record
from renderer.formats.sheets.data import SEPARATORS


class Page(NamedTuple):
    """One picture of a sheet."""

    pixels: Array
    normals: Array | None = None
    premultiplied: bool = False


class Pages:
    """For one reading of one sheet.

    `given` take the place of the pictures that it names. `files` gains every file that is wanted, even one that is
    missing, so that saving any of them can reload the sheet.
    """

    def __init__(self, given: Sequence[Path | Page] | None, *, normals: bool, premultiplied: bool) -> None:
        self.given = given
        self.normals = normals
        self.premultiplied = premultiplied
        self.files: list[Path] = []

    def read(self, owners: Sequence[Record], key: str) -> Iterator[Page]:
        """A page for each of the `owners`, which name their pictures under `key`."""
        if self.given is not None and len(self.given) != len(owners):
            raise ArgumentError(f"{owners[0].path} has {len(owners)} page(s), but image= gives {len(self.given)}")
        budget = Budget(MAX_USED_PIXELS, "pixels")
        for owner, source in zip(owners, self.given or self._find(owners, key), strict=True):
            if isinstance(source, Path):
                with owner.locating_errors():
                    source = self._read_file(source)
            height, width = source.pixels.shape[:2]
            budget.spend(owner, width, height)
            yield source._replace(premultiplied=source.premultiplied or self.premultiplied)

    def _read_file(self, path: Path) -> Page:
        self.files += [path, normals_beside(path)] if self.normals else [path]
        return Page(read_pixels(path), read_pixels(normals_beside(path)) if self.normals else None)

    def _find(self, owners: Sequence[Record], key: str) -> Iterator[Path]:
        """A path is often one on the author's own computer, or the files have been renamed since they were exported."""
        named = [owner.file(key) if owner.text(key, "") else owner.path.with_suffix(".png") for owner in owners]
        for owner, path, ending in zip(owners, named, _page_endings(owners, named), strict=True):
            document = owner.path
            stems = dict.fromkeys([document.stem, Path(document.stem).stem])  # for such as hero.atlas.txt
            renamed = [stem + ending + suffix for stem in stems for suffix in (path.suffix, ".png")]
            self.files.append(path)
            beside = (document.parent / name for name in (path.name, *renamed))
            yield next((each for each in (path, *beside) if each != document and is_file(each)), path)


def _page_endings(owners: Sequence[Record], pictures: Sequence[Path]) -> list[str]:
    """What tells the pages of one document apart: "" and "2" for pack.png and pack2.png. A renaming keeps these."""
    stems: dict[Path, set[str]] = {}
    for owner, picture in zip(owners, pictures, strict=True):
        stems.setdefault(owner.path, set()).add(picture.stem)
    shared = {}
    for document, own in stems.items():
        start = os.path.commonprefix(list(own))  # noqa: RUF071  these are names, not paths
        shared[document] = start if start in own else start.rstrip("0123456789").rstrip(SEPARATORS)
    return [picture.stem.removeprefix(shared[owner.path]) for owner, picture in zip(owners, pictures, strict=True)]
