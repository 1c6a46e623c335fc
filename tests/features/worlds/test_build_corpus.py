"""Real Build maps against the classic engine's frames and answers."""

import json
import warnings

import numpy as np
import pytest
import shapely
from support import CORPUS, load, needs_corpus

from renderer.app.cli.command import main
from renderer.sectors import Pose, World

pytestmark = needs_corpus
BUILD = CORPUS.parent / "build"
ART = BUILD / "data/kenbuild/stuff.dat"
FIELDS = "x", "y", "z", "ang", "horiz", "sector"
QUERIES = json.loads((BUILD / "queries.json").read_text())["maps"] if BUILD.is_dir() else {}


def test_frames_and_visited_sectors(make_renderer):
    r = make_renderer((640, 480))
    poses = json.loads((BUILD / "poses.json").read_text())["poses"]
    worlds = {name: World.load(BUILD / name, art=ART) for name in {pose["map"] for pose in poses}}
    equal = []
    visited = []
    for pose in poses:
        worlds[pose["map"]].sky_bits = pose["pskybits"]
        with r.frame() as f:
            view = f.world(worlds[pose["map"]], Pose(*(pose[key] for key in FIELDS)))
        equal.append((r.read() == load(BUILD / pose["frame"])).all(axis=2).mean())
        visited.append(len(view.sectors) / len(pose["visited_sectors"]))
    assert min(equal) >= 0.9 and np.median(equal) >= 0.96 and max(visited) <= 1.5


def test_the_command_draws_a_pose(tmp_path):
    pose = json.loads((BUILD / "poses.json").read_text())["poses"][5]
    flags = [
        f"--pose={','.join(str(pose[key]) for key in FIELDS)}",
        "--art",
        str(ART.parent),
        "--sky-bits",
        "1",
        "--size",
        "640x480",
    ]
    assert main(["run", str(BUILD / pose["map"]), *flags, "-o", str(tmp_path / "a.png")]) == 0
    assert (load(tmp_path / "a.png") == load(BUILD / pose["frame"])).all(axis=2).mean() > 0.95


@pytest.mark.parametrize("name", QUERIES)
def test_answers_and_areas(name, r):
    with warnings.catch_warnings(action="ignore"):
        world = World.load(BUILD / name)
        answers = QUERIES[name]
    assert world.start.sector == answers["start"]["sector"]
    corners = np.column_stack([world.walls["x"], world.walls["y"]]).astype(float)
    for point in answers["points"]:
        x = point["x"]
        y = point["y"]
        inside = point["inside"]
        assert world.update_sector(x, y) == (inside[-1][0] if inside else -1)
        for sector, *expected in inside:
            first = world.walls_of(sector)[0]
            length = max(np.hypot(*corners[first] - corners[world.walls["point2"][first]]), 1)
            for got, z, side in zip(world.heights(x, y, sector), expected, ("ceilingz", "floorz"), strict=True):
                assert world.inside(x, y, sector) and abs(got - z) <= 2 + abs(got - world.sectors[side][sector]) * (
                    0.001 + 1 / length
                )
    for point in answers["points"][::10]:
        found = [sector for sector in range(len(world.sectors)) if world.inside(point["x"], point["y"], sector)]
        assert found == [each[0] for each in point["inside"]]
    for sector in range(len(world.sectors)):
        own = world.walls_of(sector)
        area = shapely.area(shapely.polygons(world.triangles(sector))).sum()
        assert area == pytest.approx(
            even_odd_area(corners[own], corners[world.walls["point2"][own]]), rel=1e-9, abs=1e-6
        ), sector
    with r.frame() as f:
        assert bool(f.world(world, world.start).sectors) == (world.start.sector >= 0)


def even_odd_area(starts, stops):
    """By horizontal slabs between all corners and crossings, in each of which the width is linear."""
    steps = stops - starts
    with np.errstate(divide="ignore", invalid="ignore"):
        cross = lambda a, b: a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]  # noqa: E731
        along = cross(starts - starts[:, None], steps) / cross(steps[:, None], steps)
        met = (along > 0) & (along < 1) & (along.T > 0) & (along.T < 1)
        ys = np.unique(np.concatenate([starts[:, 1], (starts[:, 1:] + along * steps[:, 1:])[met]]))
    area = 0
    for y, height in zip((ys[:-1] + ys[1:]) / 2, np.diff(ys), strict=True):
        cut = (starts[:, 1] < y) != (stops[:, 1] < y)
        xs = np.sort(starts[cut, 0] + (y - starts[cut, 1]) / steps[cut, 1] * steps[cut, 0])
        area += (xs[1::2] - xs[::2]).sum() * height
    return area
