"""Put a laid-out block of text into a frame."""

import cmath
import math
from typing import Any

import numpy as np

from renderer import checks
from renderer.color import to_word
from renderer.drawing.emitter import Emitter
from renderer.drawing.font import Block
from renderer.drawing.shaders import Material
from renderer.drawlist.rows import ROW

# A staged call, with its row's fields laid open.
_GLYPH = np.dtype([("depth", "<f4"), *((name, ROW[name]) for name in ROW.names or ()), ("state", "<u4")])


def draw_text(
    emit: Emitter, block: Block, position: Any, depth: Any, color: Any, anchor: Any, scale: Any, angle: Any,
    blend: str, material: Material | None,
) -> None:  # fmt: skip
    glyphs = block.glyphs.ravel().copy().view(_GLYPH)
    across, down = checks.pair("anchor", anchor)
    inset = complex(round(across * block.size[0]), round(down * block.size[1]))
    place, corners = complex(*checks.point("position", position)) - emit.space.origin, glyphs["position"]
    scale, angle = checks.number("scale", scale, -1e6, 1e6), checks.number("angle", angle) % 360
    if scale != 1 or angle:
        turn = cmath.rect(scale, math.radians(angle))
        corners *= turn
        inset *= turn
        glyphs["size"] *= scale
        glyphs["angle"] = angle
    corners += place - inset
    glyphs["depth"], glyphs["tint"] = emit.depth(depth), to_word(color)
    if flags := emit.blend_flags(blend):
        glyphs["word"] |= flags
    if material is not None:
        glyphs["state"] = emit.sprite_state(material)
    emit.calls.stage(glyphs.data)
