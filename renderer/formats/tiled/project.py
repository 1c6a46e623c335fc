"""The custom classes of a Tiled project. A map does not name its project, so that is looked for around it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from renderer.base.errors import AssetError
from renderer.base.files import is_file, resolved
from renderer.formats.documents import parse_json, parse_xml, read_document
from renderer.formats.file_kinds import UTF8_MARK
from renderer.formats.level import NamedFiles
from renderer.formats.level_documents import naming_other_formats, open_level_document
from renderer.formats.record import Record

MAX_PROJECTS = 64  # in one folder


class CustomClass(NamedTuple):
    """One class, as its project defines it."""

    members: dict[str, Record]  # by name. Each is written as a property is, and has the default value
    uses: list[str] | None  # such as "object" or "layer"; None for all
    project: Path


class ProjectClasses:
    """The classes for the maps in one folder. A project is not looked for until a map uses a class."""

    def __init__(self, folder: Path, project: Path | bool, named: NamedFiles) -> None:
        self.files: list[Path] = []  # that the classes were read from
        self.is_found = project is True  # and not given by the game
        self._named = named
        self._unsearched = folder if project is True else None
        self._by_name: dict[str, list[CustomClass]] = {}
        self._found: dict[tuple[str, tuple[str, ...]], CustomClass | None] = {}
        if isinstance(project, Path):
            self._add(self._open(project))

    def find(self, name: str, uses: tuple[str, ...]) -> CustomClass | None:
        """The class of that name, if it may be used as one of `uses`."""
        if not name:
            return None
        if self._unsearched:
            self._search(self._unsearched)
            self._unsearched = None
        if (name, uses) not in self._found:
            named = self._by_name.get(name, ())
            fitting = [each for each in named if each.uses is None or not set(uses).isdisjoint(each.uses)]
            _check_agreement(name, fitting)
            self._found[name, uses] = fitting[0] if fitting else None
        return self._found[name, uses]

    def _search(self, folder: Path) -> None:
        """Take the nearest projects that hold the folder: those in it, or those above it that list it."""
        for height, above in enumerate(_folders_up_from(folder)):
            paths = _projects_in(above)
            self._named.found_projects += paths
            if len(paths) > MAX_PROJECTS:
                raise AssetError(f"{above}: it has more Tiled projects than the limit of {MAX_PROJECTS}")
            projects = [self._open(path) for path in paths]
            holding = [each for each in projects if _lists(each, folder)]
            if chosen := holding or (projects if height == 0 else []):
                for project in chosen:
                    self._add(project)
                return

    def _open(self, path: Path) -> Record:
        self._named.documents.append(path)
        project = open_level_document(path)
        if "folders" not in project and "propertyTypes" not in project:
            raise project.error("this is not a Tiled project: it has no 'folders' and no 'propertyTypes'")
        return project

    def _add(self, project: Record) -> None:
        self.files.append(project.path)
        for definition in project.records("propertyTypes"):
            if definition.choice("type", ("class", "enum"), "enum") == "class":  # a map holds an enum's values whole
                uses = definition.texts("useAs") if "useAs" in definition else None
                self._add_class(definition, definition.records("members"), uses, project)
        if project.text("objectTypesFile", ""):  # where versions before 1.9 keep the classes of objects and tiles
            path = project.file("objectTypesFile")
            self._named.documents.append(path)
            if is_file(path):  # Tiled writes this name whether or not there is such a file
                self.files.append(path)
                for definition in _object_types(path):
                    self._add_class(definition, definition.records("properties"), ["object", "tile"], project)

    def _add_class(self, definition: Record, members: list[Record], uses: list[str] | None, project: Record) -> None:
        name = definition.text("name")
        by_name = {each.text("name"): each for each in members}
        labelled = {key: each.labelled(f"class {name!r}, member {key!r}") for key, each in by_name.items()}
        self._by_name.setdefault(name, []).append(CustomClass(labelled, uses, project.path))


def _folders_up_from(folder: Path) -> Iterator[Path]:
    """The folder and those above it. They are relative if it is, as are all the paths in its maps."""
    absolute = Path(os.path.abspath(folder))  # noqa: PTH100 (`Path.absolute` would keep "..")
    for each in absolute, *absolute.parents:
        yield each if folder.is_absolute() else Path(os.path.relpath(each))


def _projects_in(folder: Path) -> list[Path]:
    with suppress(OSError):  # a folder above the game's may be closed to it
        return sorted(path for path in folder.glob("[!.]*.tiled-project") if is_file(path))
    return []


def _lists(project: Record, folder: Path) -> bool:
    """Whether the folder is in one of the project's. With none listed, the project's own stands for them."""
    real = resolved(folder)
    listed = (project.path.parent / each.replace("\\", "/") for each in project.texts("folders") or ["."])
    return any(real.is_relative_to(resolved(each)) for each in listed)


def _check_agreement(name: str, classes: list[CustomClass]) -> None:
    """Projects may share a folder. That matters only if they differ on a class that a map uses."""
    for other in classes[1:]:
        first = classes[0]
        values = [[member.values for member in each.members.values()] for each in (first, other)]
        if other.project != first.project and values[0] != values[1]:
            raise AssetError(f"{first.project} and {other.project} differ on the class {name!r}")


def _object_types(path: Path) -> list[Record]:
    """The classes in an object types file, in the shape that its JSON form has."""
    data = read_document(path)
    with naming_other_formats(data, path):
        if path.suffix.lower() == ".json":  # which is a list, and not an object
            return parse_json(b'{"types": %b}' % data.removeprefix(UTF8_MARK), path).records("types")
        root = parse_xml(data, path, max_depth=3)
    types = []
    for element in root.iterfind("objecttype"):
        members = [each.attrib | {"value": each.get("default") or None} for each in element.iterfind("property")]
        types.append(Record(element.attrib | {"properties": members}, path))
    return types
