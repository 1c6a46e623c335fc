"""The lab's side panel. This module needs the extra `lab`."""

import math

from imgui_bundle import imgui

from renderer.api.renderer import Renderer
from renderer.api.shader_editor import ShaderEditor
from renderer.app.lab.controls import draw_controls
from renderer.app.lab.imgui_panel import VALUES_HELP, WRITE_BACK, ImguiPanel
from renderer.app.lab.state import KEYS_HELP, VIEWS, LabState
from renderer.app.session import STEP
from renderer.app.window import Window

_REST_OF_LINE = -1  # as the width of an item
_CHANNELS = ["xyz as a colour", "x", "y", "z", "w"]
_PROBE_LINES = 13


class LabPanel(ImguiPanel):
    """Controls for the clock, the view and the states, and a widget for each uniform."""

    def __init__(self, lab: LabState, window: Window, renderer: Renderer) -> None:
        super().__init__(window)
        self._lab = lab
        self._timeline_seconds = 10.0

    def _draw_contents(self) -> None:
        lab = self._lab
        imgui.text_unformatted(f"{lab.editor.shader.path.name}   passes {lab.pass_seconds * 1e3:.1f} ms")
        self._draw_clock()
        self._draw_view_choice()
        if imgui.button(WRITE_BACK):
            lab.write_back()
        imgui.same_line()
        _, lab.is_probing = imgui.checkbox("probe", lab.is_probing)
        self._draw_notes(lab.message, lab.states.nans.warning)
        imgui.separator()
        with self._scrolling(lines_left_under=_PROBE_LINES * lab.is_probing):
            self._draw_states()
            draw_controls(lab.editor, lab.set_sampler)
            for number, state in enumerate(lab.states.all()):
                if state is not lab.editor.shader and imgui.collapsing_header(f"{state.path.name}##{number}"):
                    draw_controls(ShaderEditor(state), lab.set_sampler)
            imgui.separator()
            imgui.text_wrapped(f"{KEYS_HELP} {VALUES_HELP}")
        if lab.is_probing:
            imgui.separator()
            for name, value in (lab.probed or {"": "Point at the picture"}).items():
                imgui.text_unformatted(name)
                imgui.same_line(90 * self._scale)
                imgui.text_unformatted(value)

    def _draw_clock(self) -> None:
        lab = self._lab
        if imgui.button(" Play ###pause" if lab.paused else "Pause###pause"):
            lab.paused = not lab.paused
        for label, seconds in ("<", -STEP), (">", STEP):
            imgui.same_line()
            if imgui.button(label):
                lab.paused = True
                lab.seek(lab.time + seconds)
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
        if lab.editor.shader is not lab.liquid:
            return
        imgui.same_line()
        changed, pinned = imgui.checkbox("pin", lab.editor.is_pinned)
        imgui.set_item_tooltip("Keep this version, with its values, for the left of the split view")
        if changed:
            lab.editor.pin(pinned)
        if lab.view == "split":
            imgui.same_line()
            imgui.set_next_item_width(_REST_OF_LINE)
            _, lab.split = imgui.slider_float("##split", lab.split, v_min=0, v_max=1, format="")

    def _draw_states(self) -> None:
        lab = self._lab
        if not lab.editor.remembers:
            return
        if imgui.button("Reset what it remembers"):
            lab.reset()
        states = lab.states
        if chosen := states.chosen:
            listed = states.all()
            _, number = imgui.combo("state", listed.index(chosen), [each.path.name for each in listed])
            states.chosen = listed[number]
            _, amount = imgui.drag_float4("mouse adds", list(states.amount_of(chosen)), 0.01, -1e6, 1e6, "%.3g")
            states.set_amount(chosen, tuple(amount))
            _, radius = imgui.slider_float("within", states.radius, 1, 40, "%.3g")
            states.radius = max(radius, 0)
            if lab.view == "cells":
                _, states.channel = imgui.combo("show", states.channel, _CHANNELS)
                _, states.gain = imgui.slider_float(
                    "gain", states.gain, 1e-3, 1e3, "%.3g", imgui.SliderFlags_.logarithmic.value
                )
        imgui.separator()
