"""Look at a model from all sides."""

from pathlib import Path

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.base.input import Input
from renderer.features.models.store import MODES
from renderer.script.node_kinds import ModelNode
from renderer.script.playback import Playback
from renderer.script.scene import BACKGROUND
from renderer.script.scene_state import SceneState


class ModelViewer:
    """A scene of one model in orbit mode. 1 to 4 pick the render mode."""

    clear = BACKGROUND

    def __init__(self, renderer: Renderer, path: Path) -> None:
        self._renderer, self._path = renderer, path
        self._solid = ModelNode(model=renderer.load_model(path))
        self._playback = Playback(SceneState([self._solid]), renderer.size)
        self._files = list(self._solid.model.files)
        renderer.watch(self._files, self._reload)

    def update(self, dt: float, input: Input) -> None:
        self._solid.mode = next(
            (mode for key, mode in enumerate(MODES, 1) if input.pressed(str(key))), self._solid.mode
        )
        self._playback.update(dt, input)

    def render(self, frame: Frame) -> None:
        self._playback.render(frame)

    def _reload(self) -> None:
        old, self._solid.model = self._solid.model, self._renderer.load_model(self._path)
        self._files[:] = self._solid.model.files
        old.release()
