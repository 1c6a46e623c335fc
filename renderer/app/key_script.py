"""Scripted input, written like "right:0-1.5,space:1"."""

import math
import re

from renderer.app.input import key_name
from renderer.errors import ArgumentError, brief

_SECONDS = r"(\d{1,9}(?:\.\d*)?|\.\d+)"
_ENTRY = re.compile(rf"(\w+)\s*:\s*{_SECONDS}(?:\s*[-\N{{EN DASH}}]\s*{_SECONDS})?", re.ASCII)


class KeyScript:
    """A range includes its start and not its end. One time alone holds the key for one step."""

    def __init__(self, text: str, step: float) -> None:
        if not isinstance(text, str):
            raise ArgumentError(f'keys must be text like "right:0-1.5,space:1", not {brief(text)}')
        self._spans: list[tuple[str, int, int]] = []
        for entry in filter(None, map(str.strip, re.split(r"[,\n]", text))):
            match = _ENTRY.fullmatch(entry)
            if match is None:
                raise ArgumentError(f"keys: expected KEY:TIME or KEY:START-END in seconds, not {brief(entry)}")
            if match[3] and float(match[3]) < float(match[2]):
                raise ArgumentError(f"keys: {entry!r} ends before it starts")
            first = _first_update_from(float(match[2]), step)
            stop = _first_update_from(float(match[3]), step) if match[3] else first + 1
            self._spans.append((key_name(match[1]), first, stop))

    def __bool__(self) -> bool:
        return bool(self._spans)

    def held(self, update: int) -> set[str]:
        return {key for key, first, stop in self._spans if first <= update < stop}


def _first_update_from(seconds: float, step: float) -> int:
    return math.ceil(seconds / step - 1e-6)  # 0.1 / (1 / 60) is a hair over 6
