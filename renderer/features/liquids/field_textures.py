"""The textures that fields are uploaded to. They are used again in every frame, and only grow."""

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_data import FrameData
from renderer.features.liquids.field import Field
from renderer.gpu.program import Textures


class _Uploaded(dict[Field, Textures]):
    """Those of one frame."""


class FieldTextures:
    """One renderer's."""

    def __init__(self, context: DrawContext) -> None:
        self._device = context.device
        self._textures: dict[tuple[int, str], moderngl.Texture] = {}

    def of(self, frame: FrameData, field: Field) -> Textures:
        """Upload it, unless this frame has done so."""
        uploaded = frame.gathered(_Uploaded)
        if field not in uploaded:
            textures = {"cells": self._write((len(uploaded), "cells"), field.cells)}
            if field.solid is not None or field.velocity is not None:
                more = np.zeros_like(field.cells)
                more[..., :2] = 0 if field.velocity is None else field.velocity
                more[..., 2] = 0 if field.solid is None else field.solid
                textures["velocity_and_solid"] = self._write((len(uploaded), "more"), more)
            uploaded[field] = textures
        return uploaded[field]

    def _write(self, key: tuple[int, str], texels: Array) -> moderngl.Texture:
        device = self._device
        rows, columns = texels.shape[:2]
        device.check_size("the part of the field in view, in cells,", (columns, rows))
        old = self._textures.get(key)
        if old is None or old.width < columns or old.height < rows:
            wanted = np.maximum((columns, rows), old.size if old else 1)
            width, height = np.minimum(wanted + 16, device.max_size).tolist()  # a moving view varies by a cell or two
            self._textures[key] = device.texture((width, height), dtype="f4")
            if old:
                device.release(old)
        self._textures[key].write(texels, viewport=(0, 0, columns, rows))
        device.other_uploads += texels.nbytes
        return self._textures[key]
