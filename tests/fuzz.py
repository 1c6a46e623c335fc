"""Damage sample files, and check that each gives a picture or a RendererError: python tests/fuzz.py --count 3000

Cases run in a child process, so that a crash or a hang is counted like any other fault. Linux only.
"""

import argparse
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path

from fuzzing.cases import damaged, outcome
from fuzzing.samples import FORMATS, write_samples

import renderer as rn

MOST_SECONDS, MOST_BYTES = 10, 4 << 30
CASES_PER_CHILD = 500


@lru_cache
def _renderer():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    return rn.Renderer((64, 48))


def _attempt(folder, sample):
    """In the child. Returns the outcome or the fault, the processor's seconds, and the peak of memory in MiB."""
    r, start = _renderer(), time.process_time()
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)  # which ends the process, even inside a library
    signal.alarm(MOST_SECONDS * 6)  # for a wait that uses no processor
    try:
        result = outcome(r, folder, sample)
    except Exception as error:
        ours = [step for step in traceback.extract_tb(error.__traceback__) if "site-packages" not in step.filename]
        result = f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}\t{str(error)[:100]!r}"
    return result, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def _fuzz(folder, format, options):
    """Prints a row of the table, and the first case of each kind of fault. Returns how many faults there were."""
    counts, slowest, peak, number = Counter(), (0, 0), 0, options.first
    stop = number + options.count
    while number < stop:
        with ProcessPoolExecutor(1) as child:
            for number in range(number, min(number + CASES_PER_CHILD, stop)):  # noqa: B020
                with damaged(folder, format, options.seed, number) as sample:
                    try:
                        result, seconds, memory = child.submit(_attempt, folder, sample).result()
                    except BrokenProcessPool:
                        result, seconds, memory = f"crash or hang {number}", None, 0
                    kind = result.partition("\t")[0]
                    if kind not in ("loaded", "refused") and kind not in counts:
                        kept = options.keep / f"{format}-{options.seed}-{number}"
                        shutil.copytree(folder, kept, dirs_exist_ok=True)
                        print(f"  {kept / sample.damaged}: {result}", flush=True)
                counts[kind] += 1
                slowest, peak = max(slowest, (seconds or 0, number)), max(peak, memory)
                if seconds is None:
                    break
        number += 1
    faults = counts.total() - counts["loaded"] - counts["refused"]
    figures = "".join(f"{each:9}" for each in (counts.total(), counts["loaded"], counts["refused"], faults, peak))
    print(f"{format:9}{figures}   {slowest[0]:.2f} s, case {slowest[1]}", flush=True)
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", metavar="FORMAT", help=f"by default all of: {' '.join(FORMATS)}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000, help="cases of each format")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), help="the folder for files that show a fault")
    options = parser.parse_args()
    if unknown := set(options.formats) - FORMATS.keys():
        parser.error(f"unknown formats: {' '.join(unknown)}")
    print("format       cases   loaded  refused   faults peak MiB   slowest", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        write_samples(Path(scratch))
        return sum(_fuzz(Path(scratch), format, options) for format in options.formats or FORMATS) > 0


if __name__ == "__main__":
    sys.exit(main())
