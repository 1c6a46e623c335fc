"""The picture of a material, which may have its colours in one file and its alpha in another."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.base.checks import Array
from renderer.formats.images import check_size, read_pixels


class PictureFiles(NamedTuple):
    """At least one of the two is given."""

    color: Path | None
    alpha: Path | None = None
    alpha_channel: str = ""  # "R", "G", "B", "A" or "L"; by default its alpha if it has any, and else its brightness

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.color, self.alpha) if path]


def read_picture(files: PictureFiles) -> Array:
    """Pixels with straight alpha. Of two files, the smaller is stretched to fit."""
    if files.alpha is None:
        assert files.color
        return read_pixels(files.color)
    mask = Image.fromarray(read_pixels(files.alpha))
    has_alpha = np.asarray(mask)[..., 3].min() < 255
    # Exporters name one file twice to say that its alpha counts, whether it has any or not.
    channel = files.alpha_channel or ("A" if has_alpha or files.alpha == files.color else "L")
    alpha = mask.convert("L") if channel == "L" else mask.getchannel(channel)
    color = (
        Image.fromarray(read_pixels(files.color)).convert("RGB") if files.color else Image.new("RGB", (1, 1), "white")
    )
    size = max(color.width, alpha.width), max(color.height, alpha.height)
    check_size(str(files.alpha), *size)
    return np.dstack([np.asarray(each.resize(size, Image.Resampling.NEAREST)) for each in (color, alpha)])
