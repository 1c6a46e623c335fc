import math
import os
import shutil
import subprocess
from pathlib import Path

import moderngl
import pytest
from hypothesis import HealthCheck, settings
from world_support import hall_and_alcove

# The baseline is GL 3.3, and Mesa would otherwise accept newer GLSL without a word.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=bool(os.environ.get("FILL_NEW_TEXTURES")))
def garbage_in_new_textures(monkeypatch):
    """A GPU leaves garbage in a texture that is made without pixels, where Mesa leaves zeros. These bytes are NaNs."""

    def filling(make):
        def make_filled(ctx, size, components, data=None, *, dtype="f1", **options):
            if data is None:
                data = b"\xff" * (math.prod(size) * components * int(dtype[-1]))
            return make(ctx, size, components, data, dtype=dtype, **options)

        return make_filled

    for name in "texture", "texture_array":
        monkeypatch.setattr(moderngl.Context, name, filling(getattr(moderngl.Context, name)))


@pytest.fixture
def r(make_renderer):
    return make_renderer((64, 48))


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file in the test's folder, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def display():
    """The name of a fresh virtual X display of 1280x800."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("window tests need Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def project():
    return Path(__file__).parents[1]


@pytest.fixture
def two_rooms():
    return hall_and_alcove()
