"""`make bench`: every workload and peer in one run, and the targets as ratios within it.

    python tests/benchmarks/run.py [GROUP ...] [--against REVISION]

Each workload has a process of its own. Those of a group take turns, a few frames at a time, so that
a machine's slow spells fall on all alike. Times are medians, and a ratio is the median of each
round's own ratio. With --against, each of our workloads takes turns with itself at that commit instead.
"""

import argparse
import importlib
import io
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np
from harness import RELEASE_FOLDER

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
SECONDS = int(os.environ.get("BENCHMARK_SECONDS", 25))  # for each group, at most
ROUNDS = 7, 60  # the fewest and the most
COPIES = 3  # of each side, with --against

PEERS = "arcade", "pygame-ce", "pyglet", "raylib", "bare moderngl", "numpy.loadtxt", "pymunk"

OTHER_KINDS = "rects", "circles", "texts", "masks", "lights"

CLIP_GAMES = "platformer", "sprites"
CLIP_CHECKS = "check", "check, no frame equal"

RELEASE = "4122eb8"
ROOT = Path(__file__).parents[2]
_REAL = ROOT.parent / "shared/corpus/2d/open/tiled"  # used where it is at hand
_BUILD = ROOT.parent / "shared/corpus/build"
MAPS = [
    path
    for path in (
        ROOT / "assets/platformer/laboratory.tmx",
        _REAL / "tiled-examples/examples/desert.tmx",
        _REAL / "tiled-examples/examples/orthogonal-outside.tmx",
        _REAL / "arcade/arcade/resources/assets/tiled_maps/map_with_ladders.json",
    )
    if path.exists()
]


class Case(NamedTuple):
    label: str
    workload: str
    argument: object
    frames: int  # in each round
    is_new: bool = False  # the last release cannot run it
    source: str | None = None  # another checkout to import the renderer from
    is_release: bool = False  # it runs on the release, as the figure to beat

    @property
    def is_peer(self):
        return any(peer in self.label for peer in PEERS) or self.is_release


def and_release(name, label, *rest):
    """A case, and the same on the release."""
    return {name: Case(label, *rest), f"old_{name}": Case(f"{label}, on the release", *rest, is_release=True)}


class Result(NamedTuple):
    """Each field has one figure for each round."""

    host: np.ndarray
    frame: np.ndarray
    megabytes: np.ndarray


GROUPS = {
    "crowd": {
        **and_release("bulk", "100,000 sprites: f.sprites", "crowd.bulk", 100_000, 4),
        "arcade": Case("100,000 sprites: arcade", "crowd.arcade", 100_000, 3),
        "pygame": Case("100,000 sprites: pygame-ce", "crowd.pygame_ce", 100_000, 3),
        "pyglet": Case("100,000 sprites: pyglet, unsorted", "crowd.pyglet_batch", 100_000, 2),
        "raylib": Case("100,000 sprites: raylib", "crowd.raylib", 100_000, 2),
        "unseen": Case("100,000 sprites, 1% in view", "crowd.mostly_unseen", 100_000, 4),
        "bare": Case("100,000 sprites: bare moderngl", "crowd.bare_moderngl", 100_000, 4),
        "particles": Case("100,000 particles, update and draw", "particles.fountain", 100_000, 4),
    },
    "million": {
        **and_release("million", "1,000,000 sprites: f.sprites", "crowd.bulk", 1_000_000, 1),
        "tenth": Case("100,000 sprites beside them", "crowd.bulk", 100_000, 3),
    },
    "styled": {
        **and_release("styled", "10,000 styled sprites: f.sprite", "crowd.styled", ("sprites", 10_000), 5),
        "turning": Case("10,000 styled sprites: arcade", "crowd.arcade_turning", 10_000, 3),
    },
    "styled_kinds": {
        name: case
        for kind in OTHER_KINDS
        for name, case in and_release(kind, f"2,000 styled {kind}", "crowd.styled", (kind, 2000), 3).items()
    },
    "small": {
        **and_release("small", "84x84, a tilemap and 50 sprites, read back", "games.small", None, 100),
        "pygame_small": Case("the same: pygame-ce", "games.pygame_small", None, 100),
    },
    "layers": {
        **and_release("layers", "eight tile layers at 640x360", "games.layers", None, 15),
        "pygame_layers": Case("the same: pygame-ce", "games.pygame_layers", None, 15),
    },
    "game": {
        **and_release("game", "the release's game at high detail", "games.game", False, 1),
        **and_release("game_host", "the same, with GL's draws left out", "games.game", True, 1),
    },
    "single": {
        "single": Case("10,000 sprites: f.sprite", "crowd.single", 10_000, 3),
        "arcade_10k": Case("10,000 sprites: arcade", "crowd.arcade", 10_000, 3),
        "pygame_10k": Case("10,000 sprites: pygame-ce", "crowd.pygame_ce", 10_000, 3),
        "pyglet_10k": Case("10,000 sprites: pyglet, unsorted", "crowd.pyglet_batch", 10_000, 3),
        "raylib_10k": Case("10,000 sprites: raylib", "crowd.raylib", 10_000, 3),
        "empty": Case("an empty frame", "crowd.empty", None, 9),
    },
    "startup": {
        **and_release("our_start", "import to a saved picture", "startup.first_picture", "ours", 1),
        "arcade_start": Case("import to a saved picture: arcade", "startup.first_picture", "arcade", 1),
    },
    "models": {
        "whole_field": Case("1,000,000 quads", "models.field", None, 1),
        "culled_field": Case("the same, with 5% in range", "models.field", 0.05, 3),
        "copies": Case("10,000 moving cubes, in one draw", "models.copies", 10_000, 3),
        "raw": Case("a .raw of 100,000 faces: load_model", "models.loading", True, 1),
        "loadtxt": Case("a .raw of 100,000 faces: numpy.loadtxt", "models.loading", False, 1),
    },
    "composition": {
        "few_lights": Case("8 shadowed lights", "composition.lights", 8, 3),
        "many_lights": Case("64 shadowed lights", "composition.lights", 64, 3),
        "bloom": Case("bloom", "composition.passes", "bloom", 3),
        "four_passes": Case("4 plain full-screen passes", "composition.passes", 4, 3),
    },
    "worlds": {
        "single_again": Case("10,000 sprites: f.sprite, again", "crowd.single", 10_000, 5),
        "rooms": Case("a view in 300 rooms, 1920x1080", "worlds.rooms", 300, 2),
        "more_rooms": Case("the same view in 3,000 rooms", "worlds.rooms", 3000, 2),
    }
    | (
        {
            "poses": Case("Ken's poses at 1920x1080, median", "worlds.kens_poses", (str(_BUILD), False), 21),
            "worst_pose": Case("the worst of them", "worlds.kens_poses", (str(_BUILD), True), 2),
        }
        if _BUILD.is_dir()
        else {}
    ),
    "plaza": {
        **and_release("plaza", "a plaza of 325 sectors at 640x480", "worlds.plaza", 18, 3),
        "small_plaza": Case("a plaza of 82 sectors", "worlds.plaza", 9, 3),
    },
    "inspector": {
        "recorded": Case("10,000 entities through f.render", "crowd.entities", True, 3),
        "by_hand": Case("10,000 entities in a plain loop", "crowd.entities", False, 3),
    },
    "liquids": {
        "vials": Case("50 vials at 50 depths", "liquids.water", 50, 3),
        "pool": Case("a full-screen pool", "liquids.water", 0, 2),
    },
    "lakes": {
        "wide_pool": Case("a Pool that fills the view", "liquids.lake", 0, 2),
        "small_lake": Case("a 100x100 Lake that fills the view", "liquids.lake", 100, 2, is_new=True),
        "vast_lake": Case("a 2000x2000 Lake", "liquids.lake", 2000, 2, is_new=True),
    },
    "flow": {
        "flowing": Case("8,100 particles in motion: flow.update", "flows.moving", 0, 5, is_new=True),
        "pymunk": Case("8,100 circles: pymunk", "flows.circles", 8100, 5),
        "vast_flow": Case("the flow on a map of 2000x2000 tiles", "flows.moving", 2000, 5, is_new=True),
        "flow_by_lake": Case("the flow beside 163,000 asleep", "flows.beside_a_lake", None, 5, is_new=True),
        "still_flow": Case("the flow asleep", "flows.asleep", None, 5, is_new=True),
    },
    "platformer": {
        "on_boxes": Case("100 steps of a Platformer on squares", "bodies.running", False, 5),
        "on_slopes": Case("the same over hills", "bodies.running", True, 5, is_new=True),
    },
    "flow_picture": {"drawn_flow": Case("drawing that flow at 480x270", "flows.drawn", None, 5, is_new=True)},
    "states": {
        "two_passes": Case("2 plain passes at 480x270", "liquids.small_step", None, 10),
        "ripples": Case("a step of 480x270 ripples", "liquids.small_step", "ripples", 10, is_new=True),
        "dye": Case("a step of 480x270 dye", "liquids.small_step", "dye", 10, is_new=True),
    },
    "labels": {
        "labels": Case("200 changing labels: f.text", "labels.ours", 200, 3),
        "arcade_labels": Case("200 changing labels: arcade", "labels.arcade", 200, 2),
    },
    "loading": {
        f"{who}_{path.name}": Case(f"load and draw {path.name}: {who}", f"loading.{who}", str(path), 1)
        for path in MAPS
        for who in ("ours", "arcade")
    },
    "meshes": {
        "bulk_again": Case("100,000 sprites: f.sprites, again", "crowd.bulk", 100_000, 3),
        "mesh": Case("a mesh of 100,000 triangles", "meshes.cloth", 100_000, 3, is_new=True),
        "ropes": Case("100 ribbons of 30 points", "meshes.ropes", 100, 3, is_new=True),
        "write": Case("a 1280x720 image: write", "meshes.whole_image", "write", 5, is_new=True),
        "load": Case("a 1280x720 image: load_image", "meshes.whole_image", "load", 5),
    },
    "clips": {
        f"{game} {work}": Case(f"120 frames of {game} at 480x270: {work}", f"clips.{game}", work, 1, is_new=True)
        for game in CLIP_GAMES
        for work in ("draw", *CLIP_CHECKS)
    },
    "plain": {"plain": Case("tiles, 300 sprites and a pool", "composition.plain", None, 3)},
    "tilemaps": {
        "small_map": Case("32x32 tilemap", "tilemaps.scrolling", 32, 5),
        "vast_map": Case("2000x2000 tilemap", "tilemaps.scrolling", 2000, 5),
    },
}

# What is measured, the field, the case above and below the fraction bar, and the bound on that ratio.
TARGETS = [
    ("10,000 styled sprites, host time: the release / now", "host", "old_styled", "styled", ">=", 3.5),
    ("10,000 styled sprites, host time: arcade / ours", "host", "turning", "styled", ">=", 3),
    *((f"styled {kind}, host time: the release / now", "host", f"old_{kind}", kind, ">=", 1) for kind in OTHER_KINDS),
    ("1,000,000 in bulk, host time: the release / now", "host", "old_million", "million", ">=", 2.3),
    ("the game, host time: the release / now", "host", "old_game_host", "game_host", ">=", 1.3),
    ("the game, whole frame: the release / now", "frame", "old_game", "game", ">=", 1.5),
    ("100,000, whole frame: the release / now", "frame", "old_bulk", "bulk", ">=", 2.5),
    ("100,000, whole frame: pygame-ce / ours", "frame", "pygame", "bulk", ">=", 1),
    ("eight tile layers, whole frame: the release / now", "frame", "old_layers", "layers", ">=", 2),
    ("84x84 and read back: the release / now", "frame", "old_small", "small", ">=", 2),
    ("import to a saved picture: the release / now", "frame", "old_our_start", "our_start", ">=", 1.4),
    ("100,000 in bulk, host time: arcade / ours", "host", "arcade", "bulk", ">=", 35),
    ("10,000 one by one, host time: arcade / ours", "host", "arcade_10k", "single", ">=", 3),
    ("100,000, whole frame: ours / bare moderngl", "frame", "bulk", "bare", "<=", 1.3),
    ("100,000, whole frame: 1% in view / all in view", "frame", "unseen", "bulk", "<=", 0.25),
    ("host time: an empty frame / 10,000 single sprites", "host", "empty", "single", "<=", 0.02),
    ("import to a saved picture: ours / arcade", "frame", "our_start", "arcade_start", "<=", 1),
    ("1,000,000 quads, whole frame: unculled / 5% in range", "frame", "whole_field", "culled_field", ">=", 8),
    ("loading a .raw: ours / numpy.loadtxt", "frame", "raw", "loadtxt", "<=", 2),
    ("whole frame: 64 shadowed lights / 8", "frame", "many_lights", "few_lights", "<=", 4),
    ("whole frame: bloom / 4 plain passes", "frame", "bloom", "four_passes", "<=", 1),
    ("host time: a mesh of 100,000 triangles / 100,000 bulk sprites", "host", "mesh", "bulk_again", "<=", 2),
    ("a 1280x720 image: write / load_image", "frame", "write", "load", "<=", 1),
    ("host time: 1,000,000 / 100,000", "host", "million", "tenth", "<=", 25),
    ("1,000,000, peak memory in MB", "megabytes", "million", None, "<=", 400),
    ("whole frame: 2000x2000 / 32x32 tilemap", "frame", "vast_map", "small_map", "<=", 1.3),
    ("host time with the inspector's notes / without", "host", "recorded", "by_hand", "<=", 1.03),
    ("a step of ripples / 2 plain passes", "frame", "ripples", "two_passes", "<=", 1),
    ("a step of dye / 2 plain passes", "frame", "dye", "two_passes", "<=", 1),
    ("whole frame: a lake / a pool", "frame", "small_lake", "wide_pool", "<=", 1.3),
    ("whole frame: a 2000x2000 lake / a 100x100 one", "frame", "vast_lake", "small_lake", "<=", 1.3),
    ("a step of liquid: pymunk / ours", "frame", "pymunk", "flowing", ">=", 6),
    ("a step of liquid: a 2000x2000 map / a small one", "frame", "vast_flow", "flowing", "<=", 1.3),
    ("a step of liquid: beside a lake asleep / alone", "frame", "flow_by_lake", "flowing", "<=", 1.3),
    ("a step of liquid: asleep / in motion", "frame", "still_flow", "flowing", "<=", 0.05),
    ("Platformer.update: over hills / on squares", "frame", "on_slopes", "on_boxes", "<=", 2),
    ("whole frame: 50 vials / a full-screen pool", "frame", "vials", "pool", "<=", 1),
    ("200 labels, host time: arcade / ours", "host", "arcade_labels", "labels", ">=", 10),
    ("host time: 100,000 particles / 100,000 bulk sprites", "host", "particles", "bulk", "<=", 2),
    ("host time: Ken's median pose / 10,000 single sprites", "host", "poses", "single_again", "<=", 1),
    ("whole frame: ten times the map out of sight", "frame", "more_rooms", "rooms", "<=", 1.3),
    ("host time: likewise", "host", "more_rooms", "rooms", "<=", 1.3),
    ("a plaza of 325 sectors, host time: the release / now", "host", "old_plaza", "plaza", ">=", 10),
    ("host time: a plaza of 325 sectors / one of 82", "host", "plaza", "small_plaza", "<=", 6),
    *(
        (f"{p.name} to its first frame: arcade / ours", "frame", f"arcade_{p.name}", f"ours_{p.name}", ">=", 3)
        for p in MAPS
    ),
    *(
        (f"a clip of {game}: {work} / draw", "frame", f"{game} {work}", f"{game} draw", "<=", 2)
        for game in CLIP_GAMES
        for work in CLIP_CHECKS
    ),
]


# As TARGETS, but for the difference of two cases' peak memory.
EXTRA_MEGABYTES = [("a flow on a 2000x2000 map, MB more than on a small one", "vast_flow", "flowing", 100)]


def serve(case, pipe):
    source = os.environ[RELEASE_FOLDER] if case.is_release else case.source
    sys.path[:0] = [source] if source else []
    module, function = case.workload.split(".")
    frames = getattr(importlib.import_module(module), function)(case.argument)
    while count := pipe.recv():
        pipe.send(list(islice(frames, count)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pipe.send(peak / 1e6 * (1 if sys.platform == "darwin" else 1024))


def measure(cases, seconds=SECONDS):
    spawn, pipes = multiprocessing.get_context("spawn"), {}
    for name, case in cases.items():
        pipes[name], theirs = spawn.Pipe()
        spawn.Process(target=serve, args=(case, theirs), daemon=True).start()
        theirs.close()

    def ask(name, count):
        pipes[name].send(count)
        return pipes[name].recv()

    for name in cases:
        ask(name, 2)  # compiling shaders and growing buffers is not part of a steady frame
    rounds, deadline = [], monotonic() + seconds
    while len(rounds) < ROUNDS[0] or (len(rounds) < ROUNDS[1] and monotonic() < deadline):
        rounds.append([np.median(ask(name, case.frames), axis=0) for name, case in cases.items()])
    times = np.transpose(rounds, (1, 2, 0))
    return {name: Result(*own, np.array([ask(name, 0)])) for name, own in zip(cases, times, strict=True)}


@contextmanager
def virtual_display():
    """raylib cannot draw without one."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def check_out(revision, folder):
    """Its files, and beside them the packages that it needed and we no longer do."""
    archive = subprocess.run(["git", "archive", "--format=zip", revision], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    then, now = (tomllib.loads(Path(each, "pyproject.toml").read_text())["project"] for each in (folder, ROOT))
    if dropped := set(then["dependencies"]) - set(now["dependencies"]):
        subprocess.run([sys.executable, "-m", "pip", "-q", "install", "--no-deps", "-t", folder, *dropped], check=True)


def compare(groups, revision, folder):
    """Each side has several processes, since one differs from the next by more than one round does."""
    check_out(revision, folder)
    print(f"| workload | host: now / {revision} | noise | frame: now / {revision} | noise |\n|---|--:|--:|--:|--:|")
    for case in (case for group in groups for case in GROUPS[group].values() if not (case.is_peer or case.is_new)):
        sides = {number: case._replace(source=folder if number % 2 else None) for number in range(2 * COPIES)}
        results = measure(sides, SECONDS / 2).values()
        cells = []
        for field in "host", "frame":
            times = np.array([getattr(result, field) for result in results])
            shares = np.median(times / times.mean(axis=0), axis=1).reshape(COPIES, 2)
            now, before = np.median(shares, axis=0)
            noise = (np.ptp(shares, axis=0) / (now, before)).max()  # between processes of the same code
            cells += [f"{now / before:.2f}", f"{noise:.0%}"]
        print(f"| {case.label} | {' | '.join(cells)} |", flush=True)


def main(groups):
    print("| workload | host ms | frame ms | peak MB |\n|---|--:|--:|--:|")
    results = {}
    for group in groups:
        for name, result in measure(GROUPS[group]).items():
            results[name] = result
            host, frame, megabytes = map(np.median, result)
            figures = f"{host * 1e3:.2f} | {frame * 1e3:.1f} | {megabytes:.0f}"
            print(f"| {GROUPS[group][name].label} | {figures} |", flush=True)
    print("\n| measure | result | target | |\n|---|--:|--:|---|")
    for label, field, above, below, sense, bound in TARGETS:
        if above in results:
            value = np.median(getattr(results[above], field) / (getattr(results[below], field) if below else 1))
            met = value >= bound if sense == ">=" else value <= bound
            print(f"| {label} | {value:.3g} | {sense} {bound} | {'met' if met else 'MISSED'} |")
    for label, larger, smaller, bound in EXTRA_MEGABYTES:
        if larger in results:
            value = (results[larger].megabytes - results[smaller].megabytes).item()
            print(f"| {label} | {value:.0f} | <= {bound} | {'met' if value <= bound else 'MISSED'} |")


if __name__ == "__main__":
    from renderer.gpu.context import create_offscreen_context, driver_name

    parser = argparse.ArgumentParser()
    parser.add_argument("groups", nargs="*", help=f"by default all: {', '.join(GROUPS)}")
    parser.add_argument("--against", metavar="REVISION", help="time our workloads now and at that commit")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(unknown)}; the groups are {', '.join(GROUPS)}")
    print(f"{driver_name(create_offscreen_context())}; {os.cpu_count()} cores\n")
    with virtual_display(), tempfile.TemporaryDirectory() as checkout, tempfile.TemporaryDirectory() as release:
        check_out(RELEASE, release)
        os.environ[RELEASE_FOLDER] = release
        if options.against:
            compare(options.groups or GROUPS, options.against, checkout)
        else:
            main(options.groups or GROUPS)
