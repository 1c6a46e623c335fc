"""Run commands in turn, gather their problems, and find what their names mean."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from renderer.api.renderer import Renderer
from renderer.base.checks import Array
from renderer.base.errors import RendererError, brief, suggest
from renderer.base.rect import Rect
from renderer.resources.shaders import Liquid
from renderer.script.assets import Assets
from renderer.script.cast import Cast
from renderer.script.parser import Argument, Command
from renderer.script.problems import MAX_PROBLEMS, Problem, Token
from renderer.script.things import Lamp, Lighting, LoadedShader, Thing, Tiles

MAX_THINGS = 4096


class _Reported(Exception):
    """The command depends on one that has failed already."""


class Interpreter:
    """A subclass has a method for each command."""

    def __init__(self, renderer: Renderer, assets: Assets) -> None:
        self.cast = Cast()
        self.cast.names["camera"] = self.cast.camera
        self._renderer, self._assets = renderer, assets
        self._lost = set[str]()  # names that failed commands would have made
        self._chosen = set[str]()  # names given with `as`
        self._level_lost = False

    def run(self, commands: list[Command], problems: list[Problem]) -> None:
        """Adds to `problems`."""
        for command in commands:
            self._command = command
            if len(problems) > MAX_PROBLEMS:
                break
            if self._command.broken or not self._attempt(problems):
                self._lose_names()
        if self.cast.all(Lamp) and not self.cast.all(Lighting):
            self.cast.things.append(Lighting(tint="#303030", above=None))
            self.cast.names.setdefault("ambient", self.cast.things[-1])

    def _attempt(self, problems: list[Problem]) -> bool:
        command = self._command
        try:
            getattr(self, re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), command.name))(*command.arguments)
        except Problem as problem:
            problems.append(problem)
        except RendererError as error:
            problems.append(
                Problem(
                    command.words[1]._replace(stop=command.words[-1].stop) if command.words[1:] else command.words[0],
                    str(error),
                )
            )
        except _Reported:
            pass
        else:
            return True
        return False

    def _lose_names(self) -> None:
        words = [word.text for word in self._command.words]
        self._lost |= {*words, *(file_name(word) for word in words)} - self.cast.names.keys()
        self._level_lost |= self._command.name in ("load", "")

    def _add(self, thing: Thing, *natural_names: str, must_be_new: bool = False) -> None:
        """It goes by `as`, or else by its natural names. Of several lights, say, `light` is the latest."""
        given, names = self._command.options.get("as"), self.cast.names
        wanted = [given.value] if given else natural_names
        if (given or must_be_new) and (wanted[0] in names or wanted[0].lower() == "camera"):
            place = (given or self._command.arguments[0]).place
            raise Problem(
                place, f"there is already an object called {brief(wanted[0])}; give this one another name with as"
            )
        if len(self.cast.things) >= MAX_THINGS:
            raise Problem(self._command.words[0], f"a scene may have {MAX_THINGS:,} objects")
        self.cast.things.append(thing)
        for name in wanted:
            succeeds = type(names.get(name)) is type(thing) and not must_be_new and name not in self._chosen
            if name not in names or isinstance(names[name], LoadedShader) or succeeds:
                names[name] = thing
        self._chosen.update([given.value] if given else ())

    def _thing(self, name: Argument, command: str | None = None) -> Any:
        """The object, which must take that command; by default the present one."""
        names, command = self.cast.names, command or self._command.name
        thing = self.cast.camera if name.place.keyword == "camera" else names.get(name.value)
        if thing is None and name.value in self._lost:
            raise _Reported
        if thing is None:
            raise Problem(name.place, f"there is no object {brief(name.value)} yet; {suggest(name.value, names)}")
        if command not in thing.takes:
            raise Problem(
                name.place, f"{brief(name.value)} is {thing.noun}, which takes only {', '.join(sorted(thing.takes))}"
            )
        return thing

    def _frame(self, word: Token) -> Thing:
        """An object, or else a file."""
        if word.text not in self.cast.names and word.text in self._lost:
            raise _Reported
        try:
            return self.cast.names.get(word.text) or self._assets.load(word.text)
        except RendererError as error:
            raise Problem(word, str(error)) from None

    def _shader(self, name: Argument, load: Callable[[Any], Liquid]) -> Liquid:
        """Those that go by a shader's name share its values; one with a name of its own takes a copy."""
        known = self.cast.names.get(name.value)
        if known is None and name.value in self._lost:
            raise _Reported
        if known is None or known.shader is None:
            return self._assets.shader(load, name.value)
        return self._assets.copy(known.shader) if "as" in self._command.options else known.shader

    def _levels(self) -> list[Tiles]:
        if self._level_lost and not self.cast.all(Tiles):
            raise _Reported
        return self.cast.all(Tiles)

    def _objects(self, word: Token) -> list[tuple[Rect, Array]]:
        """The rectangle and points of each object in a level that has this name, or else this class."""
        found: list[tuple[Rect, Array]] = []
        for tiles in self._levels():
            for each in tiles.level.objects(name=word.text) or tiles.level.objects(type=word.text):
                x, y = (tiles.position[:2] + each.rect.position).tolist()
                found.append((Rect(x, y, *each.rect.size), np.reshape(each.points, (-1, 2)) + tiles.position[:2]))
        if found:
            return found
        placed = (each for tiles in self._levels() for each in tiles.level.objects())
        known = filter(None, (name for each in placed for name in (each.name, each.type)))
        raise Problem(
            word, f"no level has an object of the name or class {brief(word.text)}; {suggest(word.text, known)}"
        )


def file_name(written: str) -> str:
    return PurePosixPath(written.replace("\\", "/")).name
