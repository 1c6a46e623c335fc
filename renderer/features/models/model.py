"""The 3D model that users hold. Its faces are in the renderer's `ModelStore`."""

from pathlib import Path

from renderer.base import checks
from renderer.base.checks import Array
from renderer.features.models.store import CULLINGS, MODES, ModelStore
from renderer.gpu.device import Device
from renderer.resources.resource import Resource


class Model(Resource):
    """A 3D model. Load it with `Renderer.load_model`, and draw it on the stage that `Frame.stage` returns.

    Z is up. Set `mode` and `culling` to change how it is drawn by default. `files` are all that it was read from.
    """

    __slots__ = ("_number", "_stored", "files")

    def __init__(self, device: Device, store: ModelStore, number: int, name: str, files: tuple[Path, ...]) -> None:
        super().__init__(device, name)
        self._offer_for_warm_up()
        self.files = files
        self._number = number
        self._stored = store.table[number]

    @property
    def face_count(self) -> int:
        """How many triangles and quads it has."""
        return self._stored.count

    @property
    def bounds(self) -> Array:
        """The box around it: its low corner and its high one, in shape (2, 3)."""
        return self._stored.box.copy()

    @property
    def radius(self) -> float:
        """The radius of a sphere that holds it, centred on the middle of its `bounds`."""
        return float(self._stored.sphere.radii)

    @property
    def mode(self) -> str:
        """How it is drawn unless a call says otherwise: "quads", "triangles", "wireframe" or "points"."""
        return self._stored.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._stored.mode = checks.choice("mode", mode, MODES)

    @property
    def culling(self) -> str:
        """How the camera's view distance drops it, unless a call says otherwise.

        "static" drops each face whose first vertex is too far. "dynamic" drops a whole copy if any vertex is too far,
        and "gentle" only if all of it is.
        """
        return self._stored.culling

    @culling.setter
    def culling(self, culling: str) -> None:
        self._stored.culling = checks.choice("culling", culling, CULLINGS)
