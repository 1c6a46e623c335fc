"""What the project's own tools need from a renderer and its shaders, beyond the public API.

The lab, the window's overlay and the picture tests come here in place of reading private fields. Nothing in this
module is public, so it may change with the classes beside it.
"""

from pathlib import Path
from typing import Any

import numpy as np

from renderer.api.renderer import Renderer
from renderer.base.errors import ShaderError
from renderer.engine.inspector import Inspector
from renderer.gpu.glsl.uniforms import SAMPLER, Declaration
from renderer.gpu.shader_file import ShaderInstance
from renderer.resources.shaders import Liquid
from renderer.resources.texture import Texture


def inspector_of(renderer: Renderer) -> Inspector:
    """The inspector of the renderer's last frame, which can time that frame or draw it again in other ways."""
    return renderer._inspector()


def is_blank(renderer: Renderer) -> bool:
    """Whether no frame has been finished since the renderer was made or resized."""
    return renderer._surface.is_blank


def copy_picture(renderer: Renderer, texture: Texture) -> None:
    """Copy the renderer's picture into a texture of the same size, without leaving the GPU."""
    renderer._device.finish_before_reading()
    renderer.ctx.copy_framebuffer(texture._sampler.texture, renderer._surface.target.framebuffer)


def reload_now(renderer: Renderer) -> None:
    """Reload every watched file that has changed, without waiting for the system to report the change."""
    renderer._reloader.catch_up(at_once=True)


def load_liquid_even_if_broken(renderer: Renderer, path: Path, *, placeholder: Path) -> Liquid:
    """Load a liquid so that its author can mend it while the program runs.

    If the file does not compile, the liquid draws with the `placeholder` shader until a good version is saved, and
    the error is in `reload_errors`. The error is raised as usual if the file is missing or reloading is off.
    """
    try:
        return renderer.load_liquid(path)
    except ShaderError:
        if not renderer._reloader.enabled or not path.is_file():
            raise
    # Pointing a good liquid at the broken file makes this an ordinary failed reload.
    liquid = renderer.load_liquid(placeholder)
    liquid.name = path.stem
    file = liquid._instance.file
    file.path = path.absolute()
    renderer._reloader.reload(file.files)
    return liquid


class ShaderEditor:
    """A liquid or effect as an editor sees it: how its uniforms are declared, which are changed, and its last version.

    Every answer is about the latest version of the file that compiled, so one editor lasts across reloads.
    """

    def __init__(self, shader: Liquid) -> None:
        self._shader = shader
        self._previous: Liquid | None = None

    @property
    def is_shadertoy(self) -> bool:
        """Whether the file is written for Shadertoy, with a mainImage()."""
        return self._shader._instance.is_shadertoy

    @property
    def has_previous_version(self) -> bool:
        """Whether the file has been reloaded since it was first loaded."""
        return self._shader._instance.file.previous is not None

    def declaration(self, name: str) -> Declaration:
        """How a uniform is declared. An unknown name raises an ArgumentError that suggests the closest."""
        return self._shader._declaration(name)

    def tunable_uniforms(self) -> list[Declaration]:
        """The uniforms that hold numbers and that the author declared, in the file or in its includes."""
        declarations = self._shader._instance.compiled.declarations.values()
        return [each for each in declarations if each.type != SAMPLER and not each.line.is_from_pipeline]

    def tuned_values(self) -> dict[Declaration, Any]:
        """The tunable uniforms that differ from their defaults, each with its value as `shader[name]` gives it."""
        instance = self._shader._instance
        defaults = instance.compiled.defaults
        return {
            each: self._shader[each.name]
            for each in self.tunable_uniforms()
            if not np.array_equal(instance.value(each.name), defaults[each.name])
        }

    def reset(self, declaration: Declaration) -> None:
        """Forget the value that was set, so that the uniform follows the default in the source again."""
        self._shader._instance.values.pop(declaration.key, None)

    def previous_version(self) -> Liquid:
        """A shader to compare this one with: the code before the last reload, with today's values.

        If there has been no reload, it is today's code with its default values. Ask again for each frame.
        """
        if self._previous is None:
            self._previous = self._shader.copy()  # only once, since each copy uses up a number in the sort key
        instance = self._shader._instance
        values = instance.values if self.has_previous_version else {}
        self._previous._instance = ShaderInstance(instance.file, values, instance.samplers, instance.file.previous)
        return self._previous
