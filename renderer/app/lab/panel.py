"""The lab's side panel. This module needs the extra `lab`."""

import math
from time import perf_counter
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

from renderer.app.lab.imgui_layer import ImguiLayer
from renderer.app.lab.state import KEYS, VIEWS, Bench
from renderer.app.session import STEP
from renderer.app.window import SidePanel, Window
from renderer.gpu.glsl.uniforms import Declaration

_FIXED = imgui.WindowFlags_.no_decoration.value | imgui.WindowFlags_.no_move.value
_TUNED = imgui.ImVec4(0.96, 0.68, 0.27, 1)


class Panel(SidePanel):
    width = 320

    def __init__(self, bench: Bench, window: Window) -> None:
        self._bench, self._window = bench, window
        self._layer = ImguiLayer(window)
        self._scale = window.density
        imgui.get_style().scale_all_sizes(self._scale)
        imgui.get_style().font_scale_dpi = self._scale
        self._last = perf_counter()
        self._timeline = 10.0  # seconds

    @property
    def has_mouse(self) -> bool:
        return bool(self._layer.io.want_capture_mouse)

    @property
    def has_keyboard(self) -> bool:
        return bool(self._layer.io.want_text_input)

    def close(self) -> None:
        self._layer.close()

    def draw(self, screen: moderngl.Framebuffer) -> None:
        now = perf_counter()
        with self._layer.frame(screen, now - self._last):
            width, height = self._window.size
            imgui.set_next_window_pos(imgui.ImVec2(width - self.width * self._scale, 0))
            imgui.set_next_window_size(imgui.ImVec2(self.width * self._scale, height))
            imgui.begin("lab", flags=_FIXED)
            self._controls()
            imgui.separator()
            imgui.begin_child("uniforms")
            imgui.push_item_width(-125 * self._scale)
            tuned = self._bench.tuned
            for declaration in self._bench.declarations:
                self._uniform(declaration, declaration in tuned)
            imgui.pop_item_width()
            imgui.separator()
            imgui.text_wrapped(KEYS + " Right-click a value to reset it, or Ctrl-click to type it.")
            imgui.end_child()
            imgui.end()
        self._last = now

    def _controls(self) -> None:
        bench = self._bench
        imgui.text_unformatted(f"{bench.liquid.path.name}   passes {bench.pass_seconds * 1e3:.1f} ms")
        if imgui.button(" Play ###pause" if bench.paused else "Pause###pause"):
            bench.paused = not bench.paused
        imgui.same_line()
        if imgui.button("<"):
            bench.paused = True
            bench.seek(bench.time - STEP)
        imgui.same_line()
        if imgui.button(">"):
            bench.paused = True
            bench.step()
        imgui.same_line()
        imgui.set_next_item_width(-1)
        self._timeline = max(self._timeline, math.ceil(bench.time / 10) * 10)
        moved, time = imgui.slider_float("##time", bench.time, 0, self._timeline, "%.2f s")
        if moved:
            bench.paused = True
            bench.seek(min(time, 1e6))

        imgui.set_next_item_width(110 * self._scale)
        bench.view = VIEWS[imgui.combo("view", VIEWS.index(bench.view), list(VIEWS))[1]]
        if bench.view == "split":
            imgui.same_line()
            imgui.set_next_item_width(-1)
            bench.split = imgui.slider_float("##split", bench.split, 0, 1, "")[1]
        if imgui.button("Write values back as defaults"):
            bench.write_back()
        if bench.message:
            imgui.text_wrapped(bench.message)

    def _uniform(self, declaration: Declaration, tuned: bool) -> None:
        if declaration.length is not None or declaration.type.startswith(("mat", "bvec")):
            return
        if tuned:
            imgui.push_style_color(imgui.Col_.text.value, _TUNED)
        changed, value = _widget(declaration, self._bench.liquid[declaration.name])
        if tuned:
            imgui.pop_style_color()
        if changed:
            self._bench.liquid[declaration.name] = value
        if imgui.is_item_clicked(1):
            self._bench.reset(declaration)
        if declaration.help and imgui.is_item_hovered() and not imgui.is_item_active():
            imgui.set_tooltip(declaration.help)


def _widget(declaration: Declaration, value: Any) -> tuple[bool, Any]:
    name, count = declaration.name, declaration.components
    if declaration.type == "bool":
        return imgui.checkbox(name, value)
    if declaration.is_color:
        alpha = value[3] if count == 4 else 1.0
        straight = [channel / alpha if alpha else channel for channel in value[:3]] + [alpha]
        edit: Any = imgui.color_edit4 if count == 4 else imgui.color_edit3
        changed, picked = edit(name, straight[:count], imgui.ColorEditFlags_.no_options.value)
        picked = [min(max(float(channel), 0.0), 1.0) for channel in picked]
        return changed, [channel * (picked[3] if count == 4 else 1) for channel in picked[:3]] + picked[3:]
    number = float if declaration.dtype == "f4" else int
    suffix = f"{number.__name__}{count if count > 1 else ''}"
    value = list(value) if count > 1 else value
    if number is int and np.abs([*np.ravel(value), *(declaration.range or ())]).max() >= 2**30:
        imgui.text_unformatted(f"{name} = {value}")  # too large for ImGui's widgets
        return False, value
    form = "%.4g" if number is float else "%d"
    if declaration.range:
        low, high = (number(min(max(end, -1e30), 1e30)) for end in declaration.range)
        changed, value = getattr(imgui, f"slider_{suffix}")(name, value, low, high, form)
    else:
        changed, value = getattr(imgui, f"drag_{suffix}")(name, value, 0.01 if number is float else 0.2, format=form)
    if declaration.dtype == "u4":
        value = [max(part, 0) for part in value] if count > 1 else max(value, 0)
    return changed, value
