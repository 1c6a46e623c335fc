"""Dear ImGui in our window. moderngl-window's own binding predates ImGui's managed textures, and fails with them."""

import ctypes
from time import perf_counter
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

from renderer.app.window import Window, WindowListener
from renderer.base.errors import ArgumentError
from renderer.base.input import KEYS, MOUSE_KEYS, PAD_KEYS, InputEvent
from renderer.gpu.device import Device
from renderer.gpu.program import pipeline_source
from renderer.gpu.render_state import OVER

# Where ImGui's name for a key is not ours.
_IMGUI_NAMES = {
    **{digit: f"_{digit}" for digit in "0123456789"},
    **{name: f"{name}_arrow" for name in ("left", "right", "up", "down")},
    **{name: f"mod_{name}" for name in ("shift", "ctrl", "alt")},
}
_KEYS = {name: getattr(imgui.Key, _IMGUI_NAMES.get(name, name)) for name in KEYS - MOUSE_KEYS - PAD_KEYS}
_MOUSE_BUTTONS = {"mouse_left": 0, "mouse_right": 1, "mouse_middle": 2}


class ImguiLayer(WindowListener):
    """Passes a window's events to ImGui, and draws what ImGui lays out."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._context = imgui.create_context()
        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        self.io.config_mac_osx_behaviors = False  # they make Ctrl-click a right click. The window reports Cmd as Ctrl
        self.io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value

        device = Device(window.ctx)
        self._device = device
        vertex_source = pipeline_source("lab/imgui.vert").text()
        fragment_source = pipeline_source("lab/imgui.frag").text()
        self._program = device.link(vertex_source, fragment_source)
        self._vertices = device.buffer(4)
        self._indices = device.buffer(4)
        layout = [(self._vertices, "2f 2f 4f1", "position", "uv", "color")]
        self._mesh = device.own(device.ctx.vertex_array(self._program, layout, self._indices, imgui.INDEX_SIZE))
        self._textures: dict[int, moderngl.Texture] = {}  # by the id that draw commands carry
        self._scale = 1.0
        self._last_frame = perf_counter()
        window.listeners.append(self)
        self.on_motion(*window.mouse)

    def close(self) -> None:
        """Release ImGui's context and our GL objects."""
        imgui.destroy_context(self._context)
        self._device.close()

    def begin_frame(self) -> None:
        """Have ImGui take in the window's events, which settles what it wants to capture. Its calls may follow."""
        density = self._window.density  # it changes when the window moves to another screen
        if density != self._scale:
            imgui.get_style().scale_all_sizes(density / self._scale)
            imgui.get_style().font_scale_dpi = self._scale = density
        now = perf_counter()
        self.io.delta_time = max(now - self._last_frame, 1e-4)
        self._last_frame = now
        self.io.display_size = imgui.ImVec2(*self._window.size)
        if self._window.native.mouse_exclusivity:  # there is no pointer, wherever it was last seen
            self.io.add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)
        imgui.new_frame()

    def end_frame(self, screen: moderngl.Framebuffer) -> None:
        """Draw what was laid out since `begin_frame` over `screen`."""
        imgui.render()
        with self._device.drawing_to(screen):
            self._update_textures()
            self._draw(screen, imgui.get_draw_data())

    def on_event(self, event: InputEvent) -> None:
        """Pass on keys, mouse buttons and text. ImGui repeats keys itself."""
        if event.kind == "text":
            self.io.add_input_characters_utf8(event.text)
        elif event.key in _MOUSE_BUTTONS:
            self.io.add_mouse_button_event(_MOUSE_BUTTONS[event.key], event.kind == "press")
        elif event.key in _KEYS and event.kind != "repeat":
            self.io.add_key_event(_KEYS[event.key], event.kind == "press")

    def on_motion(self, x: float, y: float) -> None:
        """Tell ImGui where the mouse is."""
        if not self._window.native.mouse_exclusivity:
            self.io.add_mouse_pos_event(x, y)

    def on_wheel(self, notches: float) -> None:
        """Tell ImGui how far the wheel turned."""
        self.io.add_mouse_wheel_event(0, notches)

    def _update_textures(self) -> None:
        for wanted in imgui.get_platform_io().textures:
            if wanted.status not in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                continue
            texture_id = wanted.unique_id + 1  # 0 means none
            if texture_id in self._textures:
                self._device.release(self._textures[texture_id])
            pixels = np.asarray(wanted.get_pixels_array())
            self._textures[texture_id] = self._device.texture((wanted.width, wanted.height), pixels, smooth=True)
            wanted.set_tex_id(texture_id)
            wanted.set_status(imgui.ImTextureStatus.ok)

    def _draw(self, screen: moderngl.Framebuffer, data: Any) -> None:
        width, height = self._window.size
        self._program["size"] = (width, height)
        self._device.apply(OVER, screen)
        for commands in data.cmd_lists:
            _upload(self._vertices, commands.vtx_buffer, imgui.VERTEX_SIZE)
            _upload(self._indices, commands.idx_buffer, imgui.INDEX_SIZE)
            for command in commands.cmd_buffer:
                left, top, right, bottom = map(int, command.clip_rect)
                screen.scissor = (left, height - bottom, max(right - left, 0), max(bottom - top, 0))
                if command.get_tex_id() not in self._textures:
                    raise ArgumentError("ImGui can draw only its own textures here; draw pictures with f.screen.sprite")
                self._textures[command.get_tex_id()].use(0)
                self._mesh.render(moderngl.TRIANGLES, vertices=command.elem_count, first=command.idx_offset)
        screen.scissor = (0, 0, width, height)


def _upload(buffer: moderngl.Buffer, items: Any, item_size: int) -> None:
    """Fill the buffer from one of ImGui's vectors. The type of its index vector exists only in its stubs."""
    size = items.size() * item_size
    buffer.orphan(size)
    buffer.write(ctypes.string_at(items.data_address(), size))
