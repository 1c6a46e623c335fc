"""Scripted input, written like "right:0-1.5,space:1"."""

import bisect
import math
import re
from collections import defaultdict

from renderer.base.errors import ArgumentError, brief
from renderer.base.input import key_name

_SECONDS = r"(\d{1,9}(?:\.\d*)?|\.\d+)"
_ENTRY = re.compile(rf"(\w+)\s*:\s*{_SECONDS}(?:\s*[-\N{{EN DASH}}]\s*{_SECONDS})?", re.ASCII)


class KeyScript:
    """Says which keys a script holds in each update, where updates are `step` seconds apart.

    A range includes its start and not its end. One time alone holds the key for one step.
    """

    def __init__(self, text: str, step: float) -> None:
        if not isinstance(text, str):
            raise ArgumentError(f'keys must be text like "right:0-1.5,space:1", not {brief(text)}')
        # For each key, the sorted numbers of the updates at which its ranges start and stop.
        self._starts = defaultdict[str, list[int]](list)
        self._stops = defaultdict[str, list[int]](list)
        for entry in re.split(r"[,\n]", text):
            if entry.strip():
                self._add(entry.strip(), step)
        for updates in (*self._starts.values(), *self._stops.values()):
            updates.sort()

    def __bool__(self) -> bool:
        return bool(self._starts)

    def held(self, update: int) -> set[str]:
        """The keys that are down in the update of that number: those with more ranges started than stopped."""
        return {
            key
            for key, starts in self._starts.items()
            if bisect.bisect(starts, update) > bisect.bisect(self._stops[key], update)
        }

    def _add(self, entry: str, step: float) -> None:
        match = _ENTRY.fullmatch(entry)
        if match is None:
            raise ArgumentError(f"keys: expected KEY:TIME or KEY:START-END in seconds, not {brief(entry)}")
        name, start, end = match.groups()
        if end and float(end) < float(start):
            raise ArgumentError(f"keys: {entry!r} ends before it starts")
        key = key_name(name)
        first = _first_update_from(float(start), step)
        stop = _first_update_from(float(end), step) if end else first + 1
        self._starts[key].append(first)
        self._stops[key].append(stop)


def _first_update_from(seconds: float, step: float) -> int:
    return math.ceil(seconds / step - 1e-6)  # 0.1 / (1 / 60) is just over 6
