"""The lab's state: one liquid or effect in a scene, with its clock and its views."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.lab.defaults import write_defaults
from renderer.app.lab.scene import Scene
from renderer.app.session import STEP, Tool
from renderer.app.steering import steer
from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError, RendererError, ShaderError
from renderer.base.input import Input
from renderer.gpu.glsl.contracts import EFFECTS, LIQUIDS, SHADERTOY
from renderer.gpu.glsl.uniforms import SAMPLER, Declaration
from renderer.gpu.user_program import ShaderInstance
from renderer.resources.shaders import Liquid

VIEWS = "picture", "mask", "below", "before", "split"
KEYS = "Space pauses, comma and period step, [ and ] scrub, 1 to 5 pick the view. Click to splash."
_EFFECT_DEPTH = 1e6
_TIMING_INTERVAL = 0.5  # seconds


def built_in() -> dict[str, Path]:
    return LIQUIDS.built_in() | EFFECTS.built_in()


class Bench(Tool):
    def __init__(
        self, renderer: Renderer, shader: str, backdrop: Path | None, view: str, as_effect: bool = False
    ) -> None:
        self.renderer = renderer
        self.liquid = _load_even_if_broken(renderer, shader)
        self.as_effect = as_effect or shader in EFFECTS.built_in()
        self._water = renderer.load_liquid("water") if self.as_effect else None
        self.scene = Scene(renderer, self._water or self.liquid, backdrop)
        self.view = view
        self.time = 0.0
        self.paused = False
        self.split = 0.5  # of the width
        self.pass_seconds = 0.0
        self.message = ""
        self._viewers: dict[str, Liquid] = {}
        self._previous: Liquid | None = None
        self._timed = 0.0
        self._waiting: Callable[[], object] | None = None
        self._mouse_start = (0.0, 0.0)

    @property
    def declarations(self) -> list[Declaration]:
        """Those of the author's own uniforms that hold numbers."""
        declared = self.liquid._instance.compiled.declarations.values()
        return [each for each in declared if each.type != SAMPLER and not each.line.is_from_pipeline]

    @property
    def tuned(self) -> dict[Declaration, Any]:
        look = self.liquid._instance
        changed = (
            d for d in self.declarations if not np.array_equal(look.value(d.name), look.compiled.defaults[d.name])
        )
        return {each: self.liquid[each.name] for each in changed}

    def once_loaded(self, action: Callable[[], object]) -> None:
        """Now, or if the shader is broken from the start, when it has been mended."""
        if self.renderer.reload_errors:
            self._waiting = action
        else:
            action()

    def reset(self, declaration: Declaration) -> None:
        self.liquid._instance.values.pop(declaration.key, None)

    def write_back(self) -> None:
        tuned = self.tuned
        try:
            files = write_defaults(tuned)
            self.message = (
                f"Wrote {len(tuned)} to {', '.join(path.name for path in files)}" if tuned else "Nothing is tuned"
            )
        except AssetError as error:
            self.message = str(error)
        else:
            self.renderer._reloader.catch_up(at_once=True)
            # The source holds them now, so editing it there must show. A broken file keeps the tuned values.
            for declaration in () if self.renderer.reload_errors else tuned:
                self.reset(declaration)
        print(self.message, file=sys.stderr, flush=True)

    def seek(self, time: float) -> None:
        self.time = max(time, 0.0)
        self.scene.seek(self.time)

    def step(self) -> None:
        self.time += STEP
        self.scene.advance(self.time, STEP)

    def update(self, dt: float, input: Input) -> None:
        if self._waiting and not self.renderer.reload_errors:
            action, self._waiting = self._waiting, None
            try:
                action()
            except RendererError as error:
                self.message = str(error)
        self.paused ^= input.pressed("space")
        self.view = next((view for n, view in enumerate(VIEWS, 1) if input.pressed(str(n))), self.view)
        back = input.pressed("comma") * STEP + input.pressed("left_bracket") - input.pressed("right_bracket")
        if input.pressed("comma", "period"):
            self.paused = True
        if back:
            self.seek(self.time - back)
        elif not self.paused or input.pressed("period"):
            self.step()
        steer(self.scene.camera, self.renderer.size, dt, input, drag=("mouse_right", "mouse_middle"))
        self.scene.camera.angle += (input.held("e") - input.held("q")) * 45 * dt
        self._splash(input)

    def draw(self) -> None:
        renderer = self.renderer
        if self.view == "split":
            look = self.liquid._instance
            self._previous = previous = self._previous or self.liquid.copy()
            previous._instance = ShaderInstance(
                look.file, look.values if look.file.previous else {}, look.samplers, outdated=True
            )
            self._draw(previous)
            snapshot = self._viewer("snapshot")
            if snapshot["picture"] is None:
                snapshot["picture"] = renderer.load_texture(np.zeros((*renderer.size[::-1], 4), np.uint8))
            renderer.ctx.copy_framebuffer(snapshot["picture"]._sampler.texture, renderer._surface.target.framebuffer)
        self._draw(
            None
            if self.view == "before"
            else self._viewer(self.view)
            if self.view in ("mask", "below")
            else self.liquid
        )
        if self.view == "picture" and perf_counter() > self._timed + _TIMING_INTERVAL:
            self.pass_seconds, self._timed = renderer._inspector().seconds_in({"mask", "effect"}), perf_counter()

    def render(self, frame: Frame) -> None:
        self._compose(frame, self.liquid)

    def _compose(self, frame: Frame, shader: Liquid | None) -> None:
        self.scene.render(frame, self._water or shader)
        if self.as_effect and shader is not None:
            frame.effect(shader, depth=_EFFECT_DEPTH)

    def _draw(self, liquid: Liquid | None) -> None:
        with self.renderer.frame(camera=self.scene.camera, time=self.time, clear=self.scene.clear) as frame:
            self._compose(frame, liquid)
            if self.view == "split" and liquid is self.liquid:
                x, height = round(self.split * self.renderer.size[0]), self.renderer.size[1]
                frame.screen.mask(self._viewer("snapshot"), (0, 0), size=(x, height), depth=_EFFECT_DEPTH + 1)
                frame.screen.rect((x, 0), (1, height))
                frame.screen.text(
                    "previous" if self.liquid._instance.file.previous else "defaults", (x - 8, 4), anchor=(1, 0)
                )
                frame.screen.text("current", (x + 8, 4))

    def _viewer(self, name: str) -> Liquid:
        if name not in self._viewers:
            self._viewers[name] = self.renderer.load_liquid(SHADERS / "lab" / f"{name}.glsl")
        return self._viewers[name]

    def _splash(self, input: Input) -> None:
        pool, held = self.scene.pool, input.held("mouse_left")
        x, y = self.scene.camera.to_world(input.mouse, self.renderer.size).tolist()
        if held and y < pool.surface(x) - 12:
            pool.drip((x, y), np.multiply(input.mouse_motion, 8 / self.scene.camera.zoom))
        elif input.pressed("mouse_left"):
            pool.splash(x, 300, width=16)
        elif held:
            pool.push(x, 12)
            pool.churn((x, y), 0.4)
        if self.liquid._instance.compiled.contract is SHADERTOY and (held or input.released("mouse_left")):
            # As on the site: where the mouse is, then where it went down, with signs for held and just pressed.
            place = input.mouse[0], self.renderer.size[1] - input.mouse[1]
            self._mouse_start = start = place if input.pressed("mouse_left") else self._mouse_start
            self.liquid["iMouse"] = (
                *place,
                start[0] * (1 if held else -1),
                start[1] * (1 if input.pressed("mouse_left") else -1),
            )


def _load_even_if_broken(renderer: Renderer, shader: str) -> Liquid:
    """In a window, a shader that is broken from the start is shown as its error, until it is mended."""
    path = built_in().get(shader) or LIQUIDS.locate(shader)
    try:
        return renderer.load_liquid(path)
    except ShaderError:
        if not renderer._reloader.enabled or not path.is_file():
            raise
    liquid = renderer.load_liquid(SHADERS / "lab" / "mask.glsl")
    liquid.name, liquid._instance.file.path = path.stem, path.absolute()
    renderer._reloader.reload(liquid._instance.file.files)
    return liquid
