"""`make bench`: every workload and peer in one run, and the targets as ratios within it.

    python tests/benchmarks/run.py [GROUP ...]

Each workload has a process of its own. Those of a group take turns, a few frames at a time, so that
a machine's slow spells fall on all alike. Figures are medians.
"""

import importlib
import multiprocessing
import os
import resource
import statistics
import sys
from itertools import islice
from typing import NamedTuple

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
ROUNDS = 7


class Case(NamedTuple):
    label: str
    workload: str
    argument: object
    frames: int  # in each round


class Result(NamedTuple):
    host: float
    frame: float
    megabytes: float


GROUPS = {
    "crowd": {
        "bulk": Case("100,000 sprites: f.sprites", "crowd.bulk", 100_000, 4),
        "arcade": Case("100,000 sprites: arcade", "crowd.arcade", 100_000, 3),
        "pygame": Case("100,000 sprites: pygame-ce", "crowd.pygame_ce", 100_000, 3),
        "bare": Case("100,000 sprites: bare moderngl", "crowd.bare_moderngl", 100_000, 4),
        "million": Case("1,000,000 sprites: f.sprites", "crowd.bulk", 1_000_000, 1),
    },
    "single": {
        "single": Case("10,000 sprites: f.sprite", "crowd.single", 10_000, 10),
        "arcade_10k": Case("10,000 sprites: arcade", "crowd.arcade", 10_000, 10),
        "pygame_10k": Case("10,000 sprites: pygame-ce", "crowd.pygame_ce", 10_000, 10),
    },
    "tilemaps": {
        "small_map": Case("32x32 tilemap", "tilemaps.scrolling", 32, 20),
        "vast_map": Case("2000x2000 tilemap", "tilemaps.scrolling", 2000, 20),
    },
}

# What is measured, the field, the case above and below the fraction bar, and the bound on that ratio.
TARGETS = [
    ("100,000 in bulk, host time: arcade / ours", "host", "arcade", "bulk", ">=", 20),
    ("10,000 one by one, host time: arcade / ours", "host", "arcade_10k", "single", ">=", 2.5),
    ("100,000, whole frame: ours / bare moderngl", "frame", "bulk", "bare", "<=", 1.6),
    ("host time: 1,000,000 / 100,000", "host", "million", "bulk", "<=", 25),
    ("1,000,000, peak memory in MB", "megabytes", "million", None, "<=", 400),
    ("whole frame: 2000x2000 / 32x32 tilemap", "frame", "vast_map", "small_map", "<=", 1.3),
]


def serve(case, pipe):
    module, function = case.workload.split(".")
    frames = getattr(importlib.import_module(module), function)(case.argument)
    while count := pipe.recv():
        pipe.send(list(islice(frames, count)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pipe.send(peak / 1e6 * (1 if sys.platform == "darwin" else 1024))


def measure(cases):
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
    samples = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, case in cases.items():
            samples[name] += ask(name, case.frames)
    return {name: Result(*map(statistics.median, zip(*samples[name], strict=True)), ask(name, 0)) for name in cases}


def main(groups):
    from renderer.gpu.context import create_offscreen_context, driver_name

    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(unknown)}; the groups are {', '.join(GROUPS)}")
    print(f"{driver_name(create_offscreen_context())}; {os.cpu_count()} cores\n")
    print("| workload | host ms | frame ms | peak MB |\n|---|--:|--:|--:|")
    results = {}
    for group in groups or GROUPS:
        for name, result in measure(GROUPS[group]).items():
            results[name] = result
            figures = f"{result.host * 1e3:.2f} | {result.frame * 1e3:.1f} | {result.megabytes:.0f}"
            print(f"| {GROUPS[group][name].label} | {figures} |", flush=True)
    print("\n| measure | result | target | |\n|---|--:|--:|---|")
    for label, field, above, below, sense, bound in TARGETS:
        if above in results:
            value = getattr(results[above], field) / (getattr(results[below], field) if below else 1)
            met = value >= bound if sense == ">=" else value <= bound
            print(f"| {label} | {value:.3g} | {sense} {bound} | {'met' if met else 'MISSED'} |")


if __name__ == "__main__":
    main(sys.argv[1:])
