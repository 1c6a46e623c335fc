import os
import subprocess
import sys

from sound_support import encoded, tone, without_sound_devices
from support import load

GAME = """
import renderer as rn

class Game:
    def __init__(self, r):
        self.r = r
        self.water = r.load_liquid("water")
        r.load_sound("tone.ogg").play()
    def update(self, dt, input):
        if self.r.stats.draws:
            self.r.save("seen.png")
            raise SystemExit
    def render(self, f):
        f.text("Hi \\u05d0", (4, 0), wrap=34)  # which needs the libraries for other scripts
        f.polygon([(40, 0), (60, 0), (50, 20)], color="red")
        f.mask(self.water, (0, 30), size=64)

rn.run(Game, size=(64, 48))
"""


def test_plain_pyinstaller_makes_a_game_that_draws_the_same(display, write, tmp_path):
    write("game.py", GAME)
    write("tone.ogg", encoded(tone(440), format="OGG"))
    options = {
        "cwd": tmp_path,
        "env": os.environ | {"DISPLAY": display} | without_sound_devices(tmp_path),
        "check": True,
    }
    subprocess.run([sys.executable, "game.py"], **options)
    expected = load(tmp_path / "seen.png")
    (tmp_path / "seen.png").unlink()

    subprocess.run([sys.executable, "-m", "PyInstaller", "game.py"], **options)
    errors = subprocess.run([tmp_path / "dist/game/game"], stderr=subprocess.PIPE, text=True, **options).stderr
    assert "no sound device" in errors  # so it decoded the file, and reached miniaudio
    assert list((tmp_path / "dist/game/_internal/_soundfile_data").glob("libsndfile*"))  # and not with the system's
    assert not list((tmp_path / "dist/game/_internal").glob("libasound*"))  # it must match the player's configuration
    assert (load(tmp_path / "seen.png")[:24] == expected[:24]).all() and expected[:24, :30].any()
    assert not {"demos", "assets"} & {each.name for each in (tmp_path / "dist/game/_internal/renderer").iterdir()}
