"""Dear ImGui in our window. moderngl-window's own binding predates ImGui's managed textures, and fails with them."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

from renderer.app.window import Window
from renderer.gpu.device import Device
from renderer.gpu.program import pipeline_source
from renderer.gpu.render_state import OVER

_KEYS = {
    "left": imgui.Key.left_arrow, "right": imgui.Key.right_arrow, "ctrl": imgui.Key.mod_ctrl,
    "shift": imgui.Key.mod_shift,
    **{name: getattr(imgui.Key, name) for name in ("enter", "backspace", "delete", "home", "end", "tab", "a")},
}  # fmt: skip


class ImguiLayer:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._device = device = Device(window.ctx)
        self._context = imgui.create_context()
        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        self.io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
        vertex, fragment = (pipeline_source(f"lab/imgui.{stage}").text() for stage in ("vert", "frag"))
        self._program: Any = device.link(vertex, fragment)
        self._vertices, self._indices = (device.own(device.ctx.buffer(reserve=4, dynamic=True)) for _ in range(2))
        layout = [(self._vertices, "2f 2f 4f1", "position", "uv", "color")]
        self._mesh = device.own(device.ctx.vertex_array(self._program, layout, self._indices, imgui.INDEX_SIZE))
        self._textures: dict[int, moderngl.Texture] = {}
        window.listeners.append(self._on_event)

    def close(self) -> None:
        imgui.destroy_context(self._context)
        self._device.close()

    @contextmanager
    def frame(self, screen: moderngl.Framebuffer, dt: float) -> Iterator[None]:
        self.io.display_size, self.io.delta_time = imgui.ImVec2(*self._window.size), max(dt, 1e-4)
        imgui.new_frame()
        yield
        imgui.render()
        with self._device.drawing_to(screen):
            self._update_textures()
            self._draw(screen, imgui.get_draw_data())

    def _on_event(self, kind: str, value: Any) -> None:
        if kind == "motion":
            self.io.add_mouse_pos_event(*value)
        elif kind == "wheel":
            self.io.add_mouse_wheel_event(0, value)
        elif kind == "text":
            self.io.add_input_characters_utf8(value)
        elif value in ("mouse_left", "mouse_right"):
            self.io.add_mouse_button_event(int(value == "mouse_right"), kind == "down")
        elif value in _KEYS:
            self.io.add_key_event(_KEYS[value], kind == "down")

    def _update_textures(self) -> None:
        for wanted in imgui.get_platform_io().textures:
            if wanted.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                if wanted.unique_id in self._textures:
                    self._device.release(self._textures[wanted.unique_id])
                pixels = np.asarray(wanted.get_pixels_array())
                self._textures[wanted.unique_id] = self._device.texture(
                    (wanted.width, wanted.height), pixels, smooth=True
                )
                wanted.set_tex_id(wanted.unique_id + 1)  # 0 means none
                wanted.set_status(imgui.ImTextureStatus.ok)

    def _draw(self, screen: moderngl.Framebuffer, data: Any) -> None:
        width, height = self._window.size
        self._program["size"] = width, height
        self._device.apply(OVER, screen)
        for commands in data.cmd_lists:
            for buffer, items, size in (
                (self._vertices, commands.vtx_buffer, imgui.VERTEX_SIZE),
                (self._indices, commands.idx_buffer, imgui.INDEX_SIZE),
            ):
                buffer.orphan(items.size() * size)
                buffer.write(ctypes.string_at(items.data_address(), items.size() * size))
            for command in commands.cmd_buffer:
                left, top, right, bottom = map(int, command.clip_rect)
                screen.scissor = left, height - bottom, max(right - left, 0), max(bottom - top, 0)
                self._textures[command.get_tex_id() - 1].use(0)
                self._mesh.render(moderngl.TRIANGLES, vertices=command.elem_count, first=command.idx_offset)
        screen.scissor = 0, 0, width, height
