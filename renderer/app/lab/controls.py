"""A widget for each of a shader's uniforms. This module needs the extra `lab`.

Uniforms' values are `Any` here, as `shader[name]` gives them: their type is known only from the shader's source.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from imgui_bundle import imgui

from renderer.api.shader_editor import ShaderEditor
from renderer.gpu.glsl.uniforms import Declaration

_TUNED_COLOR = imgui.ImVec4(0.96, 0.68, 0.27, 1)
_RIGHT_BUTTON = 1
_SAMPLER_HELP = "Type a picture's path, a state's file or a built-in state, and press Enter."


def draw_controls(editor: ShaderEditor, set_sampler: Callable[[ShaderEditor, str, str], None]) -> None:
    """`set_sampler` is given the editor, the sampler's name and what was typed for it."""
    imgui.push_id(id(editor.shader) & 0x7FFFFFFF)
    tuned = editor.tuned_values()
    for declaration in editor.tunable_uniforms():
        is_tuned = declaration in tuned
        if is_tuned:
            imgui.push_style_color(imgui.Col_.text.value, _TUNED_COLOR)
        imgui.begin_group()
        changed, value = _uniform_widget(declaration, editor.shader[declaration.name])
        imgui.end_group()
        if is_tuned:
            imgui.pop_style_color()
        if changed:
            editor.shader[declaration.name] = value
        _offer_reset_and_help(editor, declaration, declaration.help)
    for declaration in editor.samplers():
        given = editor.shader[declaration.name]
        hint = given.name if given else declaration.texture or "default"
        entered, text = imgui.input_text_with_hint(
            declaration.name, hint, "", imgui.InputTextFlags_.enter_returns_true.value
        )
        if entered and text.strip():
            set_sampler(editor, declaration.name, text)
        _offer_reset_and_help(editor, declaration, f"{declaration.help}\n{_SAMPLER_HELP}".strip())
    imgui.pop_id()


def _offer_reset_and_help(editor: ShaderEditor, declaration: Declaration, help_text: str) -> None:
    if imgui.is_item_clicked(_RIGHT_BUTTON):
        editor.reset(declaration)
    if help_text and imgui.is_item_hovered() and not imgui.is_item_active():
        imgui.begin_tooltip()
        imgui.text_unformatted(help_text)
        imgui.end_tooltip()


def _uniform_widget(declaration: Declaration, value: Any) -> tuple[bool, Any]:
    """Like ImGui's own widgets, it returns whether the value changed, and the value."""
    if declaration.length is None:
        return _item_widget(declaration, declaration.name, value)
    zero = np.zeros_like(value[0]).tolist()
    items = value + [zero] * (declaration.length - len(value))  # one that was set may be short
    changed = False
    if imgui.tree_node(f"{declaration.name}[{len(items)}]###{declaration.name}"):
        in_sight = imgui.ListClipper()
        in_sight.begin(len(items))
        while in_sight.step():
            for number in range(in_sight.display_start, in_sight.display_end):
                item_changed, items[number] = _item_widget(declaration, f"[{number}]", items[number])
                changed |= item_changed
        imgui.tree_pop()
    return changed, items


def _item_widget(declaration: Declaration, label: str, value: Any) -> tuple[bool, Any]:
    if declaration.type == "bool":
        return imgui.checkbox(label, value)
    if declaration.type.startswith("bvec"):
        return _checkboxes(label, value)
    if declaration.type.startswith("mat"):
        side = int(declaration.type[-1])
        columns = [_number_widget(declaration, f"{label}[{n}]", value[n * side : (n + 1) * side]) for n in range(side)]
        return any(changed for changed, _ in columns), [number for _, column in columns for number in column]
    if declaration.is_color and 0 <= min(value) <= max(value) <= 1:
        return _color_widget(label, value)
    changed, value = _number_widget(declaration, label, value)
    return changed, _clamped(value) if changed and declaration.is_color else value


def _checkboxes(label: str, flags: tuple[bool, ...]) -> tuple[bool, list[bool]]:
    results = []
    for number, flag in enumerate(flags):
        results.append(imgui.checkbox(f"##{label} {number}", flag))
        imgui.same_line()
    imgui.text_unformatted(label)
    return any(changed for changed, _ in results), [flag for _, flag in results]


def _color_widget(label: str, color: tuple[float, ...]) -> tuple[bool, list[float]]:
    """It shows the uniform's own numbers, since only the author knows whether they are premultiplied."""
    edit = imgui.color_edit4 if len(color) == 4 else imgui.color_edit3
    changed, picked = edit(label, list(map(float, color)), imgui.ColorEditFlags_.no_options.value)
    return changed, _clamped(picked)


def _clamped(channels: list[float]) -> list[float]:
    return [min(max(float(channel), 0.0), 1.0) for channel in channels]


def _number_widget(declaration: Declaration, label: str, value: Any) -> tuple[bool, Any]:
    """A slider if the uniform declares a range, and otherwise a field to drag."""
    is_float = declaration.dtype == "f4"
    is_vector = declaration.components > 1
    if is_vector:
        value = list(value)
    if not is_float and np.abs([*np.ravel(value), *(declaration.range or ())]).max() >= 2**30:
        imgui.text_unformatted(f"{label} = {value}")  # too large for ImGui's widgets
        return False, value

    number_type = float if is_float else int
    text_format = "%.4g" if is_float else "%d"
    # ImGui has a function for each type and size, such as slider_float3 and drag_int.
    suffix = number_type.__name__ + (str(len(value)) if is_vector else "")
    if declaration.range:
        low, high = (number_type(min(max(end, -1e30), 1e30)) for end in declaration.range)
        slider = getattr(imgui, f"slider_{suffix}")
        changed, value = slider(label, value, v_min=low, v_max=high, format=text_format)
    else:
        drag = getattr(imgui, f"drag_{suffix}")
        changed, value = drag(label, value, v_speed=0.01 if is_float else 0.2, format=text_format)
    if declaration.dtype == "u4":
        value = [max(part, 0) for part in value] if is_vector else max(value, 0)
    return changed, value
