"""`renderer lab`: its flags, and what they do."""

import argparse
import importlib.util
import re
import sys
from pathlib import Path
from typing import NamedTuple

from renderer.api.renderer import Renderer
from renderer.api.shader_editor import ShaderEditor
from renderer.app.cli.options import show_or_record
from renderer.app.lab.own_scene import SceneChoice
from renderer.app.lab.remembered import load_for_sampler
from renderer.app.lab.state import KEYS_HELP, VIEWS, LabState, built_in_shaders
from renderer.app.player import GameSetup, PanelMaker
from renderer.base.bundled import SHADERS
from renderer.base.errors import ArgumentError, AssetError, suggest
from renderer.base.files import is_file, reason
from renderer.drawlist.stats import Stats
from renderer.gpu.glsl.contracts import EFFECTS
from renderer.gpu.glsl.source import INCLUDES
from renderer.gpu.glsl.uniforms import SAMPLER
from renderer.resources.states import State

SIZE = 960, 540


class _Setting(NamedTuple):
    """One --set flag. What the text means depends on the uniform's type, which is known only later."""

    name: str
    text: str


def add_lab_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that only the lab has."""
    add = parser.add_argument
    add("shader", nargs="?", help=f"a file, or one of: {', '.join(built_in_shaders())} (default water)")
    add("--new", metavar="NAME", help="write NAME.glsl: a commented starter, or a copy of the built-in SHADER")
    add("--scene", type=Path, metavar="FILE", help="your own level or picture, behind the liquid")
    add(
        "--layer",
        metavar="NAME",
        help="that level's layer of liquid, shown with no props. NAME:A,B keeps to some tiles",
    )
    add("--mask", type=Path, metavar="FILE", help="a picture of where the liquid is, shown with no props")
    add("--above", action="store_true", help="the layer or the mask is seen from above")
    add("--flow", action="store_true", help="see it poured, in a scene where it flows")
    add("--viscosity", type=float, metavar="N", help="of that flow: 0 is water, and 1.5 honey")
    add("--cell", type=float, default=1, metavar="SIZE", help="the side of a cell, if SHADER is a state")
    add("--set", type=_parse_setting, action="append", default=[], metavar="NAME=VALUE", help="set a uniform")
    add("--effect", action="store_true", help="apply it to the whole view, as the built-in effects are")
    add("--view", choices=VIEWS, default=VIEWS[0])


def run_lab(options: argparse.Namespace) -> Stats:
    """Open or record the lab. With --new, write the new shader first, and stop there unless -o is given."""
    scene = _scene_choice(options)
    if options.new is not None:
        path = _write_new(options.new, options.shader)
        options.effect |= (options.shader or path.stem) in EFFECTS.built_in()
        effect_flag = " --effect" if options.effect else ""
        above_flag = " --above" if (options.shader or path.stem) == "sea" else ""
        print(f"Wrote {path}. Open it with: renderer lab {path}{effect_flag}{above_flag}")
        if options.output is None:
            return Stats()
        options.shader = str(path)
    shader = options.shader or "water"

    def make_lab(renderer: Renderer) -> LabState:
        lab = LabState(renderer, shader, scene=scene, view=options.view, as_effect=options.effect, cell=options.cell)
        lab.once_loaded(lambda: _apply_settings(lab, options.set))
        return lab

    panel = _panel_maker(options)
    setup = GameSetup(make_lab, title=f"lab: {shader}", size=SIZE, scaling="fit", reload=True, panel=panel)
    return show_or_record(setup, options)


def _scene_choice(options: argparse.Namespace) -> SceneChoice:
    own = SceneChoice(backdrop=options.scene, layer=options.layer, mask=options.mask, above=options.above)
    if not options.flow and options.viscosity is None:
        return own
    if own != SceneChoice():
        raise ArgumentError("--flow has a scene of its own. To pour in your level, use fill and pour in a script")
    return SceneChoice(flow=True, viscosity=options.viscosity)


def _apply_settings(lab: LabState, settings: list[_Setting]) -> None:
    for full_name, text in sorted(settings, key=lambda each: each.name.count(".")):
        editor = lab.editor
        *samplers, name = full_name.split(".")  # as in waves.damping, for a state that it reads
        for sampler in samplers:
            if not isinstance(state := editor.shader[sampler], State):
                raise ArgumentError(f"--set: {sampler} holds no state")
            editor = ShaderEditor(state)
        declaration = editor.declaration(name)
        value: object = _parse_value(text)
        if declaration.type == SAMPLER:
            value = load_for_sampler(lab.renderer, text, lab.states.area)
        elif declaration.is_color and isinstance(value, list) and max(value) <= 1:
            value = list(map(float, value))  # 1,0,0 is red, as in the shader
        editor.shader[name] = value


def _panel_maker(options: argparse.Namespace) -> PanelMaker | None:
    """The lab's panel, unless there will be no window or ImGui is not installed."""
    if options.output is not None:
        return None
    if importlib.util.find_spec("imgui_bundle") is None:
        print(f"Sliders need the extra 'lab': pip install imgui-bundle\n{KEYS_HELP}", file=sys.stderr, flush=True)
        return None
    from renderer.app.lab.panel import LabPanel

    return LabPanel


def _write_new(name: str, original: str | None) -> Path:
    """Copy the built-in shader called `original`, or else the one called `name`, or else the starter."""
    path = Path(name if Path(name).suffix else f"{name}.glsl")
    known = built_in_shaders()
    if original is not None and original not in known:
        raise AssetError(f"--new copies a built-in shader, and {original!r} is none; {suggest(original, known)}")
    if is_file(INCLUDES / path.name):
        raise AssetError(f"{path} would hide the built-in include of that name from its folder; choose another")
    source = known.get(original or path.stem, SHADERS / "lab" / "starter.glsl")
    try:
        path.touch(exist_ok=False)
        try:
            path.write_bytes(source.read_bytes())
        except BaseException:
            path.unlink()  # a stub would block the next try
            raise
    except FileExistsError:
        raise AssetError(f"{path} exists already, and is left as it is") from None
    except OSError as error:
        raise AssetError(f"{path}: cannot write it: {reason(error)}") from None
    return path


def _parse_setting(text: str) -> _Setting:
    name, _, value = text.partition("=")
    if not name.strip() or not value.strip():
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, such as ripple=4 or deep=#102040, not {text!r}")
    return _Setting(name.strip(), value.strip())


def _parse_value(text: str) -> bool | float | list[float] | str:
    """Read true, false, a number, or several as in 1,0,0 or vec3(1, 0, 0). Other text, such as a colour, is kept."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    without_brackets = re.sub(r"^[iub]?vec\d|[()\[\]]", " ", text)
    parts = re.split(r"[\s,]+", without_brackets.strip())
    try:
        numbers = [int(part) if part.lstrip("+-").isdecimal() else float(part) for part in parts]
    except ValueError:
        return text
    return numbers if len(numbers) > 1 else numbers[0]
