"""Run statements in turn, gather their problems, and find what their names mean."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from renderer.api.renderer import Renderer
from renderer.base.checks import Array
from renderer.base.errors import RendererError, brief, suggest
from renderer.base.rect import Rect
from renderer.resources.shaders import Liquid
from renderer.script.assets import SceneAssets, ShaderLoader
from renderer.script.node import Node
from renderer.script.node_kinds import AmbientNode, LevelNode, LightNode, ShaderNode
from renderer.script.parser import Argument, Statement
from renderer.script.problems import MAX_PROBLEMS, Problem, Token
from renderer.script.scene_state import SceneState

MAX_NODES = 4096


class _AlreadyReported(Exception):
    """The statement depends on one that has failed, so it fails with no error of its own."""


class _ObjectShape(NamedTuple):
    """Where an object of a level is in the world."""

    rect: Rect
    points: Array  # of a polyline or a polygon


class Interpreter:
    """Builds a `SceneState` from statements. A subclass has a method for each command, such as `bind_key`."""

    _statement: Statement  # the one that is being run

    def __init__(self, renderer: Renderer, assets: SceneAssets) -> None:
        self.scene = SceneState()
        self.scene.names["camera"] = self.scene.camera
        self._renderer = renderer
        self._assets = assets
        self._chosen_names: set[str] = set()  # those given with `as`
        self._failed_names: set[str] = set()  # those that failed statements might have made
        self._a_load_failed = False

    def run(self, statements: list[Statement], problems: list[Problem]) -> None:
        """Carry out the statements. One that fails adds to `problems`, and the rest still run."""
        for statement in statements:
            if len(problems) > MAX_PROBLEMS:
                break
            self._statement = statement
            if statement.broken or not self._attempt(statement, problems):
                self._note_failure(statement)
        if self.scene.all(LightNode) and not self.scene.all(AmbientNode):  # without one, lights would not show
            ambient = AmbientNode()
            self.scene.nodes.append(ambient)
            self.scene.names.setdefault("ambient", ambient)

    def _attempt(self, statement: Statement, problems: list[Problem]) -> bool:
        """Call the command's method. True if it succeeded."""
        method = getattr(self, _snake_case(statement.name))
        try:
            method(*statement.arguments)
        except Problem as problem:
            problems.append(problem)
        except RendererError as error:
            name, *rest = statement.words
            span = rest[0].through(rest[-1]) if rest else name
            problems.append(Problem(span, str(error)))
        except _AlreadyReported:
            pass
        else:
            return True
        return False

    def _note_failure(self, statement: Statement) -> None:
        """Remember what a failed statement might have made, so that later uses of it are not reported too."""
        words = {word.text for word in statement.words}
        possible_names = words | {file_name(word) for word in words}
        self._failed_names |= possible_names - self.scene.names.keys()
        if statement.name in ("load", ""):  # an unknown command may be a misspelt load
            self._a_load_failed = True

    def _add(self, node: Node, *default_names: str, must_be_new: bool = False, is_named: bool = True) -> None:
        """Add a node under the name given with `as`, or else under its default names.

        A default name passes to the latest node of its kind, so that `light` means the last light. With `must_be_new`
        it does not, and it is an error if the first of them is taken. `is_named` is false if `as` is for another node.
        """
        statement = self._statement
        names = self.scene.names
        chosen = statement.options.get("as") if is_named else None
        wanted = [chosen.value] if chosen else default_names
        if (chosen or must_be_new) and (wanted[0] in names or wanted[0].lower() == "camera"):
            message = f"there is already an object called {brief(wanted[0])}; give this one another name with as"
            raise Problem((chosen or statement.arguments[0]).span, message)
        if len(self.scene.nodes) >= MAX_NODES:
            raise Problem(statement.words[0], f"a scene may have {MAX_NODES:,} objects")

        self.scene.nodes.append(node)
        for name in wanted:
            holder = names.get(name)
            passes_on = type(holder) is type(node) and not must_be_new and name not in self._chosen_names
            if holder is None or isinstance(holder, ShaderNode) or passes_on:
                names[name] = node
        if chosen:
            self._chosen_names.add(chosen.value)

    def _node(self, name: Argument, *, taking: str | None = None) -> Node:
        """The node of this name. It must take the command `taking`, which is by default the one being run."""
        names = self.scene.names
        node = self.scene.camera if name.span.keyword == "camera" else names.get(name.value)
        if node is None:
            self._stop_if_failed(name.value)
            raise Problem(name.span, f"there is no object {brief(name.value)} yet; {suggest(name.value, names)}")
        if (taking or self._statement.name) not in node.commands:
            commands = ", ".join(sorted(node.commands))
            raise Problem(name.span, f"{brief(name.value)} is {node.noun}, which takes only {commands}")
        return node

    def _node_or_file(self, word: Token) -> Node:
        """The node of this name; or else that file, loaded but not added to the scene."""
        if word.text in self.scene.names:
            return self.scene.names[word.text]
        self._stop_if_failed(word.text)
        try:
            return self._assets.load(word.text)
        except RendererError as error:
            raise Problem(word, str(error)) from None

    def _shader(self, name: Argument, load: ShaderLoader, *, is_named: bool = True) -> Liquid:
        """The shader for a new node. Nodes that go by a shader's name share its values; with `as`, one gets a copy."""
        known = self.scene.names.get(name.value)
        if known is None:
            self._stop_if_failed(name.value)
        if known is None or known.shader is None:
            return self._assets.shader(load, name.value)
        if is_named and "as" in self._statement.options:
            return self._assets.copy_shader(known.shader)
        return known.shader

    def _at_option(self, *, instead_of: Argument, expected: str) -> Argument | None:
        """The option `at`, or None if numbers were given instead. There must be one or the other."""
        at = self._statement.options.get("at")
        if bool(instead_of.value) == (at is not None):
            raise Problem(instead_of.span, f"expected either {expected}, or at and the name of an object in a level")
        return at

    def _rects(self, box: Argument) -> list[Rect]:
        """The rectangle that is written as four numbers, or those of the level objects that `at` names."""
        at = self._at_option(instead_of=box, expected="4 numbers")
        return [each.rect for each in self._level_objects(at.span)] if at else [Rect(*box.value)]

    def _levels(self) -> list[LevelNode]:
        levels = self.scene.all(LevelNode)
        if not levels and self._a_load_failed:
            raise _AlreadyReported
        return levels

    def _level_objects(self, word: Token) -> list[_ObjectShape]:
        """The objects in each level that have this name, or else this class. There is at least one."""
        found = []
        for node in self._levels():
            origin = node.position[:2]
            for each in node.level.objects(name=word.text) or node.level.objects(type=word.text):
                x, y = (origin + each.rect.position).tolist()
                points = np.reshape(each.points, (-1, 2)) + origin
                found.append(_ObjectShape(Rect(x, y, *each.rect.size), points))
        if not found:
            all_objects = [each for node in self._levels() for each in node.level.objects()]
            known = [name for each in all_objects for name in (each.name, each.type) if name]
            hint = suggest(word.text, known)
            raise Problem(word, f"no level has an object of the name or class {brief(word.text)}; {hint}")
        return found

    def _stop_if_failed(self, name: str) -> None:
        if name in self._failed_names:
            raise _AlreadyReported


def file_name(written: str) -> str:
    """The last part of a path that may have either kind of slash."""
    return PurePosixPath(written.replace("\\", "/")).name


def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)
