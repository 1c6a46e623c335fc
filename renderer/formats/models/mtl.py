"""The material libraries of an OBJ file: colours, opacities and pictures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from renderer.base.errors import AssetError, brief
from renderer.base.files import resolved
from renderer.base.plain_text import DECIMAL
from renderer.formats.models.file_search import FileSearch, loose_name
from renderer.formats.models.model_data import MAX_COORDINATE
from renderer.formats.models.pictures import PictureFiles
from renderer.formats.models.statements import bad_line, read_statements

MAX_MATERIAL_BYTES = 16 << 20
MAX_MATERIALS = 1 << 16
MAX_LIBRARIES = 1024

_MOST_WARNINGS = 16
_LONGEST_SHOWN = 200
_UNDECODED = re.compile(r"[\udc80-\udcff]")
_NUMBER = DECIMAL.pattern
_STATEMENT = re.compile(
    r"^[ \t]*(newmtl|Kd|d|Tr|map_Kd|map_d)(?:[ \t]+(.*)|$)", re.MULTILINE | re.IGNORECASE | re.ASCII
)
_COLOR = re.compile(rf"{_NUMBER}(?:[ \t]+{_NUMBER}){{0,3}}", re.ASCII)
_FRACTION = re.compile(rf"(?:-halo\s+)?({_NUMBER})(?:\s.*)?", re.ASCII)
_MAP_OPTION = re.compile(
    rf"(?<!\S)-(?:[ost](?:\s+{_NUMBER}(?!\S)){{1,3}}|mm(?:\s+{_NUMBER}(?!\S)){{1,2}}"
    r"|(?:clamp|blendu|blendv|bm|boost|cc|imfchan|texres|type|colorspace)\s+\S+)",
    re.ASCII,
)
_AFTER_LIBRARY = re.compile(r"""(?:(?<=\.mtl)|(?<=\.mtl["']))\s+""", re.IGNORECASE)
_CHANNELS = {"r": "R", "g": "G", "b": "B", "m": "A", "l": "L"}  # from -imfchan's letters to Pillow's
_NO_MATERIAL = "", "none", "(null)", "default"  # what exporters call the lack of one
_WHITE = 1.0, 1.0, 1.0


class MapLine(NamedTuple):
    """A line that names a picture, such as `map_Kd -s 2 2 bricks.png`."""

    name: str = ""
    scale: tuple[float, ...] = (1.0, 1.0)
    offset: tuple[float, ...] = (0.0, 0.0)
    clamp: bool = False
    channel: str = ""


class Material(NamedTuple):
    color: tuple[float, ...] = _WHITE
    tint: tuple[float, ...] = _WHITE  # what its picture is multiplied by
    opacity: float = 1.0
    picture: PictureFiles | None = None
    placement: MapLine = MapLine()


@dataclass(slots=True)
class _Definition:
    """A material as its library has it."""

    library: Path
    color: tuple[float, ...] = _WHITE
    lines: dict[str, str] = field(default_factory=dict)  # the arguments of the others, by keyword in lower case


class MaterialLibrary:
    """The materials in all the files that a model's `mtllib` lines name. Of two with one name, the first counts.

    Models often come without some of their files, so what is missing only adds to `warnings`.
    """

    def __init__(self, model: Path, library_lines: list[str]) -> None:
        self.files: dict[Path, None] = {}  # the libraries and pictures that were found
        self.warnings: list[str] = []
        self._model = model
        self._search = FileSearch()
        self._definitions: dict[str, _Definition] = {}
        self._lacks_library = False
        for library in self._find_libraries(library_lines):
            self.files[library] = None
            self._read(library)

    def materials(self, names: Iterable[str], *, with_pictures: bool) -> list[Material]:
        """The materials that these `usemtl` lines mean. One that is unknown is white."""
        by_loose_name = {loose_name(name): each for name, each in reversed(self._definitions.items())}
        materials = []
        for name in map(_plain_name, names):
            definition = self._definitions.get(name) or by_loose_name.get(loose_name(name))
            if definition is None and not self._lacks_library and name.lower() not in _NO_MATERIAL:
                self._warn(f"the material {brief(name)} is in none of its libraries, so its faces are white")
            materials.append(self._material(definition, with_pictures=with_pictures) if definition else Material())
        if not any(material.opacity for material in materials):  # its exporter must have meant the opposite
            return [material._replace(opacity=1.0) for material in materials]
        return materials

    def _warn(self, message: str) -> None:
        if len(self.warnings) >= _MOST_WARNINGS:
            message = "there are more faults in its materials than these"
        if (warning := f"{self._model}: {message}") not in self.warnings:
            self.warnings.append(warning)

    def _find_libraries(self, lines: list[str]) -> list[Path]:
        folder = self._model.parent
        names = dict.fromkeys(name.strip() for line in lines for name in _AFTER_LIBRARY.split(line.strip()))
        if sum(len(name.split()) for name in names) > MAX_LIBRARIES:
            raise AssetError(f"{self._model}: it names more material libraries than the limit of {MAX_LIBRARIES:,}")
        libraries: dict[Path, Path] = {}
        for name in names:
            whole = self._search.find(name, folder)  # it may be one name with spaces in it, or several names
            found = [whole] if whole else [path for each in name.split() if (path := self._search.find(each, folder))]
            libraries.update((resolved(path), path) for path in found or self._stand_in_for(name))
        return list(libraries.values())

    def _stand_in_for(self, missing: str) -> list[Path]:
        """A model and its library are often renamed together, which leaves the old name inside the model."""
        namesake = self._search.find(f"{self._model.stem}.mtl", self._model.parent)
        outcome = f"{namesake.name} is used" if namesake else "its materials are white"
        self._warn(f"cannot find the material library {_quoted(missing)}, so {outcome}")
        self._lacks_library = True
        return [namesake] if namesake else []

    def _read(self, library: Path) -> None:
        current = _Definition(library)
        for statement in _STATEMENT.finditer(read_statements(library, MAX_MATERIAL_BYTES)):
            keyword = statement[1].lower()
            arguments = (statement[2] or "").strip()
            if keyword == "newmtl":
                current = _Definition(library)
                self._definitions.setdefault(_plain_name(arguments), current)
                if len(self._definitions) > MAX_MATERIALS:
                    raise AssetError(f"{self._model}: it has more materials than the limit of {MAX_MATERIALS:,}")
            elif keyword != "kd":
                current.lines[keyword] = arguments
            elif _COLOR.fullmatch(arguments):
                channels = [float(word) for word in arguments.split()]
                current.color = tuple(channels * 3 if len(channels) == 1 else [*channels, 0][:3])
            elif arguments and not arguments.startswith(("spectral", "xyz")):
                raise bad_line(library, statement, "three numbers")

    def _material(self, definition: _Definition, *, with_pictures: bool) -> Material:
        color_map = _map_line(definition.lines.get("map_kd", ""))
        alpha_map = _map_line(definition.lines.get("map_d", ""))
        picture = None
        if with_pictures:
            color_file = self._find_picture(color_map.name, definition.library)
            alpha_file = self._find_picture(alpha_map.name, definition.library)
            if color_file or alpha_file:
                picture = PictureFiles(color_file, alpha_file, alpha_map.channel)
        opacity = self._opacity(definition)
        # Beside a picture that takes its place, Maya writes a black colour, and older Blenders an opacity of 0.
        return Material(
            color=definition.color,
            tint=_WHITE if color_map.name and not any(definition.color) else definition.color,
            opacity=1.0 if alpha_map.name and not opacity else opacity,
            picture=picture,
            placement=color_map if color_map.name else alpha_map,
        )

    def _find_picture(self, name: str, library: Path) -> Path | None:
        if not name.strip("."):  # Blender writes a dot for a picture that has no file
            return None
        path = self._search.find(name, library.parent, self._model.parent)
        if path is None:
            self._warn(f"cannot find the picture {_quoted(name)}, which {library.name} names")
            return None
        self.files[path] = None
        return resolved(path)

    def _opacity(self, definition: _Definition) -> float:
        """From `d`, or else from its opposite, `Tr`. It is rounded to 8 bits, so that few draws are needed."""
        keyword = next((each for each in ("d", "tr") if definition.lines.get(each)), None)
        if keyword is None:
            return 1.0
        written = _FRACTION.fullmatch(definition.lines[keyword])
        if written is None:
            self._warn(
                f"{definition.library.name} has the opacity {brief(definition.lines[keyword])}, which is no number"
            )
            return 1.0
        value = round(min(max(float(written[1]), 0), 1) * 255) / 255
        return value if keyword == "d" or value == 1 else 1 - value  # MeshLab writes `Tr 1` for what is opaque


def _map_line(arguments: str) -> MapLine:
    options = {option[1:]: values for option, *values in map(str.split, _MAP_OPTION.findall(arguments))}

    def pair(option: str, default: float) -> tuple[float, ...]:
        numbers = [min(max(float(word), -MAX_COORDINATE), MAX_COORDINATE) for word in options.get(option, ())]
        return (*numbers, default, default)[:2]

    return MapLine(
        name=_MAP_OPTION.sub("", arguments).strip(),
        scale=pair("s", 1.0),
        offset=pair("o", 0.0),
        clamp=options.get("clamp") == ["on"],
        channel=_CHANNELS.get("".join(options.get("imfchan", ())), ""),
    )


def _plain_name(written: str) -> str:
    return " ".join(written.split())


def _quoted(path: str) -> str:
    """As it was written, but for what cannot be printed. A long one loses its start, since its end is the name."""
    shown = "".join(each if each.isprintable() else "?" for each in path[-_LONGEST_SHOWN:])
    hint = " (that name is not UTF-8)" if _UNDECODED.search(path) else ""
    return f"'{'...' * (len(path) > _LONGEST_SHOWN)}{shown}'{hint}"
