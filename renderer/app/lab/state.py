"""The lab's state: one liquid or effect in a scene, with its clock and its views."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.api.shader_editor import Memory, ShaderEditor
from renderer.api.tooling import copy_picture, inspector_of, load_even_if_broken
from renderer.app.lab.flow_scene import FlowScene
from renderer.app.lab.history import History
from renderer.app.lab.own_scene import OwnScene, SceneChoice
from renderer.app.lab.probe import describe_cell, describe_pixel
from renderer.app.lab.remembered import LabStates, load_for_sampler
from renderer.app.lab.scene import VIEW_SIZE, Backdrop, LabScene, Touch
from renderer.app.lab.write_back import write_back
from renderer.app.session import STEP, SelfDrawingGame
from renderer.app.steering import steer
from renderer.base.bundled import ASSETS, SHADERS
from renderer.base.errors import RendererError
from renderer.base.input import Input
from renderer.base.rect import Rect
from renderer.gpu.glsl.authored import is_state_file
from renderer.gpu.glsl.contracts import EFFECTS, LIQUIDS, STATES
from renderer.play.flow.built_in import NATURES, Nature
from renderer.resources.shaders import Liquid, Shader
from renderer.resources.states import State

VIEWS = "picture", "mask", "below", "before", "split", "cells"
KEYS_HELP = (
    "Space pauses, comma and period step, [ and ] scrub, R resets, 1 to 6 pick the view, K pins this version for the "
    "split view, and P prints the pixel under the mouse. Click to splash."
)
_ISLAND = SceneChoice(backdrop=ASSETS / "liquids/island.png", mask=ASSETS / "liquids/island_water.png", above=True)
_MOST_STATE_AREA = 1 << 20  # of a scene that states cover whole; in a larger one they cover the first view
_VIEW_SHADERS = SHADERS / "lab"
_EFFECT_DEPTH = 1e6
_TIMING_INTERVAL = 0.5  # seconds
_TURN_SPEED = 45  # degrees a second


def built_in_shaders() -> dict[str, Path]:
    """The file of each built-in liquid, effect and state, by name."""
    return LIQUIDS.built_in() | EFFECTS.built_in() | STATES.built_in()


class LabState(SelfDrawingGame):
    """The lab as a game. The keys and the side panel both act on it, and it runs without a window too.

    `shader` is a built-in name or a file. With `as_effect` it covers the whole view, and the pool holds plain water. A
    state is shown by its cells, or by a built-in liquid that has a sampler for it; `cell` is the side of those.
    """

    def __init__(
        self,
        renderer: Renderer,
        shader: str,
        *,
        scene: SceneChoice = SceneChoice(),  # noqa: B008
        view: str = "picture",
        as_effect: bool = False,
        cell: float = 1,
    ) -> None:
        self.renderer = renderer
        self.view = view
        self.as_effect = as_effect or shader in EFFECTS.built_in()
        if scene == SceneChoice(above=True) or (scene == SceneChoice() and shader in ("sea", "ripples")):
            scene = _ISLAND
        self.editor = ShaderEditor(self._load(shader, cell, from_above=scene.above))
        self._water = renderer.load_liquid("water") if self.as_effect else None
        self.scene: Backdrop
        if scene.flow:
            viscosity = NATURES.get(shader, Nature()).viscosity if scene.viscosity is None else scene.viscosity
            self.scene = FlowScene(renderer, self._water or self.liquid, viscosity)
        elif scene == SceneChoice(backdrop=scene.backdrop):
            self.scene = LabScene(renderer, self._water or self.liquid, scene.backdrop)
        else:
            self.scene = OwnScene(renderer, self._water or self.liquid, scene)
        self.states = LabStates(self.editor, self._area_for_states())
        if isinstance(self.scene, OwnScene) and scene.above:
            self._add_ripples(self.scene)

        self.paused = False
        self.split = 0.5  # where the split view divides, as a fraction of the width
        self.pass_seconds = 0.0  # how long the liquid and effect passes took when last timed
        self.message = ""  # for the panel to show
        self.is_probing = False
        self.probed: dict[str, str] = {}  # the pixel under the mouse, while it `is_probing`
        self._history = History(advance=self._advance, save=self._save, start_at=self._start_at)
        self._has_drawn = False
        self._mouse = (0.0, 0.0)
        self._prints_probe = False
        self._view_shaders: dict[str, Liquid] = {}
        self._last_timed = 0.0
        self._pending_action: Callable[[], object] | None = None
        self._drag_start = (0.0, 0.0)

    @property
    def time(self) -> float:
        """In seconds."""
        return self._history.step * STEP

    def once_loaded(self, action: Callable[[], object]) -> None:
        """Call `action` now or, if the shader is broken from the start, when it has been mended."""
        if self.renderer.reload_errors:
            self._pending_action = action
        else:
            action()

    def write_back(self) -> None:
        """Write the tuned values into the sources of the shader and its states, and say what happened."""
        shaders = dict.fromkeys([self.editor.shader, *self.states.all()])
        self.message = write_back(self.renderer, list(map(ShaderEditor, shaders)))

    def set_sampler(self, editor: ShaderEditor, name: str, text: str) -> None:
        """Give it what the user typed, or say why not."""
        try:
            editor.shader[name] = load_for_sampler(self.renderer, text, self.states.area)
            self.message = ""
        except RendererError as error:
            self.message = str(error)

    def seek(self, time: float) -> None:
        """Jump to a time in seconds, forwards or backwards."""
        if not self._history.seek(max(round(time / STEP), 0)) and self.editor.remembers:
            self.message = "That was too far to play to, so what it remembers was reset"

    def reset(self) -> None:
        """Go back to time 0, and forget all that has happened."""
        self._history.restart(0)

    def update(self, dt: float, input: Input) -> None:
        """Act on the keys and the mouse, and move the scene on unless it is paused."""
        self._run_pending_action()
        self.view = next((view for number, view in enumerate(VIEWS, 1) if input.pressed(str(number))), self.view)
        if input.pressed("k"):
            self.editor.pin(not self.editor.is_pinned)
        self._prints_probe |= input.pressed("p")
        self._mouse = input.mouse
        self._update_clock(input)
        camera = self.scene.camera
        steer(camera, self.renderer.size, dt, input, drag=("mouse_right", "mouse_middle"))
        camera.angle += (input.held("e") - input.held("q")) * _TURN_SPEED * dt
        if input.held("mouse_left"):
            self._touch(input)
        if self.editor.is_shadertoy:
            self._set_shadertoy_mouse(input)

    def draw(self) -> None:
        """Draw the chosen view into the renderer."""
        self._has_drawn = True
        self._follow_files()
        state = self.states.chosen
        if self.view == "split" and self.editor.shader is self.liquid:
            self._draw_split()
        elif self.view == "before":
            self._draw_with(None)
        elif self.view in ("mask", "below"):
            self._draw_with(self._view_shader(self.view))
        elif self.view in ("cells", "split") and state:  # a state has one set of cells, so nothing to compare
            self._draw_cells(state)
        else:
            self._draw_with(self.liquid)
            if perf_counter() > self._last_timed + _TIMING_INTERVAL:
                self.pass_seconds = inspector_of(self.renderer).seconds_in({"mask", "effect"})
                self._last_timed = perf_counter()
        self.states.nans.check(self.states.all())
        if self.is_probing or self._prints_probe:
            self._probe(state)

    def render(self, frame: Frame) -> None:
        """Make the calls of the plain picture, whichever view is chosen."""
        self._render_with(frame, self.liquid)

    def _load(self, name: str, cell: float, *, from_above: bool) -> Shader:
        """The shader to edit. This also sets `liquid`, which is that shader unless it is a state."""
        renderer = self.renderer
        path = built_in_shaders().get(name) or LIQUIDS.locate(name)
        if not is_state_file(path):
            self.liquid = load_even_if_broken(
                renderer, renderer.load_liquid, path, placeholder=_VIEW_SHADERS / "mask.glsl"
            )
            return self.liquid
        load = partial(renderer.load_state, rect=Rect(0, 0, *VIEW_SIZE), cell=cell)
        state = load_even_if_broken(renderer, load, path, placeholder=_VIEW_SHADERS / "still.glsl")
        self.as_effect = False
        self.liquid = renderer.load_liquid("sea" if from_above and path.stem != "dye" else "water")
        if path.stem in STATES.built_in():
            self.liquid["dye" if path.stem == "dye" else "waves"] = state
        elif self.view == "picture":
            self.view = "cells"
        return state

    def _area_for_states(self) -> Rect:
        area = self.scene.area
        if area.width * area.height <= _MOST_STATE_AREA:
            return area
        left, top = self.scene.camera.to_world((0, 0), self.renderer.size).tolist()
        width, height = np.divide(self.renderer.size, self.scene.camera.zoom).tolist()
        return Rect(left, top, width, height)

    def _add_ripples(self, scene: OwnScene) -> None:
        """From above there is nothing to splash, so the mouse needs ripples if the liquid can show them."""
        takes_ripples = any(
            each.name == "waves" and not (each.state or each.texture) for each in ShaderEditor(self.liquid).samplers()
        )
        if not takes_ripples or (self.editor.shader is not self.liquid and self.liquid["waves"] is None):
            return
        ripples = self.liquid["waves"] or self.renderer.load_state("ripples", self.states.area, cell=2)
        self.liquid["waves"] = ripples
        if (basin := scene.basin()) is not None and "basin" in ripples:
            ripples["basin"] = self.renderer.load_texture(np.dstack([basin] * 4), data=True)

    def _follow_files(self) -> None:
        try:
            self.scene.follow_files()
        except RendererError as error:  # such as a layer that is gone
            self.message = str(error)
            print(error, file=sys.stderr, flush=True)

    def _advance(self, step: int) -> None:
        self.scene.advance(step * STEP, STEP)
        self.states.all()  # which places any that are new
        self.editor.step_all()

    def _save(self) -> Memory:
        restore_scene = self.scene.save()
        memory = self.editor.save_memory()
        mouse = self.liquid["iMouse"] if self.editor.is_shadertoy else (0.0,) * 4

        def restore() -> None:
            restore_scene()
            memory.restore()
            self._give_mouse(mouse)

        return Memory(restore, memory.size + self.scene.bytes_saved)

    def _start_at(self, step: int) -> None:
        self.scene.seek(step * STEP)
        self.editor.reset_all()

    def _probe(self, state: State | None) -> None:
        camera = self.scene.camera
        self.probed = describe_pixel(self.renderer, camera, self.time, self._mouse, reads_shore=self.editor.reads_shore)
        if self.probed and state:
            self.probed[state.name] = describe_cell(state, camera.to_world(self._mouse, self.renderer.size))
        if self._prints_probe:
            print("\n".join(f"{name:10}{value}" for name, value in self.probed.items()), file=sys.stderr, flush=True)
        self._prints_probe = False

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
        steps = input.pressed("period") - input.pressed("comma")
        seconds = steps * STEP + input.pressed("right_bracket") - input.pressed("left_bracket")
        if input.pressed("r"):
            self.reset()
        elif seconds:
            self.seek(self.time + seconds)
        elif not self.paused:
            # On the way to a still, nothing is drawn and nobody can go back, unless by scripted keys.
            self._history.forward(keeping_copies=self._has_drawn or not input.untouched or not self._history.step)

    def _touch(self, input: Input) -> None:
        camera = self.scene.camera
        x, y = camera.to_world(input.mouse, self.renderer.size).tolist()
        across, down = np.multiply(input.mouse_motion, 8 / camera.zoom).tolist()
        self._history.act(partial(self.scene.touch, Touch((x, y), (across, down), input.pressed("mouse_left"))))
        if state := self.states.chosen:
            self._history.act(partial(self._disturb, state, (x, y), self.states.radius, self.states.amount_of(state)))

    def _disturb(self, state: State, position: tuple[float, float], radius: float, amount: tuple[float, ...]) -> None:
        if state in self.states.all():
            state.disturb(position, radius, amount)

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
        mouse = x, y, start_x if held else -start_x, start_y if pressed else -start_y
        self._history.act(partial(self._give_mouse, mouse))

    def _give_mouse(self, mouse: tuple[float, ...]) -> None:
        if self.editor.is_shadertoy:
            self.liquid["iMouse"] = mouse

    def _render_with(self, frame: Frame, shader: Liquid | None) -> None:
        """Make the scene's calls with `shader` in place of the one being edited. None leaves it out."""
        self.scene.render(frame, self._water or shader)
        if self.as_effect and shader is not None:
            frame.effect(shader, depth=_EFFECT_DEPTH)

    def _draw_with(self, shader: Liquid | None) -> None:
        with self.renderer.frame(camera=self.scene.camera, time=self.time, clear=self.scene.clear) as frame:
            self._render_with(frame, shader)

    def _draw_cells(self, state: State) -> None:
        cells = self._view_shader("cells").update(cells=state, channel=self.states.channel, gain=self.states.gain)
        with self.renderer.frame(camera=self.scene.camera, time=self.time, clear=self.scene.clear) as frame:
            self.scene.render(frame, None)
            frame.effect(cells, depth=_EFFECT_DEPTH)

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
        left_label = (
            "pinned" if self.editor.is_pinned else "previous" if self.editor.has_previous_version else "defaults"
        )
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
