"""A scene's flowing liquid: the nodes that `fill`, `pour` and `drain` make, and the flow that plays them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from renderer.api.frame import Frame
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.play import Flow, Fluid
from renderer.play.flow.built_in import Nature
from renderer.play.flow.flow import FlowFullError
from renderer.play.pool import Body
from renderer.script.node import Node
from renderer.script.problems import Problem, Token
from renderer.script.scene_state import SceneState
from renderer.script.terrains import SceneTerrains

_MOVABLE = frozenset({"hide", "bindKey", "copy", "place", "attach", "bindInput", "speed", "bindAnim", "bindPath"})


@dataclass(slots=True, eq=False, kw_only=True)
class FluidNode(Node):
    """One kind of flowing liquid. While it is hidden it still flows."""

    noun = "a flowing liquid"
    commands = frozenset({"depth", "hide", "bindKey", "set"})

    written: Token  # where the script first names it
    is_named: bool  # by `as`
    nature: Nature
    fills: list[tuple[Rect, Token]] = field(default_factory=list)
    depth: float = 300


@dataclass(slots=True, eq=False, kw_only=True)
class SpoutNode(Node):
    """The spouts that one `pour` command made. They stop while it is hidden."""

    noun = "a spout"
    commands = _MOVABLE

    fluid: FluidNode
    offsets: Array  # of each spout from the node's position
    velocity: Point
    rate: float


@dataclass(slots=True, eq=False, kw_only=True)
class DrainNode(Node):
    """The drains that one `drain` command made. They stop while it is hidden."""

    noun = "a drain"
    commands = _MOVABLE

    rects: list[Rect]  # from the node's position


class SceneFlow:
    """All of a scene's kinds share one flow, held by the layers that are solid from the side."""

    def __init__(self, scene: SceneState) -> None:
        nodes = scene.all(FluidNode)
        layers = scene.layers_that_hold_liquid
        if not layers:
            raise Problem(nodes[0].written, "flowing liquid needs a level with a layer of square tiles to hold it")
        self._terrains = SceneTerrains(scene, layers)
        self._spouts = scene.all(SpoutNode)
        self._drains = scene.all(DrainNode)
        self.fluids: dict[FluidNode, Fluid] = {}
        blamed = nodes[0].written
        try:
            self._flow = Flow(self._terrains.all, cell=scene.flow_cell, gravity=scene.flow_gravity)
            for node in nodes:
                blamed = node.written
                self.fluids[node] = self._flow.add(node.shader, *node.nature)
            # Where two overlap, the first in the script stays.
            fills = [(rect, words, node) for node in nodes for rect, words in node.fills]
            for rect, words, node in sorted(fills, key=lambda fill: fill[1].line):
                blamed = words
                self.fluids[node].fill(rect)
        except ArgumentError as error:
            raise Problem(blamed, str(error)) from None

    def update(self, dt: float, bodies: Sequence[Body]) -> None:
        self._terrains.place()
        for spout in self._spouts:
            for position in spout.offsets + spout.drawn_position[:2] if spout.visible else ():
                with suppress(FlowFullError):  # it waits for room
                    self.fluids[spout.fluid].pour(position, spout.velocity, spout.rate * dt)
        for drain in self._drains:
            for rect in drain.rects if drain.visible else ():
                for fluid in self.fluids.values():
                    fluid.drain((*np.add(rect.position, drain.drawn_position[:2]), *rect.size))
        self._flow.update(dt, bodies)

    def render(self, frame: Frame) -> None:
        for node, fluid in self.fluids.items():
            fluid.liquid = node.shader if node.visible else None
            fluid.depth = node.depth
        self._flow.render(frame)
