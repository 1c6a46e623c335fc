"""A picture test of a clip, against drawing its frames and nothing more."""

import tempfile
from pathlib import Path

from harness import peer_frames

_SECONDS = 2  # 120 frames
_SIZE = 480, 270
_KEYS = "right:0-2,space:1-1.3"


def platformer(work):
    """The demo game's first run to the right. `work` is "draw", "check" or "check, no frame equal"."""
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
    from renderer.api.tooling import start_linear_path
    from renderer.testing import moments
    from renderer.testing.golden import Golden

    r = game = None

    def new_game():
        """With its first frame drawn, so that neither side's time is spent on compiling."""
        nonlocal r, game
        if r:
            r.close()
        r = rn.Renderer(_SIZE)
        start_linear_path(r)
        game = make_game(r)
        rn.simulate(game, r, seconds=0)
        r.ctx.finish()

    def draw():
        for _ in moments(game, r, [step / 60 for step in range(1, 60 * _SECONDS + 1)], keys=_KEYS):
            r.ctx.finish()

    def check(updating=False):
        record = {"folder": root / "goldens/clips", "stem": "clip", "checks": []}
        Golden(record, root, updating=updating, reporting=False).clip(game, r, seconds=_SECONDS, keys=_KEYS)

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        if work != "draw":
            new_game()
            check(updating=True)
        if work == "check, no frame equal":
            _as_from_another_driver(root / "goldens/clips/clip.png")
        yield from peer_frames(draw if work == "draw" else check, lambda: None, new_game)


def _as_from_another_driver(path):
    """One that rounds the other way in a quarter of the pixels, so that every frame must be decoded and compared."""
    from renderer.testing.baseline import Baseline
    from renderer.testing.png_files import write_animation

    frames = [frame ^ (frame[..., :1] % 4 == 0) for frame in Baseline(path).frames()]
    with path.open("wb") as file:
        write_animation(file, frames, count=len(frames), delay=1 / 60, driver="another")
