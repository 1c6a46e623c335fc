"""The lab's side panel. This module needs the extra `lab`.

Uniforms' values are `Any` here, as `shader[name]` gives them: their type is known only from the shader's source.
"""

import math
from time import perf_counter
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

from renderer.app.lab.imgui_layer import ImguiLayer
from renderer.app.lab.state import KEYS_HELP, VIEWS, LabState
from renderer.app.session import STEP
from renderer.app.window import SidePanel, Window
from renderer.gpu.glsl.uniforms import Declaration

_FIXED_WINDOW = imgui.WindowFlags_.no_decoration.value | imgui.WindowFlags_.no_move.value
_TUNED_COLOR = imgui.ImVec4(0.96, 0.68, 0.27, 1)
_RIGHT_BUTTON = 1
_REST_OF_LINE = -1  # as the width of an item
_LABEL_WIDTH = 125


class LabPanel(SidePanel):
    """Controls for the clock and the view, and a widget for each uniform."""

    width = 320

    def __init__(self, lab: LabState, window: Window) -> None:
        self._lab = lab
        self._window = window
        self._layer = ImguiLayer(window)
        self._scale = 1.0
        self._last_drawn = perf_counter()
        self._timeline_seconds = 10.0

    @property
    def has_mouse(self) -> bool:
        """Whether the mouse is over the panel, or is dragging one of its controls."""
        return bool(self._layer.io.want_capture_mouse)

    @property
    def has_keyboard(self) -> bool:
        """Whether a value is being typed."""
        return bool(self._layer.io.want_text_input)

    def close(self) -> None:
        """Release ImGui and its GL objects."""
        self._layer.close()

    def draw(self, screen: moderngl.Framebuffer) -> None:
        """Draw the panel, and apply what the user changed to the lab."""
        now = perf_counter()
        density = self._window.density  # it changes when the window moves to another screen
        if density != self._scale:
            imgui.get_style().scale_all_sizes(density / self._scale)
            imgui.get_style().font_scale_dpi = self._scale = density
        with self._layer.frame(screen, now - self._last_drawn):
            window_width, window_height = self._window.size
            panel_width = self.width * self._scale
            imgui.set_next_window_pos(imgui.ImVec2(window_width - panel_width, 0))
            imgui.set_next_window_size(imgui.ImVec2(panel_width, window_height))
            imgui.begin("lab", flags=_FIXED_WINDOW)
            imgui.text_unformatted(f"{self._lab.liquid.path.name}   passes {self._lab.pass_seconds * 1e3:.1f} ms")
            self._draw_clock()
            self._draw_view_choice()
            if imgui.button("Write values back as defaults"):
                self._lab.write_back()
            if self._lab.message:
                imgui.text_wrapped(self._lab.message)
            imgui.separator()
            self._draw_uniforms()
            imgui.end()
        self._last_drawn = now

    def _draw_clock(self) -> None:
        lab = self._lab
        if imgui.button(" Play ###pause" if lab.paused else "Pause###pause"):
            lab.paused = not lab.paused
        imgui.same_line()
        if imgui.button("<"):
            lab.paused = True
            lab.seek(lab.time - STEP)
        imgui.same_line()
        if imgui.button(">"):
            lab.paused = True
            lab.step()
        imgui.same_line()
        imgui.set_next_item_width(_REST_OF_LINE)
        self._timeline_seconds = max(self._timeline_seconds, math.ceil(lab.time / 10) * 10)
        moved, time = imgui.slider_float("##time", lab.time, v_min=0, v_max=self._timeline_seconds, format="%.2f s")
        if moved:
            lab.paused = True
            lab.seek(min(time, 1e6))  # a typed time may lie beyond the slider's end

    def _draw_view_choice(self) -> None:
        lab = self._lab
        imgui.set_next_item_width(110 * self._scale)
        _, chosen = imgui.combo("view", VIEWS.index(lab.view), list(VIEWS))
        lab.view = VIEWS[chosen]
        if lab.view == "split":
            imgui.same_line()
            imgui.set_next_item_width(_REST_OF_LINE)
            _, lab.split = imgui.slider_float("##split", lab.split, v_min=0, v_max=1, format="")

    def _draw_uniforms(self) -> None:
        editor = self._lab.editor
        imgui.begin_child("uniforms")
        imgui.push_item_width(-_LABEL_WIDTH * self._scale)
        tuned = editor.tuned_values()
        for declaration in editor.tunable_uniforms():
            self._draw_uniform(declaration, is_tuned=declaration in tuned)
        imgui.pop_item_width()
        imgui.separator()
        imgui.text_wrapped(KEYS_HELP + " Right-click a value to reset it, or Ctrl-click to type it.")
        imgui.end_child()

    def _draw_uniform(self, declaration: Declaration, *, is_tuned: bool) -> None:
        is_array = declaration.length is not None
        if is_array or declaration.type.startswith(("mat", "bvec")):
            return  # there is no widget for these
        liquid = self._lab.liquid
        if is_tuned:
            imgui.push_style_color(imgui.Col_.text.value, _TUNED_COLOR)
        changed, value = _widget(declaration, liquid[declaration.name])
        if is_tuned:
            imgui.pop_style_color()
        if changed:
            liquid[declaration.name] = value
        if imgui.is_item_clicked(_RIGHT_BUTTON):
            self._lab.editor.reset(declaration)
        if declaration.help and imgui.is_item_hovered() and not imgui.is_item_active():
            imgui.set_tooltip(declaration.help)


def _widget(declaration: Declaration, value: Any) -> tuple[bool, Any]:
    """Draw the widget that suits a uniform. Like ImGui's own, it returns whether the value changed, and the value."""
    if declaration.type == "bool":
        return imgui.checkbox(declaration.name, value)
    if declaration.is_color:
        return _color_widget(declaration.name, value, has_alpha=declaration.components == 4)
    return _number_widget(declaration, value)


def _color_widget(name: str, color: tuple[float, ...], *, has_alpha: bool) -> tuple[bool, list[float]]:
    """The uniform is premultiplied, and the picker works with straight alpha."""
    flags = imgui.ColorEditFlags_.no_options.value
    if not has_alpha:
        changed, picked = imgui.color_edit3(name, list(color), flags)
        return changed, _clamped(picked)
    *rgb, alpha = color
    straight = [channel / alpha if alpha else channel for channel in rgb]
    changed, picked = imgui.color_edit4(name, [*straight, alpha], flags)
    *rgb, alpha = _clamped(picked)
    return changed, [channel * alpha for channel in rgb] + [alpha]


def _clamped(channels: list[float]) -> list[float]:
    return [min(max(float(channel), 0.0), 1.0) for channel in channels]


def _number_widget(declaration: Declaration, value: Any) -> tuple[bool, Any]:
    """A slider if the uniform declares a range, and otherwise a field to drag."""
    name = declaration.name
    is_float = declaration.dtype == "f4"
    is_vector = declaration.components > 1
    if is_vector:
        value = list(value)
    if not is_float and np.abs([*np.ravel(value), *(declaration.range or ())]).max() >= 2**30:
        imgui.text_unformatted(f"{name} = {value}")  # too large for ImGui's widgets
        return False, value

    number_type = float if is_float else int
    text_format = "%.4g" if is_float else "%d"
    # ImGui has a function for each type and size, such as slider_float3 and drag_int.
    suffix = number_type.__name__ + (str(declaration.components) if is_vector else "")
    if declaration.range:
        low, high = (number_type(min(max(end, -1e30), 1e30)) for end in declaration.range)
        slider = getattr(imgui, f"slider_{suffix}")
        changed, value = slider(name, value, v_min=low, v_max=high, format=text_format)
    else:
        drag = getattr(imgui, f"drag_{suffix}")
        changed, value = drag(name, value, v_speed=0.01 if is_float else 0.2, format=text_format)
    if declaration.dtype == "u4":
        value = [max(part, 0) for part in value] if is_vector else max(value, 0)
    return changed, value
