"""Where a frame's host time goes: `python tests/benchmarks/stages.py [WORKLOAD COUNT ...]`, from crowd.py."""

import dataclasses
import sys
from itertools import islice

import crowd
import numpy as np

import renderer as rn

FRAMES = 15


def main(arguments):
    names = [field.name for field in dataclasses.fields(rn.Stats().seconds)]
    print(f"| workload | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for workload, count in zip(arguments[::2], map(int, arguments[1::2]), strict=True):
        frames = getattr(crowd, workload)(count)
        renderer = frames.gi_frame.f_locals["renderer"]
        stages = np.median([dataclasses.astuple(renderer.stats.seconds) for _ in islice(frames, FRAMES)], axis=0)
        print(f"| {workload}, {count:,} | {' | '.join(f'{seconds * 1e3:.2f}' for seconds in stages)} |", flush=True)
        renderer.close()


if __name__ == "__main__":
    main(sys.argv[1:] or ["single", "10000", "bulk", "100000", "mostly_unseen", "100000", "bulk", "1000000"])
