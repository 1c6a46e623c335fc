"""Step what a scene's shaders remember, at a fixed rate."""

import math

from renderer.resources.shaders import MAX_STEPS, Liquid
from renderer.script.node import Node
from renderer.script.node_kinds import ShaderNode

STEPS_A_SECOND = 60
_ROUNDING = 1e-4  # of a step: a sum of updates may fall just short of the time that it stands for


class ShaderClock:
    """Copies of a shader share what it remembers, so one of them is stepped for all."""

    def __init__(self, nodes: list[Node]) -> None:
        self._steps = 0
        self._by_file: dict[object, Liquid] = {}
        # Buffers get the values of the copy that is stepped, so one that is drawn comes before one that is only loaded.
        for node in sorted(nodes, key=lambda node: isinstance(node, ShaderNode)):
            if node.shader is not None:
                self._by_file.setdefault(node.shader._instance.file, node.shader)

    def advance_to(self, time: float) -> None:
        """Make the steps that are due by `time` seconds."""
        due = math.floor(time * STEPS_A_SECOND + _ROUNDING) if math.isfinite(time) else 0
        for shader in filter(_remembers, self._by_file.values()):
            for done in range(self._steps, due, MAX_STEPS):
                shader.step(min(due - done, MAX_STEPS))
        self._steps = max(self._steps, due)


def _remembers(shader: Liquid) -> bool:
    """It is asked each time, since saving the file may change the answer."""
    return bool(shader._instance.compiled.buffers or shader._owned_states())
