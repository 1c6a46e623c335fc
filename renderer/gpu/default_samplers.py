"""The pictures that a shader's samplers have until they are given others."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError, ShaderError
from renderer.base.files import is_file, resolved
from renderer.formats.images import read_pixels
from renderer.gpu.device import Device
from renderer.gpu.glsl.contracts import Channel
from renderer.gpu.glsl.uniforms import SAMPLER, Declaration
from renderer.gpu.sampler import Sampler

MAX_SAMPLERS = 11  # GL 3.3 promises 16 texture units, and a contract usually takes up to 5
_NOISE_SIZE = 256, 256, 4


def sampler_names(declarations: Iterable[Declaration]) -> list[str]:
    """Raises if there are too many."""
    samplers = [each for each in declarations if each.type == SAMPLER]
    for count, sampler in enumerate(samplers, 1):
        if count > MAX_SAMPLERS or sampler.length is not None:
            raise sampler.line.error(f"a shader may have up to {MAX_SAMPLERS} samplers, and no arrays of them")
    return [each.name for each in samplers]


def default_samplers(
    device: Device, declarations: Mapping[str, Declaration], channels: Mapping[str, Channel], files: list[Path]
) -> dict[str, Sampler]:
    """For those whose comment, or whose Shadertoy channel, names a picture. `files` gains the pictures."""
    samplers = {}
    for name, declaration in declarations.items():
        if declaration.type == SAMPLER and declaration.texture:
            path = declaration.line.path.parent / declaration.texture.replace("\\", "/")
            files.append(resolved(path))
            try:
                samplers[name] = Sampler(device, read_pixels(path), repeat=True, smooth=True)
            except AssetError as error:
                raise declaration.line.error(str(error)) from None
    for name, channel in channels.items():
        if channel.picture:
            files.append(resolved(channel.picture))
            pixels = _channel_pixels(name, channel.picture, optional=channel.optional)[:: 1 if channel.flipped else -1]
            samplers[name] = Sampler(
                device, pixels, repeat=channel.repeat, smooth=channel.smooth, mipmaps=channel.mipmaps
            )
    return samplers


def _channel_pixels(name: str, path: Path, *, optional: bool) -> Array:
    if optional and not is_file(path):
        warnings.warn(f"{name} has noise in place of its picture. Save that as {path}, or set {name}", stacklevel=2)
        return np.random.default_rng(0).integers(256, size=_NOISE_SIZE, dtype=np.uint8)
    try:
        return read_pixels(path)
    except AssetError as error:
        raise ShaderError(f"{name}: {error}") from None
