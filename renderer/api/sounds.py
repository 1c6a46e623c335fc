"""The renderer's methods for sound."""


class SoundMethods:
    """The part of `Renderer` that loads and plays sound."""

    def _make_audible(self) -> None:
        """A window has opened, and its game has yet to be made."""

    def _set_sound_clock(self, seconds: float) -> None:
        """The game is about to make the update at this time."""

    def _close_sound(self) -> None:
        """The renderer is closing."""
