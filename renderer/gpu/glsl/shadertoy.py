"""Shadertoy and GLSL Sandbox files, with the `#iChannel0 "..."` lines that editors' plug-ins use for their inputs."""

import re
from dataclasses import replace
from pathlib import Path

from renderer.base.errors import ShaderError
from renderer.base.files import is_file, resolved
from renderer.gpu.glsl.contracts import SHADERTOY, AuthoredShader, Channel, has_function
from renderer.gpu.glsl.source import Line, Source, split_lines
from renderer.gpu.glsl.uniforms import SAMPLER, find_declarations
from renderer.gpu.glsl.webgl import for_desktop

MAX_BUFFERS = 16
CHANNELS = [f"iChannel{number}" for number in range(4)]

_SETTABLE = "iMouse", *CHANNELS
_BACKBUFFERS = "backbuffer", "bb", "u_backbuffer"
_SHADER_SUFFIXES = ".glsl", ".frag", ".fs", ".fsh", ".shader", ".txt"
_REFUSED_SUFFIXES = {
    **dict.fromkeys((".mp3", ".wav", ".ogg", ".flac", ".m4a"), "sound"),
    **dict.fromkeys((".mp4", ".webm", ".ogv", ".mov"), "video"),
}
_CHANNEL_LINE = re.compile(r"""\s*#\s*(iChannel\d)(?:::(\w+))?\s+["']?([^"']*?)["']?\s*;?\s*""")


def is_shadertoy(code: str) -> bool:
    """A liquid may well keep a mainImage() of its own to call, so one that takes a `Liquid` anywhere is not."""
    has_entry = re.search(r"\bmainImage\b", code) or has_function(code, "main")
    takes_our_liquid = re.search(r"\(\s*(in\s+)?Liquid\b", code) and not re.search(r"\bstruct\s+Liquid\b", code)
    return bool(has_entry) and not takes_our_liquid


def refusal(what: str) -> str:
    """The message for a kind of channel that there is nothing to feed with."""
    return f"a {what} channel is not supported; only pictures and buffers are"


def finish_pass(source: Source, lines: list[Line], channels: dict[str, Channel]) -> AuthoredShader:
    """`lines` are the author's, which end the source so far."""
    head = source.body[: len(source.body) - len(lines)]
    code = "\n".join(line.code for line in lines)
    is_sandbox = has_function(code, "main") and ("gl_FragColor" in code or "mainImage" not in code)
    if cube := next((line for line in lines if re.search(r"\buniform\s+samplerCube\b", line.code)), None):
        raise cube.error(refusal("cube map"))
    if is_sandbox:
        source.defines.append("rn_sandbox")
    lines = for_desktop(lines, is_sandbox=is_sandbox)

    # Any of its inputs that the file still declares are among several in one statement.
    inputs = find_declarations(head)
    repeated = {each.line for name, each in find_declarations(lines).items() if name in inputs}
    lines = [line for line in lines if line not in repeated]
    further = [f"uniform {SAMPLER} {name};" for name in channels if name.startswith("iChannel") and name not in inputs]
    lines = [*split_lines(head[0].path, "\n".join(further)), *lines]
    source.body = head + lines
    shader = SHADERTOY.finish(source, [*(inputs[name].line for name in _SETTABLE), *lines])
    return replace(shader, channels=channels)


def read_toy_files(path: Path, files: list[Path]) -> AuthoredShader:
    """A file, and as its buffers those that it names. Each runs after those that it reads, where that can be."""
    buffers: dict[str, AuthoredShader] = {}
    begun: set[str] = set()

    def read(file: Path) -> AuthoredShader:
        name = str(resolved(file))
        begun.add(name)
        if len(begun) > MAX_BUFFERS + 1:
            raise ShaderError(f"{path}: it has more buffers than the limit of {MAX_BUFFERS}")
        source = Source(files=files)
        lines = SHADERTOY.begin(source, file)
        channels = _read_channels(source.toy_directives, name, files)
        declared = find_declarations(lines)
        for sampler in _BACKBUFFERS:
            if sampler in declared and has_function("\n".join(line.code for line in lines), "main"):
                channels[sampler] = Channel(buffer=name, smooth=False)
        for channel in channels.values():
            if channel.buffer and channel.buffer not in begun:
                buffers[channel.buffer] = read(Path(channel.buffer))
        return finish_pass(source, lines, channels)

    image = read(path)
    own_name = str(resolved(path))
    feeds_back = any(
        channel.buffer == own_name for each in (image, *buffers.values()) for channel in each.channels.values()
    )
    return replace(image, buffers=buffers, feedback_name=own_name if feeds_back else "")


def _read_channels(directives: list[Line], own_name: str, files: list[Path]) -> dict[str, Channel]:
    channels: dict[str, Channel] = {}
    settings = []
    for line in directives:
        found = _CHANNEL_LINE.fullmatch(line.code)
        if found is None:
            is_keyboard = "iKeyboard" in line.code
            raise line.error(refusal("keyboard") if is_keyboard else 'expected #iChannel0 "file://name.png", or "self"')
        sampler, setting, value = found.groups()
        if setting:
            settings.append((line, sampler, setting.lower(), value.lower()))
        else:
            channels[sampler] = _channel(line, value, own_name, files)
    for line, sampler, setting, value in settings:
        if sampler in channels:
            channels[sampler] = _with_setting(channels[sampler], line, setting, value)
    return channels


def _channel(line: Line, written: str, own_name: str, files: list[Path]) -> Channel:
    if written in ("self", "file://self"):
        return Channel(buffer=own_name)
    if written.startswith(("http://", "https://")):  # nothing is fetched
        return Channel(
            picture=line.path.parent / written.partition("?")[0].rpartition("/")[2], optional=True, repeat=True
        )
    path = line.path.parent / re.sub(r"^(?:file|glsl|buf|tex)://", "", written).replace("\\", "/")
    suffix = path.suffix.lower()
    if suffix in _REFUSED_SUFFIXES or "{}" in written:
        raise line.error(refusal(_REFUSED_SUFFIXES.get(suffix, "cube map")))
    if not is_file(path):
        files.append(resolved(path))
        raise line.error(f"cannot find {path}")
    channel = Channel(repeat=True)
    return (
        channel._replace(buffer=str(resolved(path))) if suffix in _SHADER_SUFFIXES else channel._replace(picture=path)
    )


def _with_setting(channel: Channel, line: Line, setting: str, value: str) -> Channel:
    if setting == "type" and value == "cubemap":
        raise line.error(refusal("cube map"))
    if setting == "wrapmode" and value in ("repeat", "clamp"):
        return channel._replace(repeat=value == "repeat")
    if setting in ("minfilter", "magfilter") and re.fullmatch(r"(nearest|linear)(mipmap(nearest|linear))?", value):
        return channel._replace(smooth=value.startswith("linear"), mipmaps=channel.mipmaps or "mipmap" in value)
    if setting == "type" and value == "texture2d":
        return channel
    raise line.error('expected ::MinFilter or ::MagFilter "Nearest" or "Linear", or ::WrapMode "Repeat" or "Clamp"')
