"""The lab's state: one liquid or effect in a scene, with its clock and its views."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.api.tooling import ShaderEditor, copy_picture, inspector_of, load_liquid_even_if_broken, reload_now
from renderer.app.lab.defaults import write_defaults
from renderer.app.lab.scene import LabScene
from renderer.app.session import STEP, SelfDrawingGame
from renderer.app.steering import steer
from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError, RendererError
from renderer.base.input import Input
from renderer.gpu.glsl.contracts import EFFECTS, LIQUIDS
from renderer.resources.shaders import Liquid

VIEWS = "picture", "mask", "below", "before", "split"
KEYS_HELP = "Space pauses, comma and period step, [ and ] scrub, 1 to 5 pick the view. Click to splash."
_VIEW_SHADERS = SHADERS / "lab"
_EFFECT_DEPTH = 1e6
_TIMING_INTERVAL = 0.5  # seconds
_TURN_SPEED = 45  # degrees a second


def built_in_shaders() -> dict[str, Path]:
    """The file of each built-in liquid and effect, by name."""
    return LIQUIDS.built_in() | EFFECTS.built_in()


class LabState(SelfDrawingGame):
    """The lab as a game. The keys and the side panel both act on it, and it runs without a window too.

    `shader` is a built-in name or a file. `backdrop` is a level or picture to show in place of the lab's own.
    With `as_effect`, the shader covers the whole view, and the pool holds plain water.
    """

    def __init__(
        self,
        renderer: Renderer,
        shader: str,
        *,
        backdrop: Path | None = None,
        view: str = "picture",
        as_effect: bool = False,
    ) -> None:
        self.renderer = renderer
        path = built_in_shaders().get(shader) or LIQUIDS.locate(shader)
        self.liquid = load_liquid_even_if_broken(renderer, path, placeholder=_VIEW_SHADERS / "mask.glsl")
        self.editor = ShaderEditor(self.liquid)
        self.as_effect = as_effect or shader in EFFECTS.built_in()
        self._water = renderer.load_liquid("water") if self.as_effect else None
        self.scene = LabScene(renderer, self._water or self.liquid, backdrop)
        self.view = view
        self.time = 0.0
        self.paused = False
        self.split = 0.5  # where the split view divides, as a fraction of the width
        self.pass_seconds = 0.0  # how long the liquid and effect passes took when last timed
        self.message = ""  # for the panel to show
        self._view_shaders: dict[str, Liquid] = {}
        self._last_timed = 0.0
        self._pending_action: Callable[[], object] | None = None
        self._drag_start = (0.0, 0.0)

    def once_loaded(self, action: Callable[[], object]) -> None:
        """Call `action` now or, if the shader is broken from the start, when it has been mended."""
        if self.renderer.reload_errors:
            self._pending_action = action
        else:
            action()

    def write_back(self) -> None:
        """Write the tuned values into the shader's source as its defaults, and say what happened."""
        tuned = self.editor.tuned_values()
        try:
            files = write_defaults(tuned)
        except AssetError as error:
            self.message = str(error)
        else:
            names = ", ".join(path.name for path in files)
            self.message = f"Wrote {len(tuned)} to {names}" if tuned else "Nothing is tuned"
            reload_now(self.renderer)
            # The source holds the values now, so editing them there must show. A broken file keeps the tuned ones.
            if not self.renderer.reload_errors:
                for declaration in tuned:
                    self.editor.reset(declaration)
        print(self.message, file=sys.stderr, flush=True)

    def seek(self, time: float) -> None:
        """Jump to a time in seconds, forwards or backwards."""
        self.time = max(time, 0.0)
        self.scene.seek(self.time)

    def step(self) -> None:
        """Move on by one update, even while paused."""
        self.time += STEP
        self.scene.advance(self.time, STEP)

    def update(self, dt: float, input: Input) -> None:
        """Act on the keys and the mouse, and move the scene on unless it is paused."""
        self._run_pending_action()
        for number, view in enumerate(VIEWS, 1):
            if input.pressed(str(number)):
                self.view = view
                break
        self._update_clock(input)
        camera = self.scene.camera
        steer(camera, self.renderer.size, dt, input, drag=("mouse_right", "mouse_middle"))
        camera.angle += (input.held("e") - input.held("q")) * _TURN_SPEED * dt
        self._splash(input)
        if self.editor.is_shadertoy:
            self._set_shadertoy_mouse(input)

    def draw(self) -> None:
        """Draw the chosen view into the renderer."""
        if self.view == "split":
            self._draw_split()
        elif self.view == "before":
            self._draw_with(None)
        elif self.view in ("mask", "below"):
            self._draw_with(self._view_shader(self.view))
        else:
            self._draw_with(self.liquid)
            if perf_counter() > self._last_timed + _TIMING_INTERVAL:
                self.pass_seconds = inspector_of(self.renderer).seconds_in({"mask", "effect"})
                self._last_timed = perf_counter()

    def render(self, frame: Frame) -> None:
        """Make the calls of the plain picture, whichever view is chosen."""
        self._render_with(frame, self.liquid)

    def _run_pending_action(self) -> None:
        action = self._pending_action
        if action is None or self.renderer.reload_errors:
            return
        self._pending_action = None
        try:
            action()
        except RendererError as error:
            self.message = str(error)

    def _update_clock(self, input: Input) -> None:
        if input.pressed("space"):
            self.paused = not self.paused
        if input.pressed("comma", "period"):
            self.paused = True
        seconds_back = input.pressed("comma") * STEP + input.pressed("left_bracket") - input.pressed("right_bracket")
        if seconds_back:
            self.seek(self.time - seconds_back)
        elif not self.paused or input.pressed("period"):
            self.step()

    def _splash(self, input: Input) -> None:
        """The left button drips from above the pool, and splashes or stirs inside it."""
        pool = self.scene.pool
        camera = self.scene.camera
        held = input.held("mouse_left")
        x, y = camera.to_world(input.mouse, self.renderer.size).tolist()
        if held and y < pool.surface(x) - 12:
            pool.drip((x, y), np.multiply(input.mouse_motion, 8 / camera.zoom))
        elif input.pressed("mouse_left"):
            pool.splash(x, speed=300, width=16)
        elif held:
            pool.push(x, speed=12)
            pool.churn((x, y), amount=0.4)

    def _set_shadertoy_mouse(self, input: Input) -> None:
        """As on the site, iMouse is where the mouse is and then where the drag began, from the bottom left.

        The third number is positive while the button is held, and the fourth only as it goes down.
        """
        held = input.held("mouse_left")
        if not held and not input.released("mouse_left"):
            return
        x = input.mouse[0]
        y = self.renderer.size[1] - input.mouse[1]
        pressed = input.pressed("mouse_left")
        if pressed:
            self._drag_start = (x, y)
        start_x, start_y = self._drag_start
        self.liquid["iMouse"] = (x, y, start_x if held else -start_x, start_y if pressed else -start_y)

    def _render_with(self, frame: Frame, shader: Liquid | None) -> None:
        """Make the scene's calls with `shader` in place of the one being edited. None leaves it out."""
        self.scene.render(frame, self._water or shader)
        if self.as_effect and shader is not None:
            frame.effect(shader, depth=_EFFECT_DEPTH)

    def _draw_with(self, shader: Liquid | None) -> None:
        with self.renderer.frame(camera=self.scene.camera, time=self.time, clear=self.scene.clear) as frame:
            self._render_with(frame, shader)

    def _draw_split(self) -> None:
        """Draw the previous version, keep that picture, and lay its left part over the current version."""
        renderer = self.renderer
        width, height = renderer.size
        self._draw_with(self.editor.previous_version())
        snapshot = self._view_shader("snapshot")
        if snapshot["picture"] is None:
            snapshot["picture"] = renderer.load_texture(np.zeros((height, width, 4), np.uint8))
        copy_picture(renderer, snapshot["picture"])

        divide = round(self.split * width)
        left_label = "previous" if self.editor.has_previous_version else "defaults"
        with renderer.frame(camera=self.scene.camera, time=self.time, clear=self.scene.clear) as frame:
            self._render_with(frame, self.liquid)
            frame.screen.mask(snapshot, (0, 0), size=(divide, height), depth=_EFFECT_DEPTH + 1)
            frame.screen.rect((divide, 0), (1, height))
            frame.screen.text(left_label, (divide - 8, 4), anchor=(1, 0))
            frame.screen.text("current", (divide + 8, 4))

    def _view_shader(self, name: str) -> Liquid:
        """One of the lab's own shaders, loaded when it is first needed."""
        if name not in self._view_shaders:
            self._view_shaders[name] = self.renderer.load_liquid(_VIEW_SHADERS / f"{name}.glsl")
        return self._view_shaders[name]
