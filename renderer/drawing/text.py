"""Put a laid-out block of text into a frame."""

import cmath
import math
from typing import Any

from renderer import checks
from renderer.color import to_word
from renderer.drawing.call_writer import CallWriter
from renderer.drawing.font import Block
from renderer.drawing.shaders import Material

_PLAIN_SCALE, _NONE = 1, 0


def draw_text(
    emit: CallWriter, block: Block, position: Any, depth: Any, color: Any, anchor: Any, scale: Any, angle: Any,
    blend: str, material: Material | None,
) -> None:  # fmt: skip
    corner, turn = complex(*checks.point("position", position)) - emit.space.origin, 1 + 0j
    if not (scale is _PLAIN_SCALE and angle is anchor is _NONE):  # most labels have none of these to check
        scale, angle = checks.number("scale", scale, -1e6, 1e6), checks.number("angle", angle) % 360
        turn, (across, down) = cmath.rect(scale, math.radians(angle)), checks.pair("anchor", anchor)
        corner -= complex(round(across * block.size[0]), round(down * block.size[1])) * turn
    look = emit.depth(depth), scale, angle, to_word(color), emit.blend_flags(blend), emit.sprite_state(material)
    calls = emit.calls
    for glyphs, pens, offset in block.lines:
        calls.glyphs.runs.append((calls.mark(), len(pens), corner + offset * turn, turn, *look))
        calls.glyphs.pens += pens
        calls.stage_all(glyphs)
