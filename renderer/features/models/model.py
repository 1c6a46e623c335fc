"""3D models."""

from functools import partial

from renderer.base import checks
from renderer.base.checks import Array
from renderer.features.models.store import CULLINGS, MODES, ModelStore
from renderer.formats.models.model_data import ModelData
from renderer.gpu.device import Device
from renderer.resources.resource import Resource


class Model(Resource):
    """A number in the renderer's store of faces, and its row of properties. Made by `Renderer.load_model`."""

    __slots__ = ("_number", "_properties", "files")

    def __init__(self, device: Device, store: ModelStore, data: ModelData, name: str) -> None:
        super().__init__(device, name)
        self.files = data.files  # all that it was read from
        self._number = store.add(data)
        self._properties = store.table[self._number]
        self._on_release(partial(store.remove, self._number))

    @property
    def face_count(self) -> int:
        return self._properties.count

    @property
    def bounds(self) -> Array:
        """The low corner and the high one, in shape (2, 3)."""
        return self._properties.box.copy()

    @property
    def radius(self) -> float:
        """Of a sphere that holds it, around the middle of its bounds."""
        return float(self._properties.sphere.radii)

    @property
    def mode(self) -> str:
        """How it is drawn unless a call says otherwise: "quads", "triangles", "wireframe" or "points"."""
        return self._properties.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._properties.mode = checks.choice("mode", mode, MODES)

    @property
    def culling(self) -> str:
        """Likewise, the rule by which a view distance drops it: "static", "dynamic" or "gentle"."""
        return self._properties.culling

    @culling.setter
    def culling(self, culling: str) -> None:
        self._properties.culling = checks.choice("culling", culling, CULLINGS)
