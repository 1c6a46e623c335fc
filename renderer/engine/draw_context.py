"""What every pass draws with.

A draw begins with one of three methods, which is given all that the draw depends on: its shaders, its `RenderState`,
its textures, and where it goes. So no pass sets GL's state itself, or has anything to put back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.base.color import Floats
from renderer.drawlist.rows import ERASE, MULTIPLY, SMOOTH
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.gpu.linear_path import LINEAR_DEFINES, LINEAR_FRAGMENT, WHOLE_COPY, LinearPath
from renderer.gpu.program import SEPARATE_TRIANGLES, Program, Programs, Shaders, Textures, Variant
from renderer.gpu.render_state import OVER, REPLACE, Blend, RenderState
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.stream import Stream
from renderer.gpu.target import Scratch, Target
from renderer.resources.image import store_image

WHOLE_TARGET = "engine/whole_target.vert"
REGIONS = "engine/region.vert"  # draws the rows that `DrawContext.add_regions` adds
COPY = Shaders(WHOLE_TARGET, "engine/copy.frag")
FILL = Shaders(WHOLE_TARGET, "engine/fill.frag")

# Any step may use this one, and none may count on what an earlier step left in it.
TEMPORARY = Scratch()

_NO_TEXTURES: Textures = {}
_BLEND_STATES = {MULTIPLY: RenderState(Blend.MULTIPLY), ERASE: RenderState(Blend.ERASE)}

Shared = TypeVar("Shared")


class Probe(Enum):
    """Other ways of running the same steps. Only those that paint are run."""

    INK = auto()  # what each call paints
    COUNT = auto()  # one level for every fragment that is shaded
    NORMALS = auto()  # which way surfaces face
    INPUTS = auto()  # what a user's shader is given, on three float textures


class PaintShaders(NamedTuple):
    """The shaders of the draw that puts a call's own pixels down."""

    vertex: str
    fragment: str
    normals: str | None = None  # the fragment shader that gives its normals, if it has a surface
    may_be_rectangles: bool = False  # they draw quads, and have no flat varying; see engine/constant.glsl


class LightingInputs(NamedTuple):
    """What a lighting call above will read, if it needs them. features/lights/backdrop.py explains the first."""

    backdrop: Target | None
    normals: Target | None
    results: Target  # three textures, to draw the changes to the picture and to those two on first


class DrawContext:
    """One renderer's. `picture` is what the frame is for, and `output` is where steps draw, which a probe changes.

    A step looks both up each time that it runs.
    """

    picture: Target
    output: Target

    def __init__(self, device: Device) -> None:
        self.device = device
        self.programs = device.shared(Programs)
        self.atlas = Atlas(device)
        self.stream = Stream(device)
        self.linear_path = LinearPath(self.atlas)
        self.probe: Probe | None = None
        self.lighting_inputs: LightingInputs | None = None
        # The first image of the atlas, which is where shaders look for it.
        self.white = store_image(self.atlas, np.full((1, 1, 4), 255, np.uint8), "shape")
        self._shared: dict[object, Any] = {}

    def shared(self, make: "Callable[[DrawContext], Shared]") -> Shared:
        """The renderer's one result of a class or a function, made at its first use: a pass, or a built-in image."""
        if make not in self._shared:
            self._shared[make] = make(self)
        found: Shared = self._shared[make]
        return found

    def scratch(self, wanted: Scratch, shrink: int = 1) -> Target:
        """Ask for it while preparing, not in a step."""
        return self.picture.scratch(wanted, shrink)

    def add_regions(self, boxes: Array) -> int:
        """Add a row for each box of pixels (left, top, right, bottom) to the stream, and return the first."""
        first, rows = self.stream.claim(len(boxes))
        rows.view(np.float32).reshape(len(boxes), -1)[:, :4] = boxes
        return first

    def begin(
        self, shaders: Shaders, state: RenderState, *, to: Target | None = None, textures: Textures = _NO_TEXTURES
    ) -> Program:
        """Begin a draw with the pipeline's own shaders, by default to `output`. Set uniforms on the result."""
        return self._begin(self.programs.get(shaders), state, to, textures)

    def begin_user_shader(
        self,
        shader: ShaderInstance,
        variant: Variant,
        state: RenderState,
        *,
        to: Target | None = None,
        textures: Textures = _NO_TEXTURES,
    ) -> Program:
        """Likewise with a user's shader, its values and its own textures."""
        return self._begin(shader.program(variant), state, to, {**shader.textures(), **textures})

    def begin_painting(
        self,
        shaders: PaintShaders,
        state: RenderState,
        *defines: str,
        material: ShaderInstance | None = None,
        to: Target | None = None,
        textures: Textures = _NO_TEXTURES,
    ) -> Program:
        """Begin the draw that puts a call's own pixels down. This is the one that a probe changes.

        A `material` takes the place of the fragment shader.
        """
        fragment = shaders.fragment
        if self.probe is Probe.NORMALS:
            assert shaders.normals, "a call that has a surface needs a shader for its normals"
            fragment = shaders.normals
            defines += ("rn_normals",)
            state = state._replace(blend=Blend.OVER)
        elif self.probe:
            state = state._replace(blend=Blend.SUM_AND_GREATEST)
        if self.probe is Probe.COUNT:
            fragment = "engine/count.frag"
        elif material:
            variant = material.compiled.variant_for(shaders.vertex, defines)
            program = self.begin_user_shader(material, variant, state, to=to, textures=textures)
            program.set("rn_reach", material.reach)
            return program
        if shaders.may_be_rectangles and self.linear_path.is_on:
            defines += (SEPARATE_TRIANGLES,)
        return self.begin(Shaders(shaders.vertex, fragment, defines), state, to=to, textures=textures)

    def begin_copying(
        self, shaders: PaintShaders, page: moderngl.Texture, *defines: str, textures: Textures = _NO_TEXTURES
    ) -> Program:
        """In place of `begin_painting`, for plain quads that `linear_path` has given a page for. Not for a probe."""
        textures = {**self.atlas.samplers(), **textures, "rn_source": page}
        program = self.begin(
            Shaders(shaders.vertex, LINEAR_FRAGMENT, LINEAR_DEFINES + defines), OVER, textures=textures
        )
        program.set("rn_page_size", page.size)
        return program

    def begin_copying_regions(self, source: moderngl.Texture, state: RenderState, to: Target | None = None) -> Program:
        """Begin a draw of `add_regions` rows, which copies them from a texture of the picture's size."""
        if self.linear_path.is_on and source.dtype == "f1":
            shaders = Shaders(REGIONS, LINEAR_FRAGMENT, LINEAR_DEFINES)
            return self.begin(shaders, state, to=to, textures={"rn_source": source})
        return self.begin(Shaders(REGIONS, COPY.fragment), state, to=to, textures={"source": source})

    def clear(self, target: Target, color: Floats = (0, 0, 0, 0), *, depth: float = 1) -> None:
        self.device.clear(target.framebuffer, color, depth=depth)

    def clear_depth(self, target: Target) -> None:
        self.device.clear_depth(target.framebuffer)

    def copy(self, source: Target, destination: Target) -> moderngl.Texture:
        """A shader cannot read the texture that it draws to, so this gives it a copy."""
        if source.store_anew and destination.store_anew and source.size == destination.size and _is_8_bit(source):
            # llvmpipe's own copy would make this thread wait.
            self.begin(WHOLE_COPY, REPLACE, to=destination, textures={"rn_source": source.texture}).draw_quad()
            self.device.draws -= 1  # it stands for a copy, and `Stats` must not depend on the driver
        else:
            self.device.copy(source.framebuffer, destination.framebuffer)
        return destination.texture

    @contextmanager
    def probing(self, probe: Probe | None, output: Target) -> Iterator[None]:
        """Steps that are run inside the block draw in that way, and to that target."""
        outer = self.probe, self.output
        self.probe = probe
        self.output = output
        try:
            yield
        finally:
            self.probe, self.output = outer

    @contextmanager
    def redirected(self, picture: Target) -> Iterator[None]:
        """Steps that are run inside the block read and change another picture, of the same size."""
        outer = self.picture, self.output
        self.picture = self.output = picture
        try:
            yield
        finally:
            self.picture, self.output = outer

    @contextmanager
    def updating(self, inputs: LightingInputs) -> Iterator[None]:
        """The step that is run inside the block finds these as `lighting_inputs`, and must update them."""
        self.lighting_inputs = inputs
        try:
            yield
        finally:
            self.lighting_inputs = None

    def _begin(self, program: Program, state: RenderState, to: Target | None, textures: Textures) -> Program:
        self.device.apply(state, (to or self.output).framebuffer)
        program.use_textures(textures)
        return program


def _is_8_bit(target: Target) -> bool:
    return bool(target.textures) and target.texture.dtype == "f1"


def blending_of(flags: int) -> RenderState:
    """The state for the `blend=` that these flags stand for."""
    return _BLEND_STATES.get(flags & ERASE, OVER)


def sampling_of(flags: int) -> tuple[str, ...]:
    """The defines for sample.glsl."""
    return ("rn_filtered",) if flags & SMOOTH else ()
