"""Holds a window's events until the game's next step, and keeps back those that are not meant for it."""

from collections import Counter

from renderer.base.input import InputEvent


class InputFilter:
    """A key belongs to whoever got its press: the game gets its repeats and its release only if it got that."""

    def __init__(self) -> None:
        self._waiting: list[InputEvent] = []
        self._presses = Counter[tuple[str, int | None]]()  # let through and not yet released, by key and pad

    def offer(self, event: InputEvent, *, is_taken: bool) -> None:
        """Keep the event for the game, unless something else has taken its keyboard, mouse or pad."""
        key = event.key, event.pad
        if event.kind == "release":
            if self._presses[key]:
                self._presses[key] -= 1
                self._waiting.append(event)
        elif not is_taken and (event.kind != "repeat" or self._presses[key]):
            if event.kind == "press":
                self._presses[key] += 1
            self._waiting.append(event)

    def take(self) -> list[InputEvent]:
        """The events that have been kept since the last call."""
        events = self._waiting
        self._waiting = []
        return events
