"""From starting Python to one sprite saved as a PNG."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import peer_frames

import renderer as rn

_PROGRAMS = {
    "ours": """
import sys, renderer as rn
r = rn.Renderer((1280, 720))
with r.frame(clear="navy") as f:
    f.sprite(r.load_image(sys.argv[1]), (100, 100))
r.save("out.png")
""",
    "arcade": """
import sys, arcade
window = arcade.Window(1280, 720, antialiasing=False)
window.clear(color=arcade.csscolor.NAVY)
arcade.draw_sprite(arcade.BasicSprite(arcade.load_texture(sys.argv[1]), center_x=100, center_y=100))
arcade.get_image().save("out.png")
""",
}


def first_picture(who):
    command = [sys.executable, "-c", _PROGRAMS[who], rn.ASSETS / "platformer/diver.png"]
    with tempfile.TemporaryDirectory() as folder:
        # Both run from compiled bytecode, as installed packages do, whatever this shell says.
        environment = {"ARCADE_HEADLESS": "1", "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        environment["PYTHONPATH"] = str(Path(rn.__file__).parents[1])  # which may be another checkout
        settings = {"cwd": folder, "env": os.environ | environment, "check": True}
        yield from peer_frames(lambda: subprocess.run(command, **settings), lambda: None)
