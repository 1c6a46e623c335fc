import os
import subprocess
import sys
import zipfile

from support import load


def test_the_wheel_carries_the_shaders_assets_and_demos(project, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=project, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"renderer", "renderer25d"}
        wheel.extractall(tmp_path / "site")
    program = "import renderer.app.cli as c, renderer as rn; print(rn.ASSETS); c.main(['demo', '-o', 'a.png'])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert output.startswith(str(tmp_path / "site")) and load(tmp_path / "a.png").std() > 10
