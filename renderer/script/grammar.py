"""The commands, and what each takes. To add one, give it a form here and a method in `Commands`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from renderer.base.color import to_rgba
from renderer.base.input import key_name
from renderer.features.models.store import CULLINGS, MODES
from renderer.play.route import MAX_POINTS, REPEATS
from renderer.script.controls import ACTIONS, SCHEMES
from renderer.script.parameters import Parameter, choice, number, read_trigger


@dataclass(frozen=True, slots=True)
class Form:
    """How a command is written: its name, its parameters in order, and then its options in any order."""

    usage: str  # shown in errors. Its first word is the command's name
    parameters: tuple[Parameter, ...] = ()
    options: Mapping[str, Parameter | None] = field(default_factory=dict)  # by keyword


_FLAG = None  # an option that takes no value
_NAME = Parameter("an object's name")
_NEW_NAME = Parameter("a new name")
_LEVEL_OBJECT = Parameter("the name of an object in a level")
_FILE = Parameter("a file")
_CLASSES = Parameter("a class of tiles", counts=range(1, 65))
_COLOR = Parameter("a colour", lambda text: to_rgba(text, "COLOR"))
_POSITIVE = number(1e-3, 1e6)
_PAIR = number(counts=(2,), expected="2 numbers")
_POSITION = number(counts=(0, 2, 3), expected="2 or 3 numbers")
_BOX = number(counts=(0, 4), expected="4 numbers")
_NATURE = {"density": number(0.01, 100), "viscosity": number(0, 1e4)}
_PIXELS = number(1, 16384, counts=(2,), expected="a width and a height")

_FORMS = [
    Form("engineMode MODE", (choice("a mode", SCHEMES),)),
    Form("size WIDTH HEIGHT", (_PIXELS,)),
    Form("background COLOR", (_COLOR,)),
    Form(
        "load FILE [as NAME] [frames W H] [level NAME] [art PATH] [lookups] [fog COLOR] [smooth] [normals]",
        parameters=(_FILE,),
        options={
            "as": _NEW_NAME,
            "frames": _PIXELS,
            "level": Parameter("a level's name"),
            "art": _FILE,
            "lookups": _FLAG,
            "fog": _COLOR,
            "smooth": _FLAG,
            "normals": _FLAG,
        },
    ),
    Form("copy NAME as NEW", (_NAME,), options={"as": _NEW_NAME}),
    Form("place NAME X Y [Z], or place NAME at OBJECT", (_NAME, _POSITION), options={"at": _LEVEL_OBJECT}),
    Form("turn NAME DEGREES, or turn NAME X Y Z", (_NAME, number(counts=(1, 3), expected="1 or 3 numbers"))),
    Form("scale NAME FACTOR, or one for each axis", (_NAME, number(counts=(1, 2, 3), expected="1 to 3 numbers"))),
    Form("tint NAME COLOR", (_NAME, _COLOR)),
    Form("depth NAME NUMBER", (_NAME, number())),
    Form("hide NAME", (_NAME,)),
    Form("attach NAME OTHER", (_NAME, _NAME)),
    Form(
        "pool LIQUID X Y W H, or pool LIQUID at OBJECT [as NAME]",
        parameters=(Parameter("a liquid"), _BOX),
        options={"as": _NEW_NAME, "at": _LEVEL_OBJECT},
    ),
    Form(
        "fill LIQUID X Y W H, or fill LIQUID at OBJECT [density N] [viscosity N] [as NAME]",
        parameters=(Parameter("a liquid"), _BOX),
        options={"as": _NEW_NAME, "at": _LEVEL_OBJECT, **_NATURE},
    ),
    Form(
        "pour LIQUID X Y, or pour LIQUID at OBJECT [velocity X Y] [rate N] [density N] [viscosity N] [as NAME]",
        parameters=(Parameter("a liquid"), number(counts=(0, 2), expected="2 numbers")),
        options={"as": _NEW_NAME, "at": _LEVEL_OBJECT, "velocity": _PAIR, "rate": number(0, 1e6), **_NATURE},
    ),
    Form("drain X Y W H, or drain at OBJECT [as NAME]", (_BOX,), options={"as": _NEW_NAME, "at": _LEVEL_OBJECT}),
    Form("flow [cell N] [gravity X Y]", options={"cell": number(0.25, 256), "gravity": _PAIR}),
    Form("spark X Y X Y [as NAME]", (number(counts=(4,), expected="4 numbers"),), options={"as": _NEW_NAME}),
    Form(
        'text "WORDS" X Y [size N] [world] [as NAME]',
        parameters=(Parameter("the text, in quotes"), _PAIR),
        options={"as": _NEW_NAME, "size": number(1, 512), "world": _FLAG},
    ),
    Form(
        "light X Y RADIUS [cone DEGREES] [intensity N] [as NAME]",
        parameters=(_PAIR, _POSITIVE),
        options={"as": _NEW_NAME, "cone": number(1, 360), "intensity": number(0, 1000)},
    ),
    Form("ambient COLOR [above DEPTH]", (_COLOR,), options={"above": number()}),
    Form("effect SHADER [as NAME]", (Parameter("an effect"),), options={"as": _NEW_NAME}),
    Form(
        "set NAME UNIFORM VALUE...",
        parameters=(_NAME, Parameter("a uniform's name"), Parameter("a value", counts=range(1, 1025))),
    ),
    Form("solid LAYER...", (Parameter("a layer's name", counts=range(1, 65)),)),
    Form("passable CLASS...", (_CLASSES,)),
    Form(
        "shapes SOURCE [ladders CLASS...]",
        parameters=(choice("where tiles' outlines come from", ("editor", "alpha")),),
        options={"ladders": _CLASSES},
    ),
    Form(
        "camera [X Y [Z]] [lookAt X Y Z] [follow NAME] [zoom N] [fov DEGREES]",
        parameters=(_POSITION,),
        options={
            "lookAt": number(counts=(3,), expected="3 numbers"),
            "follow": _NAME,
            "zoom": number(1 / 64, 256),
            "fov": number(1, 179),
        },
    ),
    Form("viewDistance NUMBER", (number(low=0),)),
    Form("culling NAME RULE", (_NAME, choice("a rule", CULLINGS))),
    Form("renderMode NAME MODE", (_NAME, choice("a render mode", MODES))),
    Form("bindInput NAME", (_NAME,)),
    Form("bindKey NAME KEY ACTION", (_NAME, Parameter("a key", key_name), choice("an action", ACTIONS))),
    Form("speed NAME NUMBER", (_NAME, number(0, 1e6))),
    Form(
        "bindAnim NAME spin|bob|frames|TAG ... [fps N] [on KEY|STATE]",
        parameters=(
            _NAME,
            Parameter("spin, bob, frames or a sheet's animation"),
            Parameter("its values", counts=range(4097)),
        ),
        options={"fps": _POSITIVE, "on": Parameter("a key or a state", read_trigger)},
    ),
    Form(
        "bindPath NAME X Y [Z] ..., or NAME POLYLINE [smooth] [speed N] [once|loop|pingpong]",
        parameters=(_NAME, Parameter("points, or a polyline's name", counts=range(1, 3 * MAX_POINTS))),
        options={"smooth": _FLAG, "speed": number(low=0), **dict.fromkeys(REPEATS, _FLAG)},
    ),
]
FORMS = {form.usage.split()[0]: form for form in _FORMS}
