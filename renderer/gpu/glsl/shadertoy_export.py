"""The JSON that Shadertoy's site exports, and that its API returns."""

import json
import warnings
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from renderer.base.errors import AssetError, ShaderError, brief
from renderer.base.files import is_file, read_text, resolved
from renderer.gpu.glsl.contracts import SHADERTOY, AuthoredShader, Channel
from renderer.gpu.glsl.shadertoy import CHANNELS, MAX_BUFFERS, finish_pass, refusal
from renderer.gpu.glsl.source import MAX_BYTES, Source

_MAX_EXPORT_BYTES = 8 * MAX_BYTES
_REFUSED_INPUTS = {
    **dict.fromkeys(("music", "musicstream", "mic"), "sound"),
    **dict.fromkeys(("video", "webcam"), "video"),
    "cubemap": "cube map",
    "volume": "volume",
}
# The site names its four buffers in two ways: by a code, and in its API by a number.
_BUFFER_LETTERS = dict(
    zip(("4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8", "257", "258", "259", "260"), "ABCDABCD", strict=True)
)

_Record = dict[str, Any]


def read_export(path: Path, files: list[Path]) -> AuthoredShader:
    """Its Image pass, with its buffers in the site's order."""
    files.append(resolved(path))
    passes = _passes(path)
    try:
        return _from_passes(path, passes, files)
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise ShaderError(f"{path}: this is not as Shadertoy exports it, at {brief(str(error))}") from None


def _passes(path: Path) -> list[_Record]:
    try:
        document = json.loads(read_text(path, _MAX_EXPORT_BYTES), strict=False)
    except AssetError as error:
        raise ShaderError(str(error)) from None
    except (ValueError, RecursionError) as error:
        raise ShaderError(f"{path}: bad JSON: {error}") from None
    if isinstance(document, dict):
        document = document.get("Shader") or document.get("shaders") or document
    if isinstance(document, list) and len(document) > 1:
        raise ShaderError(f"{path}: it holds {len(document)} shaders; export one alone")
    if isinstance(document, list) and document:
        document = document[0]
    passes = document.get("renderpass") if isinstance(document, dict) else None
    if not isinstance(passes, list) or not all(isinstance(each, dict) for each in passes):
        raise ShaderError(f'{path}: this is no Shadertoy export, since it has no list "renderpass"')
    if len(passes) > MAX_BUFFERS:
        raise ShaderError(f"{path}: it has more passes than the limit of {MAX_BUFFERS}")
    return passes


def _from_passes(path: Path, passes: list[_Record], files: list[Path]) -> AuthoredShader:
    by_type: dict[str, list[_Record]] = {}
    for each in passes:
        by_type.setdefault(each.get("type") or "image", []).append(each)
    if "cubemap" in by_type:
        raise ShaderError(f"{path}: {refusal('cube map')}")
    if "image" not in by_type:
        raise ShaderError(f"{path}: it has no Image pass{', only sound' if 'sound' in by_type else ''}")
    if "sound" in by_type:
        warnings.warn(f"{path}: its Sound pass is not played", stacklevel=2)

    def read(each: _Record, name: str) -> AuthoredShader:
        source = Source(files=files)
        SHADERTOY.add_head(source)
        head_length = len(source.body)
        for common in by_type.get("common", []):
            source.add_text(_place(path, "Common"), common["code"])
        source.add_text(_place(path, name), each["code"])
        inputs = each.get("inputs") or []
        channels = {_sampler_of(path, given): _channel(path, name, given) for given in inputs}
        return finish_pass(source, source.body[head_length:], channels)

    buffers = {_own_name(each): each for each in by_type.get("buffer", [])}
    image = read(by_type["image"][0], "Image")
    return replace(image, buffers={name: read(buffers[name], name) for name in sorted(buffers)})


def _sampler_of(path: Path, given: _Record) -> str:
    if given["channel"] not in range(len(CHANNELS)):
        raise ShaderError(f'{path}: an input\'s "channel" must be from 0 to 3, not {brief(given["channel"])}')
    return CHANNELS[int(given["channel"])]


def _place(path: Path, pass_name: str) -> Path:
    """What errors call a pass."""
    return path.with_name(f"{path.name} ({pass_name.replace('/', '')})")


def _own_name(buffer: _Record) -> str:
    outputs = buffer.get("outputs")
    return _buffer_name(outputs[0]["id"]) if outputs else f"Buffer {buffer['name'][-1]}"


def _buffer_name(identity: object) -> str:
    return f"Buffer {_BUFFER_LETTERS.get(str(identity), identity)}"


def _channel(path: Path, pass_name: str, given: _Record) -> Channel:
    kind = given.get("type") or given["ctype"]
    if kind not in ("buffer", "texture", "keyboard"):
        what = _REFUSED_INPUTS.get(kind, brief(kind))
        raise ShaderError(f"{_place(path, pass_name)}: iChannel{given['channel']}: {refusal(what)}")
    sampler = given.get("sampler") or {}
    channel = Channel(
        smooth=sampler.get("filter") != "nearest",
        mipmaps=sampler.get("filter") == "mipmap",
        repeat=sampler.get("wrap") == "repeat",
    )
    if kind == "buffer":
        return channel._replace(buffer=_buffer_name(given["id"]))
    if kind == "keyboard":
        return channel  # no key is ever down
    # The site's pictures are not in the export. They may have been saved beside it, with or without their folders.
    on_site = PurePosixPath(given.get("filepath") or given["src"])
    with_folders = path.parent / str(on_site).lstrip("/")
    return channel._replace(
        picture=with_folders if is_file(with_folders) else path.parent / on_site.name,
        optional=True,
        flipped=str(sampler.get("vflip", "true")).lower() == "true",
    )
