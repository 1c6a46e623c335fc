"""What the project's own tools need from a renderer and its shaders, beyond the public API.

The lab, the window's overlay and the picture tests come here in place of reading private fields. Nothing in this
module is public, so it may change with the classes beside it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from renderer.api.renderer import Renderer
from renderer.base.errors import ShaderError
from renderer.engine.inspector import Inspector
from renderer.features.tiles.level import Level
from renderer.gpu.context import borrowing
from renderer.gpu.device import Device
from renderer.resources.shaders import Shader
from renderer.resources.texture import Texture

Loaded = TypeVar("Loaded", bound=Shader)


def inspector_of(renderer: Renderer) -> Inspector:
    """The inspector of the renderer's last frame, which can time that frame or draw it again in other ways."""
    return renderer._inspector()


def is_blank(renderer: Renderer) -> bool:
    """Whether no frame has been finished since the renderer was made or resized."""
    return renderer._surface.is_blank


@contextmanager
def drawing_aside(renderer: Renderer) -> Iterator[Device]:
    """The renderer's device, for a block that draws to targets of its own and releases them."""
    device = renderer._device
    with borrowing:
        device.between_frames("check a picture")
        yield device
        with device.drawing_to(renderer._surface.target.framebuffer):  # moderngl must not be left on a released one
            pass


def is_on_linear_path(renderer: Renderer) -> bool:
    """Whether llvmpipe's linear path has been started."""
    return renderer._state.context.linear_path.is_on


def start_linear_path(renderer: Renderer) -> None:
    """Start llvmpipe's linear path now, if the renderer would start it once it had drawn enough."""
    with drawing_aside(renderer):
        renderer._state.context.linear_path.start()


def copy_picture(renderer: Renderer, texture: Texture) -> None:
    """Copy the renderer's picture into a texture of the same size, without leaving the GPU."""
    renderer._device.finish_before_reading()
    renderer.ctx.copy_framebuffer(texture._sampler.texture, renderer._surface.target.framebuffer)


@borrowing
def reload_now(renderer: Renderer) -> None:
    """Reload every watched file that has changed, without waiting for the system to report the change."""
    renderer._device.activate()
    renderer._reloader.catch_up(at_once=True)


def pixel_at(renderer: Renderer, pixel: tuple[int, int]) -> bytes:
    """One pixel of the picture, premultiplied."""
    framebuffer = renderer._surface.target.framebuffer
    with renderer._device.drawing_to(framebuffer):
        renderer._device.finish_before_reading()
        return framebuffer.read((*pixel, 1, 1), components=4)


def version_of(level: Level) -> int:
    """It rises each time that the level is reloaded."""
    return level._version


def loaded_shaders(renderer: Renderer) -> list[Shader]:
    """Those that are still in use, in the order that they were loaded or copied."""
    shaders = [each for each in renderer._device.shaders_and_models if isinstance(each, Shader) and each._usable_on]
    return sorted(shaders, key=lambda shader: shader._number)


def load_even_if_broken(renderer: Renderer, load: Callable[[Path], Loaded], path: Path, *, placeholder: Path) -> Loaded:
    """Load a shader so that its author can mend it while the program runs.

    If the file does not compile, the shader is the `placeholder` until a good version is saved, and the error is in
    `reload_errors`. The error is raised as usual if the file is missing or reloading is off.
    """
    try:
        return load(path)
    except ShaderError:
        if not renderer._reloader.enabled or not path.is_file():
            raise
    # Pointing a good shader at the broken file makes this an ordinary failed reload.
    shader = load(placeholder)
    shader.name = path.stem
    file = shader._instance.file
    file.path = path.absolute()
    renderer._reloader.reload(file.files)
    return shader
