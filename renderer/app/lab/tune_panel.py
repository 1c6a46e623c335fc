"""The panel of `rn.run(tune=...)`: controls for some of a running game's shaders. This module needs the extra `lab`."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from imgui_bundle import imgui

from renderer.api.renderer import Renderer
from renderer.api.shader_editor import ShaderEditor
from renderer.api.tooling import loaded_shaders
from renderer.app.lab.controls import draw_controls
from renderer.app.lab.imgui_panel import VALUES_HELP, WRITE_BACK, ImguiPanel
from renderer.app.lab.remembered import NanWatch, load_for_sampler
from renderer.app.lab.write_back import write_back
from renderer.app.window import Window
from renderer.base.errors import ArgumentError, RendererError, brief, suggest
from renderer.base.rect import Rect
from renderer.resources.shaders import Shader
from renderer.resources.states import State


class TunePanel(ImguiPanel):
    """`tune` is looked at in every frame, since a game may load its shaders again for each room."""

    def __init__(self, game: object, window: Window, renderer: Renderer, tune: Sequence[object]) -> None:
        self._game = game
        self._renderer = renderer
        self._tune = tune
        for entry in tune:
            if not self._shaders_for(entry):
                known = sorted({shader.name for shader in loaded_shaders(renderer)})
                raise ArgumentError(
                    f"tune: {brief(entry)} is no shader, nor the name of one that is loaded, nor that of an attribute "
                    f"of the game that holds one; {suggest(str(entry), known)}"
                )
        super().__init__(window)
        self._message = ""
        self._nans = NanWatch()

    def _draw_contents(self) -> None:
        editors = self._editors()
        if imgui.button(WRITE_BACK):
            self._message = write_back(self._renderer, editors)
        self._nans.check([editor.shader for editor in editors if isinstance(editor.shader, State)])
        self._draw_notes(self._message, self._nans.warning)
        with self._scrolling():
            for number, editor in enumerate(editors):
                if imgui.collapsing_header(
                    f"{editor.shader.path.name}##{number}", imgui.TreeNodeFlags_.default_open.value
                ):
                    if editor.remembers and imgui.button(f"Reset what it remembers##{number}"):
                        editor.reset_all()
                    draw_controls(editor, self._set_sampler)
            imgui.separator()
            imgui.text_wrapped(VALUES_HELP)

    def _editors(self) -> list[ShaderEditor]:
        """For the shaders that are named, and for the states that those read."""
        named = [ShaderEditor(shader) for entry in self._tune for shader in self._shaders_for(entry)]
        shaders = [shader for each in named if not each.is_released for shader in (each.shader, *each.states())]
        return list(map(ShaderEditor, dict.fromkeys(shaders)))

    def _shaders_for(self, entry: object) -> list[Shader]:
        if not isinstance(entry, str | Path):
            return [entry] if isinstance(entry, Shader) else []
        attribute = reduce(lambda owner, name: getattr(owner, name, None), str(entry).split("."), self._game)
        if isinstance(attribute, Shader):
            return [attribute]
        return [each for each in loaded_shaders(self._renderer) if Path(entry).name in (each.name, each.path.name)]

    def _set_sampler(self, editor: ShaderEditor, name: str, text: str) -> None:
        try:
            loaded = load_for_sampler(self._renderer, text, Rect(0, 0, *self._renderer.size))
            if isinstance(loaded, State):
                loaded.release()
                raise ArgumentError("a state must be loaded by the game, which has to step it")
            editor.shader[name] = loaded
            self._message = ""
        except RendererError as error:
            self._message = str(error)
