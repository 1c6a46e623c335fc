"""What the commands for flowing liquid do."""

import numpy as np

from renderer.play.flow.built_in import NATURES, Nature
from renderer.script.flowing import DrainNode, FluidNode, SpoutNode
from renderer.script.interpreter import Interpreter
from renderer.script.node import to_xyz
from renderer.script.parser import Argument
from renderer.script.problems import Problem

_POUR_RATE = 600  # square units a second


class FlowCommands(Interpreter):
    """The part of `Commands` for `flow`, `fill`, `pour` and `drain`."""

    def flow(self) -> None:
        """Set the flow's cell and gravity. What this line leaves out stays as it was."""
        self.scene.flow_cell = self._statement.option("cell", self.scene.flow_cell)
        self.scene.flow_gravity = self._statement.option("gravity", self.scene.flow_gravity)

    def fill(self, liquid: Argument, box: Argument) -> None:
        """Start with liquid in a rectangle, or in each level object that `at` names. `as` makes it a new kind."""
        rects = self._rects(box)
        fluid = self._fluid(liquid, is_named="as" in self._statement.options)
        fluid.fills += [(rect, liquid.span.through(self._statement.words[-1])) for rect in rects]

    def pour(self, liquid: Argument, position: Argument) -> None:
        """Add a spout at a position, or one in the middle of each level object that `at` names."""
        at = self._at_option(instead_of=position, expected="2 numbers")
        points = np.array([each.rect.center for each in self._level_objects(at.span)] if at else [position.value])
        node = SpoutNode(
            fluid=self._fluid(liquid, is_named=False),
            position=to_xyz(points[0]),
            offsets=points - points[0],
            velocity=self._statement.option("velocity", (0, 60)),
            rate=self._statement.option("rate", _POUR_RATE),
        )
        self._add(node, "pour")

    def drain(self, box: Argument) -> None:
        """Take away all flowing liquid that enters a rectangle, or any level object that `at` names."""
        rects = self._rects(box)
        if min(min(rect.size) for rect in rects) < 0:
            raise Problem(box.span, "expected a width and a height that are not negative")
        x, y = rects[0].position
        offsets = [rect._replace(x=rect.x - x, y=rect.y - y) for rect in rects]
        self._add(DrainNode(position=to_xyz((x, y)), rects=offsets), "drain")

    def _fluid(self, liquid: Argument, *, is_named: bool) -> FluidNode:
        """The kind that goes by this name or was made from it, or else a new one. The line may change how it flows."""
        known = self.scene.names.get(liquid.value)
        if not isinstance(known, FluidNode):
            unnamed = (each for each in self.scene.all(FluidNode) if not each.is_named)
            known = next((each for each in unnamed if each.written.text == liquid.value), None)
        if known is None or is_named:
            nature = known.nature if known else NATURES.get(liquid.value, Nature())
            shader = self._shader(liquid, self._renderer.load_liquid, is_named=is_named)
            known = FluidNode(written=liquid.span, is_named=is_named, shader=shader, nature=nature)
            self._add(known, liquid.value, is_named=is_named)
        known.nature = Nature(*(self._statement.option(name, old) for name, old in known.nature._asdict().items()))
        return known
