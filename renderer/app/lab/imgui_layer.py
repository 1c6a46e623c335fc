"""Dear ImGui in our window. moderngl-window's own binding predates ImGui's managed textures, and fails with them."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

from renderer.app.window import Window, WindowListener
from renderer.gpu.device import Device
from renderer.gpu.program import pipeline_source
from renderer.gpu.render_state import OVER

# Those that a text field needs; A is for Ctrl-A.
_KEYS = {
    "left": imgui.Key.left_arrow,
    "right": imgui.Key.right_arrow,
    "ctrl": imgui.Key.mod_ctrl,
    "shift": imgui.Key.mod_shift,
    **{name: getattr(imgui.Key, name) for name in ("enter", "backspace", "delete", "home", "end", "tab", "a")},
}
_MOUSE_BUTTONS = {"mouse_left": 0, "mouse_right": 1}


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
        window.listeners.append(self)

    def close(self) -> None:
        """Release ImGui's context and our GL objects."""
        imgui.destroy_context(self._context)
        self._device.close()

    @contextmanager
    def frame(self, screen: moderngl.Framebuffer, dt: float) -> Iterator[None]:
        """Make ImGui calls inside this block, and they are drawn over `screen` when it ends."""
        self.io.display_size = imgui.ImVec2(*self._window.size)
        self.io.delta_time = max(dt, 1e-4)
        imgui.new_frame()
        yield
        imgui.render()
        with self._device.drawing_to(screen):
            self._update_textures()
            self._draw(screen, imgui.get_draw_data())

    def on_key(self, name: str, down: bool) -> None:
        """Pass on the mouse buttons, and the keys that a text field needs."""
        if name in _MOUSE_BUTTONS:
            self.io.add_mouse_button_event(_MOUSE_BUTTONS[name], down)
        elif name in _KEYS:
            self.io.add_key_event(_KEYS[name], down)

    def on_motion(self, x: float, y: float) -> None:
        """Tell ImGui where the mouse is."""
        self.io.add_mouse_pos_event(x, y)

    def on_wheel(self, notches: float) -> None:
        """Tell ImGui how far the wheel turned."""
        self.io.add_mouse_wheel_event(0, notches)

    def on_text(self, text: str) -> None:
        """Pass on what was typed."""
        self.io.add_input_characters_utf8(text)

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
                self._textures[command.get_tex_id()].use(0)
                self._mesh.render(moderngl.TRIANGLES, vertices=command.elem_count, first=command.idx_offset)
        screen.scissor = (0, 0, width, height)


def _upload(buffer: moderngl.Buffer, items: Any, item_size: int) -> None:
    """Fill the buffer from one of ImGui's vectors. The type of its index vector exists only in its stubs."""
    size = items.size() * item_size
    buffer.orphan(size)
    buffer.write(ctypes.string_at(items.data_address(), size))
