"""One case: a sample that is damaged, opened and drawn. Its format, seed and number decide all of it."""

import warnings
from contextlib import contextmanager
from random import Random

from fuzzing.mutations import mutate
from fuzzing.samples import FORMATS

import renderer as rn


@contextmanager
def damaged(folder, format, seed, number):
    """The sample, whose file is damaged until the block ends."""
    random = Random(f"{format} {seed} {number}")
    sample = random.choice(FORMATS[format])
    path = folder / sample.damaged
    sound = path.read_bytes()
    neighbours = [path.name, path.name, sample.opened, "sheet.png", "game"]
    path.write_bytes(mutate(random, path.name, sound, neighbours))
    try:
        yield sample
    finally:
        path.write_bytes(sound)


def outcome(r, folder, sample):
    """Either "loaded" or "refused". Anything that it raises is a fault."""
    with warnings.catch_warnings(action="error"):
        for promised in "its stacked rooms", "the map is damaged", "no longer has the walls", "without the defaults":
            warnings.filterwarnings("ignore", f".*{promised}")
        try:
            sample.use(r, folder / sample.opened)
        except rn.RendererError:
            return "refused"
    return "loaded"
