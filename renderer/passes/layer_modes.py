"""The editors' blend modes that GL cannot do by itself. A shader does them, from a copy of the scene."""

from renderer.drawlist.key import layer_mode_of
from renderer.passes.job import Tools


class LayerMode:
    """That of one batch; for most there is none, and this does nothing."""

    def __init__(self, tools: Tools, material: int) -> None:
        self._tools = tools
        self._mode = layer_mode_of(material)
        self._copy = tools.spare("scratch") if self._mode else None

    def begin(self) -> tuple[str, ...]:
        """Copy the scene, and return the defines for sprite.frag."""
        tools = self._tools
        if not self._mode or not self._copy or tools.probe:
            return ()
        tools.copy_scene(self._copy)
        return (f"rn_mode rn_{self._mode.replace('-', '_')}",)
