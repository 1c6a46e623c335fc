"""The states of the shader in the lab: where they lie, how the mouse disturbs them, and whether they have NaNs."""

import sys
from pathlib import Path
from time import perf_counter

import numpy as np

from renderer.api.renderer import Renderer
from renderer.api.shader_editor import ShaderEditor
from renderer.base.errors import AssetError
from renderer.base.files import is_file
from renderer.base.rect import Rect
from renderer.gpu.glsl.authored import is_state_file
from renderer.gpu.glsl.contracts import STATES
from renderer.resources.states import State
from renderer.resources.texture import Texture

_CHECK_INTERVAL = 0.5  # seconds
_PLAIN_AMOUNT = 0.6, 0.0, 0.0, 0.0
_AMOUNTS = {"dye": (0.5, 0.08, 0.25, 0.5)}


def load_for_sampler(renderer: Renderer, text: str, area: Rect) -> State | Texture:
    """What a user means who types this for a sampler: a built-in state, a state's file, or a picture."""
    path = Path(text.strip().strip('"'))
    if not is_file(path) and text in STATES.built_in():
        return renderer.load_state(text, area)
    if path.suffix.lower() == ".glsl":
        if is_file(path) and not is_state_file(path):
            raise AssetError(f"{path} is no state, since it has no `vec4 next(Cell c)`")
        return renderer.load_state(path, area)
    return renderer.load_texture(path, repeat=True, smooth=True)


class NanWatch:
    """Looks at the cells now and then. A NaN spreads and never leaves, so it is easier to mend while it is new."""

    def __init__(self) -> None:
        self.warning = ""
        self._last_checked = -_CHECK_INTERVAL

    def check(self, states: list[State]) -> None:
        if perf_counter() < self._last_checked + _CHECK_INTERVAL:
            return
        warning = next(filter(None, map(_describe_bad_cells, states)), "")
        if warning and not self.warning:
            print(warning, file=sys.stderr, flush=True)
        self.warning = warning
        self._last_checked = perf_counter()


def _describe_bad_cells(state: State) -> str:
    bad = np.argwhere(~np.isfinite(state.read()).all(axis=2))
    if not len(bad):
        return ""
    row, column = bad[0]
    return (
        f"{state.path.name}: {len(bad):,} cells hold NaN or infinity after {state.steps:,} steps, "
        f"the first at column {column}, row {row}. Mend the rule, and reset"
    )


class LabStates:
    """Each is made to cover `area` when it first appears. One is `chosen`, for the mouse and the view of cells."""

    def __init__(self, editor: ShaderEditor, area: Rect) -> None:
        self._editor = editor
        self.area = area
        self._amounts: dict[State, tuple[float, ...]] = {}
        self._chosen: State | None = None
        self.radius = 6.0
        self.channel = 0  # of the view: 0 for the first three as a colour, or 1 to 4 for one of them
        self.gain = 1.0
        self.nans = NanWatch()

    def all(self) -> list[State]:
        states = self._editor.states()
        for state in states:
            if state not in self._amounts:
                state.rect = self.area
                self._amounts[state] = _AMOUNTS.get(state.name, _PLAIN_AMOUNT)
        return states

    @property
    def chosen(self) -> State | None:
        """By default the last, which the shader reads itself."""
        states = self.all()
        return self._chosen if self._chosen in states else states[-1] if states else None

    @chosen.setter
    def chosen(self, state: State) -> None:
        self._chosen = state

    def amount_of(self, state: State) -> tuple[float, ...]:
        """What the mouse adds to it in a step."""
        return self._amounts[state]

    def set_amount(self, state: State, amount: tuple[float, ...]) -> None:
        self._amounts[state] = amount
