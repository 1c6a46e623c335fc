"""What a release promises: public_names.txt. A line may be added to it, and none changed or taken out.

`python tests/test_public_names.py` prints the file as it would be now.
"""

import argparse
import dataclasses
import importlib
import inspect
import re
from pathlib import Path

from pytest import Parser

import renderer as rn
from renderer.app.cli.command import make_parser
from renderer.base.input import KEYS
from renderer.features.sprites.calls import SpriteStyle
from renderer.script.controls import ACTIONS, STATES
from renderer.script.grammar import FORMS
from renderer.testing import plugin
from renderer.testing.golden import Golden
from renderer.testing.shared_context import SharedContext

ROOT = Path(__file__).parents[1]
PACKAGES = "renderer", "renderer.play", "renderer.sectors", "renderer.testing"
# Users get these from a renderer, a frame or a level, so their constructors are no promise.
HANDED_OUT = {
    "BatchInfo", "Canvas", "Comparison", "Effect", "Explanation", "Font", "Frame", "Hit", "Image", "Layer", "Level",
    "LevelObject", "Liquid", "Material", "Model", "SceneObject", "Sheet", "Stage", "Stats", "Texture", "TileInfo",
    "Tileset", "View",
}  # fmt: skip


def signature(function):
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("renderer")]
    names = {name for base in own for name in [*vars(base), *vars(base).get("__annotations__", ())]}
    for base in own:
        names |= set(re.findall(r"\bself\.(\w+)(?=[^(\n]* = )", inspect.getsource(base)))
    for name in sorted(
        name for name in names if not name.startswith("_") or name in ("__getitem__", "__setitem__", "__iter__")
    ):
        member = getattr(cls, name, None)
        yield name + (signature(member) if inspect.isroutine(member) else "")


def python_names():
    for package in PACKAGES:
        for name in sorted((module := importlib.import_module(package)).__all__):
            value, path = getattr(module, name), f"{package}.{name}"
            if inspect.isclass(value) and issubclass(value, Exception):
                yield f"{path} extends {', '.join(base.__name__ for base in value.__bases__)}"
            elif inspect.isclass(value):
                yield path + ("" if name in HANDED_OUT or getattr(value, "_is_protocol", False) else signature(value))
                yield from (f"{path}.{member}" for member in members(value))
            else:
                yield path + (signature(value) if inspect.isroutine(value) else "")
    yield f"renderer.Frame.sprite takes {', '.join(SpriteStyle.__annotations__)}"
    yield from (f"renderer.Stats.seconds.{field.name}" for field in dataclasses.fields(rn.Stats().seconds))


def other_names():
    commands = next(action for action in make_parser()._actions if isinstance(action, argparse._SubParsersAction))
    for name, parser in commands.choices.items():
        for action in parser._actions:
            choices = f" {'|'.join(map(str, action.choices))}" if action.choices else ""
            yield f"command {name} {' '.join(action.option_strings) or action.dest.upper()}{choices}"
    options = Parser(_ispytest=True)
    plugin.pytest_addoption(options)
    yield from (f"pytest {name}" for option in options.getgroup("golden").options for name in option.names())
    yield f"pytest make_renderer{signature(SharedContext.make_renderer)}"
    yield f"pytest golden{signature(Golden.__call__)}"
    yield from (f"pytest golden.{member}" for member in members(Golden))
    yield from (f"script {form.usage}" for form in FORMS.values())
    yield from (f"script action {action}" for action in ACTIONS)
    yield from (f"script state {state}" for state in STATES)
    yield f"keys {' '.join(sorted(KEYS))}"
    for path in sorted(ROOT.glob("shaders/*/*.glsl")):
        if path.parent.name in ("liquids", "effects", "materials", "include"):
            text = path.read_text()
            uniforms = re.findall(r"^uniform (\w+ (?!rn_)\w+)", text, re.MULTILINE)
            functions = (
                re.findall(r"^(\w+ (?!rn_)\w+\(.*\)) \{", text, re.MULTILINE) if path.parent.name == "include" else []
            )
            yield from (f"shader {path.parent.name}/{path.stem}: {each}" for each in uniforms + functions)


def test_the_public_names_are_those_that_are_pinned():
    assert [*python_names(), *other_names()] == (ROOT / "tests/public_names.txt").read_text().splitlines()


def test_the_manual_lists_every_public_name():
    page = (ROOT / "docs/api.md").read_text()
    names = [name for package in PACKAGES for name in importlib.import_module(package).__all__]
    methods = [name.split("(")[0] for cls in (rn.Renderer, rn.Frame) for name in members(cls)]
    assert [name for name in names + methods if not re.search(rf"[`.]{name}`", page)] == []


if __name__ == "__main__":
    print(*python_names(), *other_names(), sep="\n")
