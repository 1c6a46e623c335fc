"""Look at a model from all sides."""

from pathlib import Path

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.viewers.printed_warnings import printing_warnings
from renderer.base.input import Input
from renderer.features.models.model import Model
from renderer.features.models.store import MODES
from renderer.script.node_kinds import ModelNode
from renderer.script.playback import Playback
from renderer.script.scene import BACKGROUND
from renderer.script.scene_state import SceneState


class ModelViewer:
    """A game that orbits one model, and reloads it when it is saved. 1 to 4 pick the render mode."""

    clear = BACKGROUND

    def __init__(self, renderer: Renderer, path: Path) -> None:
        self._renderer = renderer
        self._path = path
        self._node = ModelNode(model=self._load())
        self._playback = Playback(SceneState([self._node]), renderer.size)
        self._files = list(self._node.model.files)
        renderer.watch(self._files, self._reload)

    def update(self, dt: float, input: Input) -> None:
        """Change the render mode and move the camera, as the keys and the mouse ask."""
        for number, mode in enumerate(MODES, 1):
            if input.pressed(str(number)):
                self._node.mode = mode
                break
        self._playback.update(dt, input)

    def render(self, frame: Frame) -> None:
        """Draw the model."""
        self._playback.render(frame)

    def _load(self) -> Model:
        with printing_warnings():
            return self._renderer.load_model(self._path)

    def _reload(self) -> None:
        old_model = self._node.model
        self._node.model = self._load()
        self._files[:] = self._node.model.files
        old_model.release()
