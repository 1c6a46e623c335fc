"""What a renderer loads, and can let go of again."""

import inspect
from collections.abc import Callable
from typing import ClassVar, Literal, Self

from renderer.base.errors import ArgumentError, brief
from renderer.base.keywords import CheckedKeywords
from renderer.gpu.context import borrowing
from renderer.gpu.device import Device
from renderer.gpu.sampler import TextureSource

_SAMPLER_TAKES = "a sampler takes the texture that r.load_texture() returns, a state or a canvas"


class BorrowsContext(CheckedKeywords):
    """The public methods of its subclasses may use GL, so each gives a host's window its context back as it ends."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, borrowing(member))


class Resource(BorrowsContext):
    """Something that a renderer loaded, and that only it can draw."""

    __slots__ = ("__weakref__", "_cleanups", "_device", "_usable_on", "name")
    _maker: ClassVar[str] = ""  # if it is not r.load_<class>()

    def __init__(self, device: Device, name: str) -> None:
        self._device = device
        self._usable_on: Device | Literal[False] = device  # so that a hot path needs a single comparison
        self._cleanups: list[Callable[[], object]] = []
        self.name = name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def release(self) -> None:
        """Free its GPU memory, between frames. Closing the renderer does so for everything."""
        if self._usable_on and not self._device.closed:
            self._device.between_frames(f"release {self.name!r}")
            self._free()

    def __deepcopy__(self, memo: object) -> Self:
        """A deep copy of a game's objects shares what they draw with."""
        return self

    def _free(self) -> None:
        self._device.last_frame = None
        self._expire()
        for cleanup in self._cleanups:
            cleanup()
        self._cleanups.clear()

    def _texture_source(self) -> TextureSource:
        """What a shader's sampler reads of it."""
        raise ArgumentError(f"{_SAMPLER_TAKES}, not {brief(self)}")

    def _on_release(self, cleanup: Callable[[], object]) -> None:
        self._cleanups.append(cleanup)

    def _offer_for_warm_up(self) -> None:
        self._device.shaders_and_models.add(self)

    def _expire(self) -> None:
        self._usable_on = False

    def _activate(self) -> None:
        self._check(self, self._device)
        self._device.activate()

    @classmethod
    def _check(cls, value: object, device: Device) -> None:
        if isinstance(value, cls) and value._usable_on is device:
            return
        noun = cls._maker.removeprefix("make_") or cls.__name__.lower()
        if not isinstance(value, cls):
            raise ArgumentError(
                f"expected the {noun} that r.{cls._maker or f'load_{noun}'}() returns, not {brief(value)}"
            )
        if value._device is device:
            raise ArgumentError(f"the {noun} {value.name!r} has been released")
        whose = "a renderer that is closed" if value._device.closed else "another renderer"
        raise ArgumentError(f"the {noun} {value.name!r} belongs to {whose}; load it again with this one")


def texture_source_of(value: object, device: Device) -> TextureSource:
    """Check a user's value for a sampler."""
    if not isinstance(value, Resource):
        raise ArgumentError(f"{_SAMPLER_TAKES}, not {brief(value)}")
    type(value)._check(value, device)
    return value._texture_source()
