"""A picture test of a clip, against drawing its frames and nothing more."""

import tempfile
from pathlib import Path

from harness import peer_frames

_SECONDS = 2  # 120 frames
_SIZE = 480, 270


def platformer(work):
    """The demo game's first run to the right. `work` is "draw", "check" or "check on another driver"."""
    from renderer.demos.platformer import Game

    def start(r):
        game = Game(r)
        game.title.dismissed = True
        return game

    return _clips(start, work)


def sprites(work):
    """A game that is quick to draw, so that the check's own cost shows: 50 sprites over a scrolling tilemap."""
    import numpy as np

    import renderer as rn

    class Game:
        clear = "navy"

        def __init__(self, r):
            rng = np.random.default_rng(0)
            tiles = r.load_tileset(rn.ASSETS / "platformer/tiles.png", 16)
            self.ground = rn.Tilemap(tiles, rng.integers(0, 6, (20, 60)))
            self.hero = r.load_image(rn.ASSETS / "platformer/coil.png")
            self.places = (rng.random((50, 2)) * _SIZE).tolist()
            self.camera = rn.Camera((240, 135))

        def update(self, dt, input):
            self.camera = rn.Camera((self.camera.center[0] + 1, 135))

        def render(self, f):
            f.tilemap(self.ground)
            for place in self.places:
                f.sprite(self.hero, place, depth=1)

    return _clips(Game, work)


def _clips(make_game, work):
    import renderer as rn
    from renderer.testing import moments
    from renderer.testing.baseline import Baseline
    from renderer.testing.golden import Golden
    from renderer.testing.png_files import write_animation

    r = rn.Renderer(_SIZE)
    keys = "right:0-2,space:1-1.3"
    games = []
    with tempfile.TemporaryDirectory() as folder:

        def check(updating=False):
            record = {"folder": f"{folder}/goldens/clips", "stem": "clip", "checks": []}
            Golden(record, Path(folder), updating=updating, reporting=False).clip(
                games.pop(), r, seconds=_SECONDS, keys=keys
            )

        def draw():
            for _ in moments(games.pop(), r, [step / 60 for step in range(1, 60 * _SECONDS + 1)], keys=keys):
                r.ctx.finish()

        games.append(make_game(r))
        check(updating=True)
        if work == "check on another driver":  # which rounds the other way in every frame
            path = Path(folder, "goldens/clips/clip.png")
            frames = [frame ^ (frame[..., :1] % 4 == 0) for frame in Baseline(path).frames()]
            with path.open("wb") as file:
                write_animation(file, frames, count=len(frames), delay=1 / 60, driver="another")
        yield from peer_frames(draw if work == "draw" else check, lambda: None, lambda: games.append(make_game(r)))
