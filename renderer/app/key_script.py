"""Scripted input, written like "right:0-1.5,space:1"."""

import bisect
import math
import re

from renderer.base.errors import ArgumentError, brief
from renderer.base.input import key_name

_SECONDS = r"(\d{1,9}(?:\.\d*)?|\.\d+)"
_ENTRY = re.compile(rf"(\w+)\s*:\s*{_SECONDS}(?:\s*[-\N{{EN DASH}}]\s*{_SECONDS})?", re.ASCII)


class KeyScript:
    """A range includes its start and not its end. One time alone holds the key for one step."""

    def __init__(self, text: str, step: float) -> None:
        if not isinstance(text, str):
            raise ArgumentError(f'keys must be text like "right:0-1.5,space:1", not {brief(text)}')
        self._edges: dict[str, tuple[list[int], list[int]]] = {}  # each key's starts and stops, sorted
        for entry in filter(None, map(str.strip, re.split(r"[,\n]", text))):
            match = _ENTRY.fullmatch(entry)
            if match is None:
                raise ArgumentError(f"keys: expected KEY:TIME or KEY:START-END in seconds, not {brief(entry)}")
            if match[3] and float(match[3]) < float(match[2]):
                raise ArgumentError(f"keys: {entry!r} ends before it starts")
            first = _first_update_from(float(match[2]), step)
            stop = _first_update_from(float(match[3]), step) if match[3] else first + 1
            starts, stops = self._edges.setdefault(key_name(match[1]), ([], []))
            starts.append(first)
            stops.append(stop)
        for starts, stops in self._edges.values():
            starts.sort()
            stops.sort()

    def __bool__(self) -> bool:
        return bool(self._edges)

    def held(self, update: int) -> set[str]:
        return {
            key
            for key, (starts, stops) in self._edges.items()
            if bisect.bisect(starts, update) > bisect.bisect(stops, update)
        }


def _first_update_from(seconds: float, step: float) -> int:
    return math.ceil(seconds / step - 1e-6)  # 0.1 / (1 / 60) is a hair over 6
