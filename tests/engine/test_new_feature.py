"""The architecture page's recipe, followed to the letter in a copy of the project."""

import re
import shutil
import subprocess
import sys

USE = """
import renderer as rn

with rn.Renderer((64, 48)) as r:
    with r.frame(clear="black") as f:
        f.rect((0, 0), (12, 48), depth=2)
        with f.clip((0, 0, 40, 48)):
            f.graph_paper(8, depth=1)
        f.lighting((255, 255, 0), depth=3)
    row = r.read()[4, :, :3].tolist()
    assert (row[8], row[17], row[48]) == ([255, 255, 0], [0, 0, 0], [0, 0, 0]) and row[16] in ([0, 127, 0], [0, 128, 0])
    assert [(hit.kind, hit.name) for hit in r.pick((16, 4))] == [("paper", "graph paper")] and not r.pick((17, 4))
    assert [batch.kind for batch in r.explain()] == ["paper", "sprite", "lighting"]
    with r.frame() as f:
        try:
            f.graph_paper(8, dpeth=1)
        except rn.ArgumentError as error:
            print(error)
"""


def test_a_feature_is_its_own_files_and_one_base_of_frame(project, tmp_path, write):
    for folder in "renderer", "shaders":
        shutil.copytree(project / folder, tmp_path / folder)
    page = (project / "docs/architecture.md").read_text()
    for path, code in re.findall(r"^```(?:py|c)\n(?:#|//) (\S+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        write(path, code)
    frame = tmp_path / "renderer/api/frame.py"
    joined = "from renderer.features.graph_paper.calls import PaperCalls\nclass Frame(PaperCalls,"
    frame.write_text(frame.read_text().replace("class Frame(", joined))

    done = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert "'depth'" in done.stdout, done.stderr
