"""The lab's clock. Waves and states cannot run backwards, so going back restores a copy and plays up from it."""

from collections.abc import Callable

from renderer.api.shader_editor import Memory

_STEPS_BETWEEN_COPIES = 30
_MOST_BYTES = 256 << 20
_MOST_COPIES = 600
_MOST_STEPS_PLAYED = 1200  # in one jump


class History:
    """`advance` plays the step of that number, `save` copies all that it changes, and `start_at` begins afresh."""

    def __init__(
        self, *, advance: Callable[[int], None], save: Callable[[], Memory], start_at: Callable[[int], None]
    ) -> None:
        self.step = 0
        self._advance = advance
        self._save = save
        self._start_at = start_at
        self._copies: dict[int, Memory] = {}
        self._actions: dict[int, list[Callable[[], None]]] = {}  # what the user did after each step

    def act(self, action: Callable[[], None]) -> None:
        """Do it now, and again whenever this step is played. What was to come no longer holds."""
        self._copies = {step: copy for step, copy in self._copies.items() if step < self.step}
        if self._actions and next(reversed(self._actions)) > self.step:
            self._actions = {step: actions for step, actions in self._actions.items() if step <= self.step}
        self._actions.setdefault(self.step, []).append(action)
        action()

    def forward(self, *, keeping_copies: bool = True) -> None:
        """Play one step, with the shaders as they are now."""
        if keeping_copies and self.step % _STEPS_BETWEEN_COPIES == 0:
            self._keep_copy()
        self.step += 1
        self._copies.pop(self.step, None)
        self._advance(self.step)
        for action in self._actions.get(self.step, ()):
            action()

    def seek(self, target: int) -> bool:
        """Go to a step. False if it was too far to play to, so that all began afresh there."""
        if target < self.step:
            self._keep_copy()  # so that coming back gives this very picture, whatever has been tuned on the way here
        nearest = max((step for step in [*self._copies, self.step] if step <= target), default=None)
        if nearest is None or target - nearest > _MOST_STEPS_PLAYED:
            self.restart(target)
            return False
        if nearest != self.step:
            self._copies[nearest].restore()
            self.step = nearest
        while self.step < target:
            self.forward()
        return True

    def restart(self, step: int) -> None:
        self._copies.clear()
        self._actions.clear()
        self.step = step
        self._start_at(step)

    def _keep_copy(self) -> None:
        copies = self._copies
        copies[self.step] = self._save()
        # The first is kept, so that any early time can be played to.
        while len(copies) > 3 and (
            len(copies) > _MOST_COPIES or sum(each.size for each in copies.values()) > _MOST_BYTES
        ):
            del copies[max(sorted(copies)[1:], key=lambda step: abs(step - self.step))]
