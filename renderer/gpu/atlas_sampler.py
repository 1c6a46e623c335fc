"""A canvas as a user's `sampler2D`."""

from renderer.gpu.atlas import Allocation, Atlas
from renderer.gpu.sampler import DrawnSource, fitted, set_filter
from renderer.gpu.target import Target


class AtlasSampler(DrawnSource):
    """A copy of a picture in the atlas, which follows what is written there. So a canvas's own frame may read it."""

    def __init__(self, atlas: Atlas, allocation: Allocation, size: tuple[int, int], *, smooth: bool) -> None:
        super().__init__(atlas.device)
        self._atlas = atlas
        self._smooth = smooth
        self._copy: Target | None = None
        self.follow(allocation, size)

    @property
    def target(self) -> Target:
        assert self._copy, "it has not been refreshed"
        return self._copy

    def follow(self, allocation: Allocation, size: tuple[int, int]) -> None:
        """Show that much of this allocation from now on."""
        self._allocation = allocation
        self._size = size
        self._writes_seen = -1

    def refresh(self, *, upright: bool) -> None:
        if self._writes_seen != self._allocation.writes:
            self._copy = fitted(self._copy, self.device, self._size, "f1")
            set_filter(self._copy.texture, smooth=self._smooth, mipmaps=False)
            self._atlas.copy_to(self._allocation.place, self._copy)
            self._writes_seen = self._allocation.writes
            self._is_upright_stale = True
        super().refresh(upright=upright)

    def release(self) -> None:
        super().release()
        if self._copy:
            self._copy.release()
