"""Check a game at chosen moments."""

from collections.abc import Iterable, Iterator

from renderer.api.renderer import Renderer
from renderer.app.key_files import Keys
from renderer.app.session import STEP, Game, Session
from renderer.base import checks
from renderer.base.errors import ArgumentError


def moments(
    game: Game, renderer: Renderer, times: Iterable[float], *, keys: Keys = "", step: float = STEP
) -> Iterator[float]:
    """Play the game once through, as `simulate` does. Yields each time with its frame left in `renderer`."""
    session = Session(game, renderer, step=step, keys=keys)
    for time in times:
        updates_due = round(checks.number("time", time, 0) / session.step)
        if updates_due < session.updates:
            raise ArgumentError(f"times must not go back: {time:g} follows {session.time:g}")
        for _ in range(updates_due - session.updates):
            session.update()
        session.draw()
        yield time
