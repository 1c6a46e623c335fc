"""The commands and what each takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from renderer.base.color import to_rgba
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.input import KEYS, key_name
from renderer.base.plain_text import DECIMAL
from renderer.features.models.store import CULLINGS, MODES
from renderer.play.route import MAX_POINTS, REPEATS
from renderer.script.controls import ACTIONS, SCHEMES, STATES
from renderer.script.problems import Problem, Token

LARGEST = 1e9


@dataclass(frozen=True, slots=True)
class Slot:
    """One argument. With `counts` it is a list, of one of those lengths. `read` raises `ArgumentError`."""

    expected: str
    read: Callable[[str], Any] = str
    counts: range | tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Form:
    usage: str
    slots: tuple[Slot, ...] = ()
    options: Mapping[str, Slot | None] = field(default_factory=dict)  # by keyword, in any order; None for a flag


def as_number(text: str) -> float | None:
    text = text.replace("\N{MINUS SIGN}", "-")
    return float(text) if DECIMAL.fullmatch(text) else None


def _number(
    low: float = -LARGEST, high: float = LARGEST, counts: range | tuple[int, ...] | None = None, what: str = "a number"
) -> Slot:
    def read(text: str) -> float:
        if (value := as_number(text)) is None:
            hint = "; use a decimal point, and spaces between numbers" if "," in text else ""
            raise ArgumentError(f"expected a number, not {brief(text)}{hint}")
        if not low <= value <= high:
            raise ArgumentError(f"expected a number from {low:g} to {high:g}, not {brief(text)}")
        return value

    return Slot(what, read, counts)


def _choice(what: str, known: Iterable[str]) -> Slot:
    by_lowercase = {name.lower(): name for name in known}

    def read(text: str) -> str:
        if text.lower() not in by_lowercase:
            raise ArgumentError(f"expected {what}, not {brief(text)}; {suggest(text, by_lowercase.values())}")
        return by_lowercase[text.lower()]

    return Slot(f"{what} ({', '.join(by_lowercase.values())})", read)


def _trigger(text: str) -> str:
    try:
        return text.lower() if text.lower() in STATES else key_name(text)
    except ArgumentError:
        raise ArgumentError(
            f"expected a key or a state, not {brief(text)}; {suggest(text, [*STATES, *sorted(KEYS)])}"
        ) from None


_NAME, _FILE = Slot("an object's name"), Slot("a file")
_COLOR = Slot("a colour", lambda text: to_rgba(text, "COLOR"))
_PLACE = _number(counts=(0, 2, 3), what="2 or 3 numbers")
_AXES = _number(counts=(1, 2, 3), what="1 to 3 numbers")
_PAIR = _number(counts=(2,), what="2 numbers")
_PIXELS = _number(1, 16384, (2,), "a width and a height")
_POSITIVE = _number(1e-3, 1e6)
_AS = {"as": Slot("a new name")}
_AT = {"at": Slot("the name of an object in a level")}

FORMS = {
    form.usage.split()[0]: form
    for form in [
        Form("engineMode MODE", (_choice("a mode", SCHEMES),)),
        Form("size WIDTH HEIGHT", (_PIXELS,)),
        Form("background COLOR", (_COLOR,)),
        Form("load FILE [as NAME] [frames W H] [level NAME] [art PATH] [smooth] [normals]", (_FILE,),
             _AS | {"frames": _PIXELS, "level": Slot("a level's name"), "art": _FILE, "smooth": None, "normals": None}),
        Form("copy NAME as NEW", (_NAME,), _AS),
        Form("place NAME X Y [Z], or place NAME at OBJECT", (_NAME, _PLACE), _AT),
        Form("turn NAME DEGREES, or turn NAME X Y Z", (_NAME, _number(counts=(1, 3), what="1 or 3 numbers"))),
        Form("scale NAME FACTOR, or one for each axis", (_NAME, _AXES)),
        Form("tint NAME COLOR", (_NAME, _COLOR)),
        Form("depth NAME NUMBER", (_NAME, _number())),
        Form("hide NAME", (_NAME,)),
        Form("attach NAME OTHER", (_NAME, _NAME)),
        Form("pool LIQUID X Y W H, or pool LIQUID at OBJECT [as NAME]",
             (Slot("a liquid"), _number(counts=(0, 4), what="4 numbers")), _AS | _AT),
        Form("spark X Y X Y [as NAME]", (_number(counts=(4,), what="4 numbers"),), _AS),
        Form('text "WORDS" X Y [size N] [world] [as NAME]', (Slot("the text, in quotes"), _PAIR),
             _AS | {"size": _number(1, 512), "world": None}),
        Form("light X Y RADIUS [cone DEGREES] [intensity N] [as NAME]", (_PAIR, _POSITIVE),
             _AS | {"cone": _number(1, 360), "intensity": _number(0, 1000)}),
        Form("ambient COLOR [above DEPTH]", (_COLOR,), {"above": _number()}),
        Form("effect SHADER [as NAME]", (Slot("an effect"),), _AS),
        Form("set NAME UNIFORM VALUE...", (_NAME, Slot("a uniform's name"), Slot("a value", counts=range(1, 1025)))),
        Form("solid LAYER...", (Slot("a layer's name", counts=range(1, 65)),)),
        Form("passable CLASS...", (Slot("a class of tiles", counts=range(1, 65)),)),
        Form("camera [X Y [Z]] [lookAt X Y Z] [follow NAME] [zoom N] [fov DEGREES]", (_PLACE,),
             {"lookAt": _number(counts=(3,), what="3 numbers"), "follow": _NAME,
              "zoom": _number(1 / 64, 256), "fov": _number(1, 179)}),
        Form("viewDistance NUMBER", (_number(0),)),
        Form("culling NAME RULE", (_NAME, _choice("a rule", CULLINGS))),
        Form("renderMode NAME MODE", (_NAME, _choice("a render mode", MODES))),
        Form("bindInput NAME", (_NAME,)),
        Form("bindKey NAME KEY ACTION", (_NAME, Slot("a key", key_name), _choice("an action", ACTIONS))),
        Form("speed NAME NUMBER", (_NAME, _number(0, 1e6))),
        Form("bindAnim NAME spin|bob|frames|TAG ... [fps N] [on KEY|STATE]",
             (_NAME, Slot("spin, bob, frames or a sheet's animation"), Slot("its values", counts=range(4097))),
             {"fps": _POSITIVE, "on": Slot("a key or a state", _trigger)}),
        Form("bindPath NAME X Y [Z] ..., or NAME POLYLINE [smooth] [speed N] [once|loop|pingpong]",
             (_NAME, Slot("points, or a polyline's name", counts=range(1, 3 * MAX_POINTS))),
             {"smooth": None, "speed": _number(0)} | dict.fromkeys(REPEATS)),
    ]
}  # fmt: skip


def read_number(word: Token) -> float:
    """For lists whose meaning depends on the object."""
    try:
        return float(_number().read(word.text))
    except ArgumentError as error:
        raise Problem(word, str(error)) from None
