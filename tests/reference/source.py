"""The public names, with their signatures, docstrings and comments as the source has them.

Types are read from the source's text, because Python forgets that an annotation was written as `Point` or `Color`.
"""

import ast
import dataclasses
import inspect
import json
import re
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import NamedTuple

import renderer as rn
from renderer.base.input import Pads
from renderer.drawlist.stats import StageTimes
from renderer.sectors.art import Art
from renderer.testing.golden import Golden
from renderer.testing.shared_context import SharedContext

ROOT = Path(__file__).parents[2]
PACKAGES = "play", "sectors", "testing"
FIXTURES = {"make_renderer": SharedContext.make_renderer, "golden": Golden.__call__}
LINE_WIDTH = 100


class InnerObject(NamedTuple):
    """What a public attribute holds, where its class is not exported. Only the listed members are public."""

    cls: type
    members: tuple[str, ...] = ()


INNER_OBJECTS = {
    "Input.pads": InnerObject(Pads),
    "Stats.seconds": InnerObject(StageTimes, (*(field.name for field in dataclasses.fields(StageTimes)), "host")),
    "sectors.World.art": InnerObject(Art, ("load_lookups", "set_lookup", "set_sky", "tile")),
}


class Variable(NamedTuple):
    """An attribute or a property. Its type and its meaning may be empty."""

    type: str
    meaning: str
    line: int = 0  # where an attribute is declared, since a comment may refer to the one before
    is_property: bool = False


@cache
def pinned_names():
    """Each name of tests/public_names.txt, and whether users call it. A class that is only handed out is not called."""
    text = (ROOT / "tests/public_names.txt").read_text(encoding="utf-8")
    names = {}
    for name, bracket in re.findall(r"^(?:renderer\.|pytest )(\w[\w.]*)(\(?)", text, re.MULTILINE):
        if name not in PACKAGES:
            names.setdefault(name, bool(bracket))
    return names


def owner_of(name):
    """The name of the class that this is a member of, or "" if a package or pytest offers it."""
    parent = name.rpartition(".")[0]
    return parent if any(part[:1].isupper() for part in parent.split(".")) else ""


def members_of(name):
    """The full names of the public members of a class or an inner object."""
    if name in INNER_OBJECTS:
        return [f"{name}.{member}" for member in INNER_OBJECTS[name].members]
    return [each for each in pinned_names() if each.rpartition(".")[0] == name]


def class_of(name):
    """The class of that name, or the class of an inner object."""
    return INNER_OBJECTS[name].cls if name in INNER_OBJECTS else value_of(name)


def value_of(name):
    """What the name stands for, or None for an attribute that only instances have."""
    if name in FIXTURES:
        return FIXTURES[name]
    owner, _, last = name.rpartition(".")
    if owner in INNER_OBJECTS:
        return getattr(class_of(owner), last)
    first, *rest = name.split(".")
    start = Golden if first == "golden" else getattr(rn, first)
    return reduce(lambda value, part: getattr(value, part, None), rest, start)


@cache
def _parsed(path):
    text = Path(path).read_text(encoding="utf-8")
    return ast.parse(text), text.splitlines()


def _definition(thing):
    """The syntax tree of a class or a function, and the lines of its file."""
    thing = inspect.unwrap(thing)
    node, lines = _parsed(inspect.getfile(thing))
    for part in thing.__qualname__.split("."):
        node = next(child for child in node.body if getattr(child, "name", None) == part)
    return node, lines


def _type_text(annotation):
    if annotation is None:
        return ""
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        return annotation.value
    text = ast.unparse(annotation)
    return text.replace("'", '"' if "Literal[" in text else "")


def _comment(node, lines):
    return lines[node.end_lineno - 1].partition("  # ")[2].partition("  # ")[0]


def _assignments(cls, name):
    """Where the class or a base declares or sets that attribute, with the lines of the file."""
    for base in cls.__mro__:
        if base.__module__.startswith("renderer"):
            definition, lines = _definition(base)
            in_methods = [
                node for each in definition.body if isinstance(each, ast.FunctionDef) for node in _setters(each)
            ]
            for nodes, spelling in (definition.body, name), (in_methods, f"self.{name}"):
                yield from ((node, lines) for node in nodes if spelling in _targets(node))


@cache
def _setters(method):
    return [node for node in ast.walk(method) if isinstance(node, ast.Assign | ast.AnnAssign)]


@cache
def _targets(node):
    if isinstance(node, ast.AnnAssign):
        return [ast.unparse(node.target)]
    targets = node.targets if isinstance(node, ast.Assign) else []
    return [ast.unparse(each) for target in targets for each in getattr(target, "elts", [target])]


def attribute(cls, name):
    """A property's type and docstring, or an attribute's type and the comment beside its declaration."""
    member = inspect.getattr_static(cls, name, None)
    if isinstance(member, property | cached_property):
        getter = member.fget if isinstance(member, property) else member.func
        return Variable(_type_text(_definition(getter)[0].returns), docstring(getter), is_property=True)
    found = list(_assignments(cls, name))
    if not found:
        return Variable("", "")
    declarations = [(node, lines) for node, lines in found if isinstance(node, ast.AnnAssign)]
    if declarations:
        node, lines = declarations[0]
        return Variable(_type_text(node.annotation), _comment(node, lines), node.lineno)
    node, lines = found[0]
    return Variable("", _comment(node, lines), node.lineno)


def constant(name):
    """The expression that a package's constant is set to, and the comment beside it."""
    package, _, last = name.rpartition(".")
    folder = ROOT / "renderer" / package
    imports = [node for node in _parsed(folder / "__init__.pyi")[0].body if isinstance(node, ast.ImportFrom)]
    module = next(node.module for node in imports if last in [alias.name for alias in node.names])
    tree, lines = _parsed(folder / f"{module.replace('.', '/')}.py")
    node = next(node for node in tree.body if last in _targets(node))
    return ast.get_source_segment("\n".join(lines), node.value), _comment(node, lines)


def docstring(thing):
    return inspect.cleandoc(thing.__doc__ or "")


def _default_text(value):
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return {repr(1 / 60): "1 / 60", "inf": "math.inf"}.get(repr(value), repr(value))


def _types(thing):
    """The types of the parameters of a function or a constructor, by name, and the type of its result."""
    if inspect.isclass(thing) and (dataclasses.is_dataclass(thing) or issubclass(thing, tuple)):
        return {name: attribute(thing, name).type for name in inspect.signature(thing).parameters}, ""
    node, _ = _definition(thing.__init__ if inspect.isclass(thing) else thing)
    types = {each.arg: _type_text(each.annotation) for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    result = _type_text(node.returns)
    if hasattr(thing, "__wrapped__") and any(ast.unparse(each) == "contextmanager" for each in node.decorator_list):
        result = result.replace("Iterator[", "AbstractContextManager[")
    return types, "" if result == "None" else result


def signature(name, thing):
    """The call with its types and defaults: on one line if that fits, and otherwise with a line for each parameter."""
    types, result = _types(thing)
    parts = []
    for parameter in inspect.signature(thing).parameters.values():
        if parameter.name == "self":
            continue
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        if parameter.kind == parameter.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        default = "" if parameter.default is parameter.empty else f" = {_default_text(parameter.default)}"
        text = f"{stars}{parameter.name}: {types[parameter.name]}{default}"
        if parameter.kind == parameter.POSITIONAL_ONLY:
            parts = [part for part in parts if part != "/"] + [text, "/"]
        else:
            parts.append(text)
    ending = f") -> {result}" if result else ")"
    one_line = f"{name}({', '.join(parts)}{ending}"
    if len(one_line) <= LINE_WIDTH:
        return one_line
    return "\n".join([f"{name}(", *(f"    {part}," for part in parts), ending])


@cache
def _all_source():
    return "\n".join(path.read_text("utf-8") for path in sorted((ROOT / "renderer").rglob("*.py")))


def classes_named(text):
    """The names of the package's own classes that these declarations use, outside their comments and strings."""
    words = re.findall(r"\w+", re.sub(r'#.*|".*?"', "", text))
    return set(words) & set(re.findall(r"^class (\w+)", _all_source(), re.MULTILINE))


def type_aliases(text):
    """The line that defines each of the package's type aliases that `text` uses, or that those use in turn."""
    definitions = {}
    for name, value in re.findall(r"^([A-Z][a-z]\w+)(?:: TypeAlias)? = (.*)", _all_source(), re.MULTILINE):
        definitions.setdefault(name, value)
    used = set()
    while new := set(re.findall(r"\w+", text)) & definitions.keys() - used - pinned_names().keys():
        used |= new
        text = " ".join(definitions[name].partition("#")[0] for name in new)
    return [f"{name} = {definitions[name]}" for name in sorted(used)]
