"""Custom properties as Python values, with the defaults of their classes."""

from contextlib import suppress
from typing import Any

from renderer.base.errors import AssetError
from renderer.formats.level import MAX_NESTING, Properties
from renderer.formats.record import Budget, Record
from renderer.formats.tiled.project import CustomClass, ProjectClasses

_TOO_DEEP = f"properties are nested more than {MAX_NESTING} deep, or a class contains itself"


def read_class(record: Record, default: str = "") -> str:
    """The class of an object or a tile. Tiled 1.9 alone wrote `class` where the others write `type`."""
    return record.text("type", "") or record.text("class", "") or default


class PropertyReader:
    """A map holds only the values that were set in it. The rest are the defaults in its project's `classes`.

    A parameter called `depth` counts the classes and lists that a value is inside.
    """

    def __init__(self, classes: ProjectClasses, budget: Budget) -> None:
        self.classes = classes
        self._budget = budget
        self._defaults: dict[int, tuple[Properties, int]] = {}  # by the id of a class: its values, and their count

    def own(self, record: Record, depth: int = 0) -> Properties:
        """The properties that are set on a record, by name."""
        if isinstance(record.values.get("properties"), dict):  # JSON before Tiled 1.2
            return dict(record.values["properties"])
        properties = {}
        for item in record.records("properties"):
            name = item.text("name")
            properties[name] = self._value(item.labelled(f"property {name!r}"), depth)
        return properties

    def defaults(self, referrer: Record, name: str, *uses: str) -> Properties:
        """A copy of the defaults of a class, if the project has it for one of `uses`, such as "object" or "layer"."""
        return self._defaults_of(referrer, self.classes.find(name, uses), depth=0)

    def _defaults_of(self, referrer: Record, custom: CustomClass | None, depth: int) -> Properties:
        if custom is None:
            return {}
        if id(custom) not in self._defaults:
            values = {name: self._value(member, depth) for name, member in custom.members.items()}
            self._defaults[id(custom)] = values, _count(values, referrer)
        values, count = self._defaults[id(custom)]
        self._budget.spend(referrer, count)
        return {name: _copied(value) for name, value in values.items()}

    def _value(self, item: Record, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise item.error(_TOO_DEEP)
        match item.text("type", "string"):
            case "int" | "object":
                return item.integer("value", 0, -(10**15), 10**15)
            case "float":
                return item.number("value", 0.0, -float("inf"), float("inf"))
            case "bool":
                return item.flag("value")
            case "color":
                return item.color("value")
            case "file":
                return item.file("value") if item.text("value", "") else None
            case "class":
                return self._class_value(item, depth + 1)
            case "list":
                key = "value" if isinstance(item.values.get("value"), list) else "items"
                return [self._value(each, depth + 1) for each in item.records(key)]
            case _:
                return item.text("value", "")

    def _class_value(self, item: Record, depth: int) -> Properties:
        custom = self.classes.find(_custom_type(item), ("property",))
        values = self._defaults_of(item, custom, depth)
        if "properties" in item:
            return values | self.own(item, depth)
        for name, value in (item.record("value").values if item.values.get("value") else {}).items():
            member = custom.members.get(name) if custom else None
            values[name] = self._typed(item, value, member, depth) if member else value
        return values

    def _typed(self, owner: Record, value: Any, member: Record, depth: int) -> Any:
        """JSON gives the members of a class without their types, so those come from the project.

        A project that is merely found only adds defaults: what the map stores reads the same with it as without it.
        """
        kind = member.text("type", "")
        item = Record({"type": kind, "propertytype": _custom_type(member), "value": value}, owner.path, owner.label)
        if kind == "class" and isinstance(value, dict):
            return self._value(item, depth)
        if self.classes.is_found:
            return value
        if kind == "list" and isinstance(value, list):
            return self._value(item, depth)
        if kind in ("color", "file", "float"):
            with suppress(AssetError):  # the member's type has been changed since the map was saved
                return self._value(item, depth)
        return value


def _custom_type(item: Record) -> str:
    """The name of a value's class or enum. Projects spell the key with a capital."""
    return item.text("propertytype", "") or item.text("propertyType", "")


def _count(value: Any, referrer: Record, depth: int = 0) -> int:
    """How many values it is, with all those inside it."""
    if depth > MAX_NESTING + 1:
        raise referrer.error(_TOO_DEEP)
    if not isinstance(value, dict | list):
        return 1
    return 1 + sum(_count(each, referrer, depth + 1) for each in (value.values() if isinstance(value, dict) else value))


def _copied(value: Any) -> Any:
    """So that a game which changes one object's properties changes no other's. `copy.deepcopy` is far slower."""
    if isinstance(value, dict):
        return {name: _copied(each) for name, each in value.items()}
    return [_copied(each) for each in value] if isinstance(value, list) else value
