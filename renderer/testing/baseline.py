"""Read a stored baseline, which is one picture or a clip."""

import itertools
from collections.abc import Generator
from pathlib import Path

from PIL import Image

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import open_file
from renderer.formats.file_kinds import LFS_POINTER
from renderer.formats.images import read_animation, read_pixels
from renderer.testing.png_files import DRIVER_KEYWORD


class Baseline:
    """If it is missing or cannot be read, `problem` says so, and it has no frames."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self.driver = ""  # its note of what drew it, if it has one
        self.frame_count = 0
        try:
            self.first_frame = read_pixels(path)
        except AssetError as error:
            self._give_up(error)
            return
        with Image.open(path) as image:
            self.driver = str(image.info.get(DRIVER_KEYWORD, ""))
            self.frame_count = getattr(image, "n_frames", 1)

    def frames(self) -> Generator[Array, None, None]:
        """Each frame in turn. They stop early at one that is damaged, which sets `problem`."""
        count = 0
        try:
            for pixels, _ in itertools.islice(read_animation(self.path), self.frame_count):
                count += 1
                yield pixels
            if count < self.frame_count:
                raise AssetError(f"{self.path}: it ends after {count:,} of its {self.frame_count:,} frames")
        except AssetError as error:
            self._give_up(error)

    def _give_up(self, error: AssetError) -> None:
        self.frame_count = 0
        if not self.path.exists():
            self.problem = f"There is no baseline yet: {self.path}"
        elif _is_lfs_pointer(self.path):
            self.problem = f"The baseline {self.path} is only a Git LFS pointer; run `git lfs pull`"
        else:
            self.problem = f"The baseline is unreadable: {error}"


def _is_lfs_pointer(path: Path) -> bool:
    try:
        with open_file(path) as file:
            return file.read(len(LFS_POINTER)) == LFS_POINTER
    except AssetError:
        return False
