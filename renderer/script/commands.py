"""What each command does."""

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import brief, suggest
from renderer.play import Pool, Route
from renderer.play.route import REPEATS
from renderer.resources.resource import Resource
from renderer.script.animation_arguments import read_animation
from renderer.script.flow_commands import FlowCommands
from renderer.script.grammar import FORMS
from renderer.script.interpreter import MAX_NODES, file_name
from renderer.script.node import to_xyz
from renderer.script.node_kinds import (
    AmbientNode,
    EffectNode,
    LightNode,
    ModelNode,
    PoolNode,
    SparkNode,
    SpriteNode,
    TextNode,
    WorldNode,
)
from renderer.script.parameters import as_number, read_number
from renderer.script.parser import Argument
from renderer.script.problems import Problem
from renderer.script.scene_state import object_layers, square_layers

MAX_ATTACHMENTS = 16  # in a chain
_ROUTE_SECONDS = 8  # for one pass, with no speed given
_MAX_POOL_COLUMNS = 1024


class Commands(FlowCommands):
    """A method for each command in `FORMS`. It is given the arguments, and reads options from the statement."""

    # The scene

    def engine_mode(self, mode: Argument) -> None:
        """Choose the standard keys, and how they move things."""
        self.scene.chosen_mode = mode.value

    def size(self, size: Argument) -> None:
        """Check the window's size. It is `wanted_size` that reads it, before there is a renderer."""
        if any(side % 1 for side in size.value):
            raise Problem(size.span, "expected whole pixels")

    def background(self, color: Argument) -> None:
        """Set the colour behind everything."""
        self.scene.background = color.value

    def view_distance(self, distance: Argument) -> None:
        """Set how far from the camera models are drawn."""
        self.scene.view_distance = distance.value

    def solid(self, layers: Argument) -> None:
        """Make the layers of these names solid, in every level loaded so far."""
        candidates = [each for node in self._levels() for each in (*square_layers(node), *object_layers(node))]
        known = [each.layer.name for each in candidates]
        for word in layers.words:
            if word.text not in known:
                hint = suggest(word.text, known)
                raise Problem(word, f"expected a layer of square tiles or of objects, not {brief(word.text)}; {hint}")
        earlier = self.scene.chosen_solid_layers or []
        self.scene.chosen_solid_layers = earlier + [each for each in candidates if each.layer.name in layers.value]

    def passable(self, classes: Argument) -> None:
        """Let bodies pass through tiles of these classes."""
        self._check_classes(classes)
        self.scene.passable.update(classes.value)

    def shapes(self, source: Argument) -> None:
        """Give solid tiles their own outlines, and let platformers climb ladders."""
        if ladders := self._statement.options.get("ladders"):
            self._check_classes(ladders)
            self.scene.ladder_classes = list(ladders.value)
        self.scene.shapes = source.value

    def _check_classes(self, classes: Argument) -> None:
        levels = [node.level for node in self._levels()]
        names = {name for level in levels for layer in level.layers for name in layer.value_names.values()}
        names.update(placed.type for level in levels for placed in level.objects())
        for word in classes.words:
            is_known = word.text in names or any(len(level.tileset.find(word.text)) for level in levels)
            if not is_known:
                message = f"expected a class of tiles or an IntGrid value's name, and no level has {brief(word.text)}"
                raise Problem(word, message)

    def camera(self, position: Argument) -> None:
        """Set up the camera. What this line leaves out stays as it was."""
        camera = self.scene.camera
        statement = self._statement
        if "follow" in statement.options:
            camera.follows = self._node(statement.options["follow"], taking="place")
        if len(position.value) == 3:
            camera.eye = tuple(position.value)
        elif position.value:
            camera.center = tuple(position.value)
        if "lookAt" in statement.options:
            camera.target = tuple(statement.option("lookAt"))
        camera.zoom = statement.option("zoom", camera.zoom)
        camera.fov = statement.option("fov", camera.fov)
        if camera.eye and camera.eye == camera.target:
            raise Problem(position.span, "the camera cannot look at its own position")

    # New objects

    def load(self, file: Argument) -> None:
        """Load a file as an object. Without `as`, it goes by its path as written and by its file name."""
        options = {keyword: each.value for keyword, each in self._statement.options.items() if keyword != "as"}
        node = self._assets.load(file.value, **options)
        self._add(node, file.value, file_name(file.value), must_be_new=True)

    def copy(self, name: Argument) -> None:
        """Add a copy of an object as it is so far. The copy shows even if the original is hidden."""
        if "as" not in self._statement.options:
            raise Problem(name.span.after(), f"expected as and a new name. It is written: {FORMS['copy'].usage}")
        twin = self._node(name).duplicate()
        self._add(twin)
        twin.visible = True
        if isinstance(twin, SparkNode):
            twin.seed = len(self.scene.nodes)

    def pool(self, liquid: Argument, box: Argument) -> None:
        """Add a pool in a rectangle, or one in each level object that `at` names."""
        shader = self._shader(liquid, self._renderer.load_liquid)
        rects = self._rects(box)
        pools_so_far = sum(len(node.pools) for node in self.scene.all(PoolNode))
        if pools_so_far + len(rects) > MAX_NODES:
            raise Problem(liquid.span, f"a scene may have {MAX_NODES:,} pools")
        pools = [
            Pool(shader, rect, spacing=max(rect.width / _MAX_POOL_COLUMNS, 4), seed=seed)
            for seed, rect in enumerate(rects, start=len(self.scene.nodes))
        ]
        origin = rects[0].position
        offsets = np.array([rect.position for rect in rects]) - origin
        self._add(PoolNode(pools=pools, offsets=offsets, shader=shader, position=to_xyz(origin)), liquid.value)

    def spark(self, ends: Argument) -> None:
        """Add a spark between two points."""
        start = ends.value[:2]
        end = ends.value[2:]
        node = SparkNode(position=to_xyz(start), to_end=complex(*end) - complex(*start), seed=len(self.scene.nodes))
        self._add(node, "spark")

    def text(self, words: Argument, position: Argument) -> None:
        """Add text, on the screen or in the world."""
        statement = self._statement
        node = TextNode(
            text=words.value.replace("\\n", "\n"),
            font=self._assets.font(round(statement.option("size", 16))),
            in_world=statement.option("world", False),
            position=to_xyz(position.value),
        )
        self._add(node, "text")

    def light(self, position: Argument, radius: Argument) -> None:
        """Add a light."""
        node = LightNode(
            position=to_xyz(position.value),
            radius=radius.value,
            cone=self._statement.option("cone", 360),
            intensity=self._statement.option("intensity", 1),
        )
        self._add(node, "light")

    def ambient(self, color: Argument) -> None:
        """Set the ambient light. A scene has only one, so a second line changes the first."""
        if not self.scene.all(AmbientNode):
            self._add(AmbientNode(), "ambient")
        node = self.scene.all(AmbientNode)[0]
        node.tint = color.value
        node.above = self._statement.option("above")
        self._check_ambient_depths(node)

    def effect(self, shader: Argument) -> None:
        """Add an effect over the whole screen."""
        node = EffectNode(shader=self._shader(shader, self._renderer.load_effect))
        node.depth += len(self.scene.all(EffectNode))  # so that they run in the script's order
        self._add(node, shader.value)

    # Properties

    def place(self, name: Argument, numbers: Argument) -> None:
        """Move an object to a position, or to the first level object that `at` names. An image stands on that."""
        node = self._node(name)
        at = self._at_option(instead_of=numbers, expected="2 or 3 numbers")
        if at is None:
            position = numbers.value
        else:
            rect = self._level_objects(at.span)[0].rect
            position = rect.center
            if isinstance(node, SpriteNode):
                position = rect.center[0], rect.bottom - node.size[1] / 2
        if node is self.scene.camera:
            self.camera(Argument(position, words=numbers.words, span=numbers.span))
        elif len(position) > node.axes:
            message = f"{node.noun} is flat, so expected 2 numbers; depth puts it in front or behind"
            raise Problem(numbers.span, message)
        node.position = to_xyz(position)

    def turn(self, name: Argument, degrees: Argument) -> None:
        """Set an object's angle. A single number is about z."""
        node = self._node(name)
        angles = degrees.value
        if len(angles) == 1:
            angles = [0, 0, *angles]
        elif node.axes < 3:
            raise Problem(degrees.span, f"expected one angle for {node.noun}")
        node.angle = np.array(angles, float)

    def scale(self, name: Argument, factors: Argument) -> None:
        """Set an object's scale, with one factor or one for each axis."""
        node = self._node(name)
        if isinstance(node, TextNode) and len(factors.value) > 1:
            raise Problem(factors.span, "expected 1 number for a text")
        if len(factors.value) not in (1, node.axes):
            raise Problem(factors.span, f"expected 1 or {node.axes} numbers for {node.noun}")
        node.scale = np.resize(factors.value, 3)

    def tint(self, name: Argument, color: Argument) -> None:
        """Set an object's colour."""
        self._node(name).tint = color.value

    def depth(self, name: Argument, depth: Argument) -> None:
        """Put an object in front of or behind others."""
        node = self._node(name)
        node.depth = depth.value
        if isinstance(node, AmbientNode):
            self._check_ambient_depths(node)

    def hide(self, name: Argument) -> None:
        """Make an object invisible."""
        self._node(name).visible = False

    def attach(self, name: Argument, other: Argument) -> None:
        """Measure an object's position from another's, so that it moves with that one."""
        node = self._node(name)
        parent = self._node(other, taking="attach")
        ancestors = [parent]
        while ancestors[-1].parent:
            ancestors.append(ancestors[-1].parent)
        has_children = any(each.parent is node for each in self.scene.nodes)
        if node in ancestors or has_children or len(ancestors) > MAX_ATTACHMENTS:
            message = f"attach from the root outwards, at most {MAX_ATTACHMENTS} deep, and never in a circle"
            raise Problem(other.span, message)
        node.parent = parent

    def render_mode(self, name: Argument, mode: Argument) -> None:
        """Choose how a model's faces are drawn."""
        self._model_node(name).mode = mode.value

    def culling(self, name: Argument, rule: Argument) -> None:
        """Choose how the view distance applies to a model."""
        self._model_node(name).culling = rule.value

    def set(self, name: Argument, uniform: Argument, words: Argument) -> None:
        """Set a uniform of an object's shader. The uniform's type says how the words are read."""
        shader = self._node(name).shader
        assert shader is not None  # only nodes with one take this command
        current = shader[uniform.value]
        if current is None or isinstance(current, Resource):  # a sampler
            shader[uniform.value] = self._assets.texture(" ".join(words.value))
            return
        values = [_uniform_value(word) for word in words.value]
        is_float_vector = isinstance(current, tuple) and isinstance(current[0], float)
        if len(values) == 1:
            shader[uniform.value] = values[0]
        elif is_float_vector and all(value in (0, 1) for value in values):
            shader[uniform.value] = [float(value) for value in values]  # 1 0 0 is red, not nearly black
        else:
            shader[uniform.value] = values

    # Bindings

    def bind_input(self, name: Argument) -> None:
        """Give an object the mode's standard keys, and the mouse."""
        self._node(name).standard_keys = True

    def bind_key(self, name: Argument, key: Argument, action: Argument) -> None:
        """Make a key do something to an object."""
        self._node(name).keys[key.value] = action.value

    def speed(self, name: Argument, speed: Argument) -> None:
        """Set how fast keys move an object."""
        self._node(name).speed = speed.value

    def bind_anim(self, name: Argument, kind: Argument, values: Argument) -> None:
        """Add an animation to an object."""
        node = self._node(name)
        trigger = self._statement.option("on")
        fps = self._statement.option("fps")
        animation = read_animation(node, kind.span, values, trigger=trigger, fps=fps, find=self._node_or_file)
        node.animations.append(animation)

    def bind_path(self, name: Argument, path: Argument) -> None:
        """Send an object along a path, and put it at the start."""
        node = self._node(name)
        statement = self._statement
        scene_is_3d = any(isinstance(each, ModelNode | WorldNode) for each in self.scene.nodes)
        axes = 3 if node is self.scene.camera and scene_is_3d else node.axes
        points = self._path_points(path, axes)
        repeats = [each for each in REPEATS if each in statement.options] or ["loop"]
        if len(repeats) > 1:
            raise Problem(statement.options[repeats[1]].span, f"expected just one of {', '.join(REPEATS)}")
        node.route = Route(points, smooth=statement.option("smooth", False), repeat=repeats[0])
        node.route_speed = statement.option("speed", node.route.length / _ROUTE_SECONDS)
        node.route_point = to_xyz(node.route.at(0))
        node.position = node.route_point

    def _path_points(self, path: Argument, axes: int) -> Array:
        """The points of a path, which is written as numbers or as the name of a polyline in a level."""
        if len(path.value) == 1 and as_number(path.value[0]) is None:
            points = self._level_objects(path.span)[0].points
            if not len(points):
                raise Problem(path.span, "expected a polyline or a polygon, and this object has no points")
            return np.pad(points, ((0, 0), (0, axes - 2)))
        numbers = [read_number(word) for word in path.words]
        if len(numbers) % axes:
            raise Problem(path.span, f"expected {axes} numbers for each point, and there are {len(numbers)}")
        return np.reshape(numbers, (-1, axes))

    def _model_node(self, name: Argument) -> ModelNode:
        node = self._node(name)
        assert isinstance(node, ModelNode)  # no other kind takes the commands that call this
        return node

    def _check_ambient_depths(self, node: AmbientNode) -> None:
        if node.above is not None and np.float32(node.above) >= np.float32(node.depth):
            message = f"ambient is at depth {node.depth:g}, so it cannot begin above {node.above:g}"
            raise Problem(self._statement.words[-1], message)


def _uniform_value(word: str) -> bool | float | str:
    """Read a word as true or false, a number, or else a colour's name.

    A whole number stays an int, so that 1.0 0.5 0.0 and 255 128 0 are both colours.
    """
    number = as_number(word)
    if number is None:
        return {"true": True, "false": False}.get(word.lower(), word)
    return int(number) if word.isdecimal() and number < 2**32 else number
