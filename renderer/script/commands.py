"""Carry commands out. Each is the method of its name, and is given its arguments."""

from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import brief, suggest
from renderer.base.rect import Rect
from renderer.play import Pool, Route
from renderer.play.route import REPEATS
from renderer.resources.image import Texture
from renderer.script.anims import read_anim
from renderer.script.cast import has_square_cells
from renderer.script.grammar import FORMS, as_number, read_number
from renderer.script.interpreter import MAX_THINGS, Interpreter, file_name
from renderer.script.parser import Argument
from renderer.script.problems import Problem
from renderer.script.things import Basin, Label, Lamp, Lighting, ScreenEffect, Sectors, Solid, Spark, Sprite

MAX_ATTACHMENTS = 16  # in a chain
_ROUTE_SECONDS = 8  # with no speed given
_POOL_COLUMNS = 1024


class Commands(Interpreter):
    # The scene

    def engine_mode(self, mode: Argument) -> None:
        self.cast.chosen_mode = mode.value

    def size(self, size: Argument) -> None:
        if any(side % 1 for side in size.value):
            raise Problem(size.place, "expected whole pixels")

    def background(self, color: Argument) -> None:
        self.cast.background = color.value

    def view_distance(self, distance: Argument) -> None:
        self.cast.view_distance = distance.value

    def solid(self, layers: Argument) -> None:
        square = [(tiles, layer) for tiles in self._levels() for layer in tiles.level.layers if has_square_cells(layer)]
        known = [layer.name for _, layer in square]
        for word in layers.tokens:
            if word.text not in known:
                raise Problem(
                    word, f"expected a layer of square tiles, not {brief(word.text)}; {suggest(word.text, known)}"
                )
        self.cast.solid_layers = [
            *(self.cast.solid_layers or []),
            *(each for each in square if each[1].name in layers.value),
        ]

    def passable(self, classes: Argument) -> None:
        levels = [tiles.level for tiles in self._levels()]
        known = {name for level in levels for layer in level.layers for name in layer.value_names.values()}
        for word in classes.tokens:
            if word.text not in known and not any(len(level.tileset.find(word.text)) for level in levels):
                raise Problem(
                    word, f"expected a class of tiles or an IntGrid value's name, and no level has {brief(word.text)}"
                )
        self.cast.passable.update(classes.value)

    def camera(self, place: Argument) -> None:
        camera, command = self.cast.camera, self._command
        if "follow" in command.options:
            camera.follows = self._thing(command.options["follow"], "place")
        if len(place.value) == 3:
            camera.eye = tuple(place.value)
        elif place.value:
            camera.center = tuple(place.value)
        camera.target = tuple(command.option("lookAt", ())) or camera.target
        camera.zoom, camera.fov = command.option("zoom", camera.zoom), command.option("fov", camera.fov)
        if camera.eye and camera.eye == camera.target:
            raise Problem(place.place, "the camera cannot look at its own position")

    # New objects

    def load(self, file: Argument) -> None:
        options = {keyword: each.value for keyword, each in self._command.options.items() if keyword != "as"}
        self._add(self._assets.load(file.value, **options), file.value, file_name(file.value), must_be_new=True)

    def copy(self, name: Argument) -> None:
        if "as" not in self._command.options:
            raise Problem(name.place.after(), f"expected as and a new name. It is written: {FORMS['copy'].usage}")
        self._add(twin := self._thing(name).duplicate())
        twin.visible = True
        if isinstance(twin, Spark):
            twin.seed = len(self.cast.things)

    def pool(self, liquid: Argument, box: Argument) -> None:
        shader = self._shader(liquid, self._renderer.load_liquid)
        if self._placed(box, "4 numbers"):
            areas = [Rect(*box.value)]
        else:
            areas = [area for area, _ in self._objects(self._command.options["at"].place)]
        if len(areas) + sum(len(basin.pools) for basin in self.cast.all(Basin)) > MAX_THINGS:
            raise Problem(liquid.place, f"a scene may have {MAX_THINGS:,} pools")
        pools = [
            Pool(shader, area, spacing=max(area.width / _POOL_COLUMNS, 4), seed=seed)
            for seed, area in enumerate(areas, len(self.cast.things))
        ]
        offsets = np.array([area.position for area in areas]) - areas[0].position
        self._add(Basin(pools=pools, offsets=offsets, shader=shader, position=_triple(areas[0].position)), liquid.value)

    def spark(self, ends: Argument) -> None:
        span = complex(*ends.value[2:]) - complex(*ends.value[:2])
        self._add(Spark(position=_triple(ends.value[:2]), span=span, seed=len(self.cast.things)), "spark")

    def text(self, words: Argument, place: Argument) -> None:
        option = self._command.option
        font, text = self._assets.font(round(option("size", 16))), words.value.replace("\\n", "\n")
        self._add(Label(text=text, font=font, in_world=option("world", False), position=_triple(place.value)), "text")

    def light(self, place: Argument, radius: Argument) -> None:
        option = self._command.option
        self._add(
            Lamp(
                position=_triple(place.value),
                radius=radius.value,
                cone=option("cone", 360),
                intensity=option("intensity", 1),
            ),
            "light",
        )

    def ambient(self, color: Argument) -> None:
        if not self.cast.all(Lighting):
            self._add(Lighting(above=None), "ambient")
        lighting = self.cast.all(Lighting)[0]
        lighting.tint, lighting.above = color.value, self._command.option("above")
        self._check_lighting(lighting)

    def effect(self, shader: Argument) -> None:
        depth = ScreenEffect().depth + len(self.cast.all(ScreenEffect))  # so that they run in the script's order
        self._add(ScreenEffect(shader=self._shader(shader, self._renderer.load_effect), depth=depth), shader.value)

    # Properties

    def place(self, name: Argument, place: Argument) -> None:
        thing = self._thing(name)
        if self._placed(place, "2 or 3 numbers"):
            position = place.value
        else:
            area = self._objects(self._command.options["at"].place)[0][0]
            position = [area.center[0], area.bottom - thing.size[1] / 2] if isinstance(thing, Sprite) else area.center
        if thing is self.cast.camera:
            self.camera(Argument(position, place.tokens, place.place))
        elif len(position) > thing.axes:
            raise Problem(place.place, f"{thing.noun} is flat, so expected 2 numbers; depth puts it in front or behind")
        thing.position = _triple(position)

    def turn(self, name: Argument, degrees: Argument) -> None:
        thing = self._thing(name)
        if len(degrees.value) > 1 and thing.axes < 3:
            raise Problem(degrees.place, f"expected one angle for {thing.noun}")
        thing.angle = np.array([0, 0, *degrees.value][-3:], float)

    def scale(self, name: Argument, factors: Argument) -> None:
        thing = self._thing(name)
        if isinstance(thing, Label) and len(factors.value) > 1:
            raise Problem(factors.place, "expected 1 number for a text")
        if len(factors.value) not in (1, thing.axes):
            raise Problem(factors.place, f"expected 1 or {thing.axes} numbers for {thing.noun}")
        thing.scale = np.resize(factors.value, 3)

    def tint(self, name: Argument, color: Argument) -> None:
        self._thing(name).tint = color.value

    def depth(self, name: Argument, depth: Argument) -> None:
        thing = self._thing(name)
        thing.depth = depth.value
        if isinstance(thing, Lighting):
            self._check_lighting(thing)

    def hide(self, name: Argument) -> None:
        self._thing(name).visible = False

    def attach(self, name: Argument, other: Argument) -> None:
        thing, chain = self._thing(name), [self._thing(other, "attach")]
        while chain[-1].parent:
            chain.append(chain[-1].parent)
        if thing in chain or any(each.parent is thing for each in self.cast.things) or len(chain) > MAX_ATTACHMENTS:
            raise Problem(
                other.place, f"attach from the root outwards, at most {MAX_ATTACHMENTS} deep, and never in a circle"
            )
        thing.parent = chain[0]

    def render_mode(self, name: Argument, mode: Argument) -> None:
        self._thing(name).mode = mode.value

    def culling(self, name: Argument, rule: Argument) -> None:
        self._thing(name).culling = rule.value

    def set(self, name: Argument, uniform: Argument, words: Argument) -> None:
        shader = self._thing(name).shader
        current, values = shader[uniform.value], [_value(word) for word in words.value]
        if current is None or isinstance(current, Texture):
            shader[uniform.value] = self._assets.texture(" ".join(words.value))
        elif isinstance(current, tuple) and isinstance(current[0], float) and {*values} <= {0, 1}:
            shader[uniform.value] = [float(each) for each in values] if len(values) > 1 else values[0]  # 1 0 0 is red
        else:
            shader[uniform.value] = values if len(values) > 1 else values[0]

    # Bindings

    def bind_input(self, name: Argument) -> None:
        self._thing(name).standard_keys = True

    def bind_key(self, name: Argument, key: Argument, action: Argument) -> None:
        self._thing(name).keys[key.value] = action.value

    def speed(self, name: Argument, speed: Argument) -> None:
        self._thing(name).speed = speed.value

    def bind_anim(self, name: Argument, kind: Argument, values: Argument) -> None:
        thing = self._thing(name)
        thing.anims.append(read_anim(thing, kind.place, values, self._command, self._frame))

    def bind_path(self, name: Argument, words: Argument) -> None:
        thing, command = self._thing(name), self._command
        deep = any(isinstance(each, Solid | Sectors) for each in self.cast.things)
        axes = 3 if thing is self.cast.camera and deep else thing.axes
        if len(words.value) == 1 and as_number(words.value[0]) is None:
            points = self._objects(words.place)[0][1]
            if not len(points):
                raise Problem(words.place, "expected a polyline or a polygon, and this object has no points")
            points = np.pad(points, ((0, 0), (0, axes - 2)))
        else:
            numbers = [read_number(word) for word in words.tokens]
            if len(numbers) % axes:
                raise Problem(words.place, f"expected {axes} numbers for each point, and there are {len(numbers)}")
            points = np.reshape(numbers, (-1, axes))
        repeats = [each for each in REPEATS if each in command.options] or ["loop"]
        if len(repeats) > 1:
            raise Problem(command.options[repeats[1]].place, f"expected just one of {', '.join(REPEATS)}")
        thing.route = Route(points, smooth=command.option("smooth", False), repeat=repeats[0])
        thing.route_speed = command.option("speed", thing.route.length / _ROUTE_SECONDS)
        thing.position = thing.on_route = _triple(thing.route.at(0))

    def _placed(self, numbers: Argument, expected: str) -> bool:
        """Whether by numbers, rather than by `at`."""
        if bool(numbers.value) == ("at" in self._command.options):
            raise Problem(numbers.place, f"expected either {expected}, or at and the name of an object in a level")
        return bool(numbers.value)

    def _check_lighting(self, lighting: Lighting) -> None:
        if lighting.above is not None and np.float32(lighting.above) >= np.float32(lighting.depth):
            raise Problem(
                self._command.words[-1],
                f"ambient is at depth {lighting.depth:g}, so it cannot begin above {lighting.above:g}",
            )


def _triple(numbers: Any) -> Array:
    return np.array([*numbers, 0][:3], float)


def _value(word: str) -> Any:
    """A number as it is written, so that 1.0 0.5 0.0 and 255 128 0 are both colours; a truth; or a colour's name."""
    if (number := as_number(word)) is None:
        return {"true": True, "false": False}.get(word.lower(), word)
    return int(number) if word.isdecimal() and number < 2**32 else number
