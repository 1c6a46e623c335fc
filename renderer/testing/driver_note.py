"""Describe what draws a renderer's pictures, so exactly that two equal descriptions mean the same pixels.

A driver's name is not enough. llvmpipe compiles for the processor that it finds, and numpy chooses its routines in the
same way, so the note ends with a checksum of sums that both have really done.
"""

import os
import platform
import zlib

import numpy as np

from renderer.api.renderer import Renderer
from renderer.api.tooling import drawing_aside, is_on_linear_path
from renderer.engine.draw_context import WHOLE_TARGET
from renderer.gpu import linear_path
from renderer.gpu.context import driver_name
from renderer.gpu.device import Device
from renderer.gpu.program import Program, pipeline_source
from renderer.gpu.render_state import REPLACE
from renderer.gpu.target import Target

_checksums: dict[str, int] = {}  # by the driver's name


def driver_note(renderer: Renderer) -> str:
    """One line: the driver and its version, the system, the state of the linear path, and the checksum."""
    with drawing_aside(renderer) as device:
        name = driver_name(device.ctx)
        if name not in _checksums:
            _checksums[name] = zlib.crc32(_shader_sums(device) + _numpy_sums())
    path = "off"
    if is_on_linear_path(renderer):  # "on" has it from the first quad, and "auto" from some later one
        path = os.environ.get(linear_path.SETTING, "").lower() or "auto"
    return f"{name}; {platform.system()} {platform.machine()}; linear path {path}; arithmetic {_checksums[name]:08x}"


def _shader_sums(device: Device) -> bytes:
    program = Program(device, pipeline_source(WHOLE_TARGET), pipeline_source("testing/arithmetic.frag"))
    target = Target(device, (31, 29), dtypes=("f4",))
    with device.drawing_to(target.framebuffer):
        device.apply(REPLACE, target.framebuffer)
        program.draw()
    sums = target.read_floats()
    program.release()
    target.release()
    return sums.tobytes()


def _numpy_sums() -> bytes:
    """In float32, where the last bit can move a sprite across the centre of a pixel."""
    x = np.arange(1, 1001, dtype=np.float32) / np.float32(37)
    y = x[::-1].copy()
    return np.array([np.sin(x), np.cos(x), np.exp(x), np.log(x), np.arctan2(x, y), np.power(x, y / 9)]).tobytes()
