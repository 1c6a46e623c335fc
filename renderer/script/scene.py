"""A script as a game."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.base.camera import Camera
from renderer.base.camera3d import Camera3D
from renderer.base.color import Color
from renderer.base.errors import ArgumentError, ScriptError, brief, suggest
from renderer.base.files import PathLike, as_path, read_text
from renderer.base.input import Input
from renderer.base.plain_text import describe_nul
from renderer.script.assets import SceneAssets
from renderer.script.commands import Commands
from renderer.script.node import Node
from renderer.script.node_kinds import LevelNode
from renderer.script.parser import parse
from renderer.script.playback import Playback
from renderer.script.problems import Problem, report
from renderer.script.scene_object import SceneObject

MAX_BYTES = 1 << 20
BACKGROUND = "#181c28"


class Scene:
    """A scene script, loaded and ready to play. Pass it to `run` or `simulate`, or update and draw it in your own game.

    `scene[name]` is one of its objects. If the renderer reloads, saving the script or what it loads starts it afresh;
    after a broken save the last good scene goes on.
    """

    def __init__(self, renderer: Renderer, path: PathLike) -> None:
        if not isinstance(renderer, Renderer):
            raise ArgumentError(f"expected a Renderer, not {brief(renderer)}")
        self._renderer = renderer
        self.path = as_path("the script", path)
        self._absolute_path = self.path.absolute()  # a reload must survive a change of folder
        self._watched_files: list[Path] = []
        self._assets, self._playback = self._build()
        self._stop_watching = renderer.watch(self._watched_files, self._reload)

    def __getitem__(self, name: str) -> SceneObject:
        """The object of this name, whose properties you can read and set."""
        self._find(name)
        return SceneObject(partial(self._find, name))

    def __iter__(self) -> Iterator[str]:
        """The names of its objects."""
        return iter([name for name in self._playback.scene.names if name != "camera"])

    @property
    def camera(self) -> Camera:
        """The 2D camera, through which levels, images and all else that is flat are seen."""
        return self._playback.flat_camera.camera

    @property
    def camera3d(self) -> Camera3D:
        """The camera through which its models are seen."""
        return self._playback.model_camera.camera

    @property
    def clear(self) -> Color:
        """The background colour: the script's, or else that of the first level that has one, or else dark blue."""
        state = self._playback.scene
        if state.background:
            return state.background
        for node in state.all(LevelNode):
            if node.level.background:
                return node.level.background
        return BACKGROUND

    @property
    def capture_mouse(self) -> bool:
        """Whether a window should hold on to the mouse, as it does to look around in fps mode."""
        return self._playback.captures_mouse

    @property
    def done(self) -> bool:
        """Whether a key that is bound to `quit` has been pressed."""
        return self._playback.done

    def update(self, dt: float, input: Input) -> None:
        """Answer the keys, and move everything on by `dt` seconds."""
        self._playback.update(dt, input)

    def render(self, frame: Frame) -> None:
        """Draw all its visible objects."""
        self._playback.render(frame)

    def release(self) -> None:
        """Free the GPU memory of all that it loaded, and stop watching its files."""
        self._stop_watching()
        self._assets.release()

    def _find(self, name: str) -> Node:
        names = self._playback.scene.names
        if not isinstance(name, str) or name not in names:
            raise ArgumentError(f"{self.path} has no object {brief(name)}; {suggest(name, names)}")
        if name == "camera":
            raise ArgumentError("a scene's cameras are its `camera` and `camera3d`")
        return names[name]

    def _reload(self) -> None:
        old_assets = self._assets
        self._assets, self._playback = self._build()
        old_assets.release()

    def _build(self) -> tuple[SceneAssets, Playback]:
        """Read and run the script. Whether or not that works, note which files to watch."""
        text = read_script(self._absolute_path)
        assets = SceneAssets(self._renderer, self._absolute_path.parent)
        still_watched: list[Path] = []
        try:
            return assets, self._run(text, assets)
        except BaseException:
            assets.release()
            # The broken file may be a tileset or a material, which only a file that has loaded names.
            still_watched = self._watched_files
            raise
        finally:
            self._watched_files[:] = dict.fromkeys([self._absolute_path, *assets.files, *still_watched])

    def _run(self, text: str, assets: SceneAssets) -> Playback:
        statements, problems = parse(text)
        commands = Commands(self._renderer, assets)
        commands.run(statements, problems)
        if problems:
            raise report(self.path, text, problems)
        try:
            return Playback(commands.scene, self._renderer.size)
        except Problem as problem:
            raise report(self.path, text, [problem]) from None
        except ArgumentError as error:  # such as a camera outside every sector
            likely_lines = [each.words[0].line for each in statements if each.name in ("load", "camera")]
            raise ScriptError(f"{self.path}:{max(likely_lines, default=1)}: {error}") from None


def read_script(path: Path) -> str:
    """Read a script's text. A file that is empty, too large or not text is refused."""
    text = read_text(path, MAX_BYTES)
    if "\0" in text:
        raise ScriptError(f"{path}:{describe_nul(text)}")
    if not text.strip():
        raise ScriptError(f"{path}:1: the file is empty")
    return text


def wanted_size(path: Path) -> tuple[int, int] | None:
    """What the script's last `size` says, which a window must know before there is a renderer."""
    statements, _ = parse(read_script(path))
    for statement in reversed(statements):
        if statement.name == "size" and not statement.broken:
            width, height = statement.arguments[0].value
            return int(width), int(height)
    return None
