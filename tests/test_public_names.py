"""What a release promises: public_names.txt. A line may be added to it, and none changed or taken out.

`python tests/test_public_names.py` prints the file as it would be now. GL cannot list the functions of a shader
include, so their lines are copied from the file itself: do not redirect the output onto it. Add a new function's
line by hand, and a test has the compiler check it.
"""

import argparse
import importlib
import inspect
import re
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Protocol

import numpy as np
import pytest
from reference import source
from world_support import draw, hall_and_alcove

import renderer as rn
from renderer import play
from renderer.app.cli.command import make_parser
from renderer.base.bundled import SHADERS
from renderer.base.input import KEYS
from renderer.gpu.glsl.source import INCLUDES, split_lines
from renderer.gpu.glsl.uniforms import find_declarations
from renderer.script.controls import ACTIONS, STATES
from renderer.script.grammar import FORMS
from renderer.sectors import View
from renderer.testing import plugin
from renderer.testing.golden import Golden
from renderer.testing.records import TestRecord as Record
from renderer.testing.shared_context import SharedContext

ROOT = Path(__file__).parents[1]
PINNED = (ROOT / "tests/public_names.txt").read_text().splitlines()
PACKAGES = ("renderer", "renderer.play", "renderer.sectors", "renderer.testing")
SHADER_FOLDERS = ("effects", "include", "liquids", "materials", "states")
PUBLIC_SPECIAL_METHODS = ("__getitem__", "__setitem__", "__iter__")
METHOD_AND_PROPERTY_TYPES = (FunctionType, classmethod, staticmethod, property, cached_property)
# Users get these from a renderer, a frame or a level, so their constructors are no promise.
HANDED_OUT = {
    "BatchInfo", "Canvas", "Comparison", "Effect", "Explanation", "Fluid", "Font", "Frame", "Hit", "Image", "Layer",
    "Level", "LevelObject", "Liquid", "Material", "Model", "Pad", "PlayedSound", "SceneObject", "Sheet", "Sound",
    "Stage", "State", "Stats", "TextLayout", "Texture", "TileInfo", "Tileset", "View", "Voice", "WorldView",
}  # fmt: skip


def make_examples(r):
    """An instance of each public class that can gain attributes which the class does not declare, by class."""
    image = r.load_image(np.zeros((4, 4, 4), np.uint8))
    water = r.load_liquid("water")
    pool = play.Pool(water, (0, 0, 32, 32))
    flow = play.Flow(play.Terrain([[1]], 8))
    builder = hall_and_alcove()
    world = builder.build(start=(0, 0))
    view = draw(r, world)
    with r.frame() as frame:
        stage = frame.stage(rn.Camera3D())
    record = Record(folder=str(ROOT / "goldens/example"), stem="example", checks=[], driver="", selective=False)
    instances = [
        r,
        r.explain(),
        r.load_font(),
        r.load_level(rn.ASSETS / "platformer/laboratory.tmx"),
        r.load_sheet(rn.ASSETS / "platformer/game/sprites.json"),
        rn.Animation([image]),
        rn.Input(),
        rn.WindowOptions(),
        rn.Input().pads[0],
        rn.Scene(r, ROOT / "demos/scenes/cloister.scene"),
        stage,
        pool,
        play.Emitter(image=image),
        flow,
        flow.add(water),
        play.Lake(water, [[1]], 8),
        play.Platformer((0, 0), (8, 8)),
        play.Route([(0, 0), (8, 8)]),
        play.Terrain(np.zeros((2, 2), int), 8),
        play.Vial(water, image, (0, 0)),
        play.Walker(world),
        play.Waterfall(pool, (8, -8)),
        builder,
        world,
        view,
        Golden(record, ROOT, updating=False, reporting=False),
    ]
    return {type(instance): instance for instance in instances} | {View: view}


@pytest.fixture
def examples(r):
    return make_examples(r)


def exported():
    """The full name and the value of everything that the public packages export."""
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in sorted(module.__all__):
            yield f"{package}.{name}", getattr(module, name)


def signature(function):
    """The parameters as text, without `self` and the annotations."""
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def is_protocol(cls):
    return Protocol in cls.__bases__


def is_public(name):
    return not name.startswith("_") or name in PUBLIC_SPECIAL_METHODS


def own_bases(cls):
    """The class and those of its bases that are the project's."""
    return [base for base in cls.__mro__ if base.__module__.startswith("renderer")]


def member_names(cls, examples):
    """The public names that the class defines or annotates, and those that a real instance has."""
    names = set()
    for base in own_bases(cls):
        names.update(vars(base), inspect.get_annotations(base))
    has_instance_dict = any("__dict__" in vars(base) for base in cls.__mro__)
    if has_instance_dict and not is_protocol(cls):
        assert cls in examples, f"add an instance of {cls.__name__} to make_examples, or give the class __slots__"
        names.update(vars(examples[cls]))
    return sorted(filter(is_public, names))


def member_lines(path, cls, examples):
    for name in member_names(cls, examples):
        member = getattr(cls, name, None)
        parameters = signature(member) if inspect.isroutine(member) else ""
        yield f"{path}.{name}{parameters}"


def sprite_lines_as_first_released():
    """There, the keywords after `depth` were gathered in `**style`. Each still has to be taken."""
    start, _, style = signature(rn.Frame.sprite).partition("depth=None, ")
    yield f"renderer.Frame.sprite{start}depth=None, **style)"
    yield f"renderer.Frame.sprite takes {', '.join(re.findall(r'([a-z_]+)=', style))}"


def python_lines(examples):
    for path, value in exported():
        if inspect.isroutine(value):
            yield path + signature(value)
        elif not inspect.isclass(value):
            yield path
        elif issubclass(value, Exception):
            yield f"{path} extends {', '.join(base.__name__ for base in value.__bases__)}"
        else:
            users_make_it = value.__name__ not in HANDED_OUT and not is_protocol(value)
            yield path + (signature(value) if users_make_it else "")
            yield from member_lines(path, value, examples)
    yield from sprite_lines_as_first_released()
    for path, inner in source.INNER_OBJECTS.items():
        for name in inner.members:
            member = getattr(inner.cls, name)
            yield f"renderer.{path}.{name}{signature(member) if inspect.isroutine(member) else ''}"


def subcommands(parser):
    """The name and the parser of each, and of theirs in turn."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield name, subparser
                yield from ((f"{name} {inner}", each) for inner, each in subcommands(subparser))


def command_lines():
    for name, parser in subcommands(make_parser()):
        for action in parser._actions:
            choices = f" {'|'.join(map(str, action.choices))}" if action.choices else ""
            yield f"command {name} {' '.join(action.option_strings) or action.dest.upper()}{choices}"


def plugin_lines(examples):
    parser = pytest.Parser(_ispytest=True)
    plugin.pytest_addoption(parser)
    for option in parser.getgroup("golden").options:
        yield from (f"pytest {name}" for name in option.names())
    yield f"pytest make_renderer{signature(SharedContext.make_renderer)}"
    yield f"pytest golden{signature(Golden.__call__)}"
    yield from member_lines("pytest golden", Golden, examples)


def script_lines():
    yield from (f"script {form.usage}" for form in FORMS.values())
    yield from (f"script action {action}" for action in ACTIONS)
    yield from (f"script state {state}" for state in STATES)


def pinned_functions(include):
    """The prototypes that are pinned for the built-in include of that name."""
    prefix = f"shader include/{include}: "
    return [line.removeprefix(prefix) for line in PINNED if line.startswith(prefix) and line.endswith(")")]


def shader_lines():
    for folder in SHADER_FOLDERS:
        for path in sorted((SHADERS / folder).glob("*.glsl")):
            prefix = f"shader {folder}/{path.stem}: "
            for uniform in find_declarations(split_lines(path, path.read_text())).values():
                yield f"{prefix}{uniform.type} {uniform.name}"
            for macro in dict.fromkeys(re.findall(r"^#define (?!rn_)(\w+\(.*?\))", path.read_text(), re.MULTILINE)):
                yield f"{prefix}{macro} as a macro"
            if folder == "include":
                yield from (prefix + prototype for prototype in pinned_functions(path.stem))


def public_lines(examples):
    return [
        *python_lines(examples),
        *command_lines(),
        *plugin_lines(examples),
        *script_lines(),
        f"keys {' '.join(sorted(KEYS))}",
        *shader_lines(),
    ]


def liquid_that_calls(prototypes, include):
    """A liquid that links only if the include defines each function with exactly the types of its prototype."""
    declarations = []
    calls = []
    for prototype in prototypes:
        head, _, parameters = prototype.removesuffix(")").partition("(")
        name = head.split()[-1]
        types = [parameter.split()[0] for parameter in parameters.split(",") if parameter]
        arguments = ["l" if each == "Liquid" else f"{each}(1)" for each in types]
        declarations.append(f"{prototype};")
        calls.append(f"{name}({', '.join(arguments)});")
    body = ["vec4 liquid(Liquid l) {", *calls, "return vec4(1.0);", "}"]
    return "\n".join([*declarations, f'#include "{include}.glsl"', *body])


def test_the_public_names_are_those_that_are_pinned(examples):
    assert public_lines(examples) == PINNED


@pytest.mark.parametrize("include", sorted(path.stem for path in INCLUDES.glob("*.glsl")))
def test_an_include_defines_its_pinned_functions(r, write, include):
    prototypes = pinned_functions(include)
    assert any(line.startswith(f"shader include/{include}: ") for line in PINNED), (
        f"pin the functions of {include}.glsl in public_names.txt"
    )
    r.load_liquid(write("caller.glsl", liquid_that_calls(prototypes, include)))


@pytest.mark.parametrize("prototype", ["float gone(vec2 p)", "float fbm(vec3 p)", "vec2 fbm(vec2 p)"])
def test_the_compiler_notices_a_function_that_has_gone_or_changed(r, write, prototype):
    with pytest.raises(rn.ShaderError):
        r.load_liquid(write("caller.glsl", liquid_that_calls([prototype], "noise")))


def has_docstring(thing):
    """Whether somebody wrote one. A dataclass or a named tuple without one is given its signature instead."""
    text = thing.__doc__ or ""
    is_generated = inspect.isclass(thing) and text.startswith(f"{thing.__name__}(")
    return bool(text.strip()) and not is_generated


def methods_and_properties(cls):
    """The public ones that the project defines, by name. An inherited one counts unless it is overridden."""
    found = {}
    for base in reversed(own_bases(cls)):
        for name, member in vars(base).items():
            if is_public(name) and isinstance(member, METHOD_AND_PROPERTY_TYPES):
                found[name] = member
    return found


def test_every_public_class_function_method_and_property_has_a_docstring():
    documented = {}
    for path, value in [*exported(), ("pytest golden", Golden)]:
        if inspect.isroutine(value):
            documented[path] = has_docstring(value)
        elif inspect.isclass(value):
            documented[path] = has_docstring(value)
            for name, member in methods_and_properties(value).items():
                documented[f"{path}.{name}"] = has_docstring(member)
    assert [path for path in documented if not documented[path]] == []


if __name__ == "__main__":
    with rn.Renderer((64, 48)) as offscreen:
        print(*public_lines(make_examples(offscreen)), sep="\n")
