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
from renderer.script.assets import Assets
from renderer.script.commands import Commands
from renderer.script.parser import parse
from renderer.script.performance import Performance
from renderer.script.problems import report
from renderer.script.scene_object import SceneObject
from renderer.script.things import Thing, Tiles

MAX_BYTES = 1 << 20
BACKGROUND = "#181c28"


class Scene:
    """A game for `run` and `simulate`, or an entity within another: it has `update` and `render`.

    `scene[name]` is one of its objects. If the renderer reloads, saving the script or what it loads starts it afresh;
    after a broken save the last good scene goes on.
    """

    def __init__(self, renderer: Renderer, path: PathLike) -> None:
        if not isinstance(renderer, Renderer):
            raise ArgumentError(f"expected a Renderer, not {brief(renderer)}")
        self._renderer, self.path = renderer, as_path("the script", path)
        self._file = self.path.absolute()  # a reload must survive a change of folder
        self._files: list[Path] = []
        self._assets, self._performance = self._build()
        self._stop_watching = renderer.watch(self._files, self._reload)

    def __getitem__(self, name: str) -> SceneObject:
        self._find(name)
        return SceneObject(partial(self._find, name))

    def __iter__(self) -> Iterator[str]:
        """The names of its objects."""
        return iter([name for name in self._performance.cast.names if name != "camera"])

    @property
    def camera(self) -> Camera:
        return self._performance.flat.camera

    @property
    def camera3d(self) -> Camera3D:
        return self._performance.deep.camera

    @property
    def clear(self) -> Color:
        cast = self._performance.cast
        return cast.background or next(filter(None, (tiles.level.background for tiles in cast.all(Tiles))), BACKGROUND)

    @property
    def capture_mouse(self) -> bool:
        return self._performance.captures_mouse

    @property
    def done(self) -> bool:
        return self._performance.done

    def update(self, dt: float, input: Input) -> None:
        self._performance.update(dt, input)

    def render(self, frame: Frame) -> None:
        self._performance.render(frame)

    def release(self) -> None:
        """Give back all that it loaded."""
        self._stop_watching()
        self._assets.release()

    def _find(self, name: str) -> Thing:
        names = self._performance.cast.names
        if not isinstance(name, str) or name not in names:
            raise ArgumentError(f"{self.path} has no object {brief(name)}; {suggest(name, names)}")
        if name == "camera":
            raise ArgumentError("a scene's cameras are its `camera` and `camera3d`")
        return names[name]

    def _reload(self) -> None:
        old = self._assets
        self._assets, self._performance = self._build()
        old.release()

    def _build(self) -> tuple[Assets, Performance]:
        text, assets = read_script(self._file), Assets(self._renderer, self._file.parent)
        kept: list[Path] = []
        try:
            commands, problems = parse(text)
            runner = Commands(self._renderer, assets)
            runner.run(commands, problems)
            if problems:
                raise report(self.path, text, problems)
            try:
                return assets, Performance(runner.cast, self._renderer.size)
            except ArgumentError as error:  # such as a camera outside every sector
                last = max((each.words[0].line for each in commands if each.name in ("load", "camera")), default=1)
                raise ScriptError(f"{self.path}:{last}: {error}") from None
        except BaseException:
            assets.release()
            kept = self._files  # the broken one may be a tileset or a material, which only a loaded file names
            raise
        finally:
            self._files[:] = dict.fromkeys([self._file, *assets.files, *kept])


def read_script(path: Path) -> str:
    text = read_text(path, MAX_BYTES)
    if "\0" in text:
        raise ScriptError(f"{path}:{describe_nul(text)}")
    if not text.strip():
        raise ScriptError(f"{path}:1: the file is empty")
    return text


def wanted_size(path: Path) -> tuple[int, int] | None:
    """What the script's `size` says, which a window must know before there is a renderer."""
    sizes = [each.arguments[0].value for each in parse(read_script(path))[0] if each.name == "size" and not each.broken]
    return (int(sizes[-1][0]), int(sizes[-1][1])) if sizes else None
