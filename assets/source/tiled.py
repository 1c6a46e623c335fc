"""Writes Tiled's XML. Places and sizes are given in cells."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from paint import Array
from tiles import SIZE


def element(parent: Element, tag: str, **values: object) -> Element:
    """Add a child whose attributes are the values as text."""
    attributes = {name: f"{value:g}" if isinstance(value, float) else str(value) for name, value in values.items()}
    return SubElement(parent, tag, attributes)


def new_map(columns: int, rows: int, tileset: str, **more: object) -> Element:
    root = element(
        Element("file"), "map", version="1.10", orientation="orthogonal", renderorder="right-down", width=columns,
        height=rows, tilewidth=SIZE, tileheight=SIZE, infinite=0, **more, backgroundcolor="#0b0e1a",
    )  # fmt: skip
    element(root, "tileset", firstgid=1, source=tileset)
    return root


def add_cells(root: Element, name: str, cells: Array) -> None:
    """Add a tile layer."""
    rows, columns = cells.shape
    layer = element(root, "layer", name=name, width=columns, height=rows)
    data = element(layer, "data", encoding="csv")
    data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in cells) + "\n"


def add_properties(owner: Element, properties: Mapping[str, object]) -> None:
    listed = SubElement(owner, "properties") if properties else owner
    for name, value in properties.items():
        kind = "color" if str(value).startswith("#") else type(value).__name__.replace("str", "string")
        element(listed, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def add_object(
    root: Element,
    layer: Element,
    kind: str,
    *,
    points: Sequence[tuple[float, float]],
    size: tuple[float, float],
    properties: Mapping[str, object],
    closed: bool = False,
) -> None:
    """A rectangle if it has a size, a line or `closed` polygon if it has several points, and otherwise a point."""
    number = int(root.get("nextobjectid", 1))
    root.set("nextobjectid", str(number + 1))
    left, top = points[0]
    width, height = size
    box = {"x": left, "y": top}
    if width:
        box |= {"width": width, "height": height}
    made = element(layer, "object", id=number, type=kind, **{key: float(side * SIZE) for key, side in box.items()})
    add_properties(made, properties)
    if points[1:]:
        corners = " ".join(f"{(x - left) * SIZE:g},{(y - top) * SIZE:g}" for x, y in points)
        element(made, "polygon" if closed else "polyline", points=corners)
    elif not width:
        SubElement(made, "point")


def save_map(root: Element, path: Path) -> None:
    layers = [child for child in root if child.tag not in ("tileset", "properties")]
    for number, layer in enumerate(layers, 1):
        layer.set("id", str(number))
    root.attrib |= {"nextlayerid": str(len(layers) + 1), "tiledversion": "1.10"}  # some readers insist on both
    save(root, path)


def save(root: Element, path: Path) -> None:
    indent(root, " ")
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)
