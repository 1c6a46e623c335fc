"""A short run of the fuzzer. `python tests/fuzz.py` is the long one."""

import pytest
from fuzzing.cases import damaged, outcome
from fuzzing.samples import FORMATS, write_samples


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples") / "mes épreuves 水"
    write_samples(folder)
    return folder


@pytest.mark.parametrize("format", FORMATS)
def test_sound_samples_draw_and_damaged_ones_draw_or_are_refused(r, folder, format):
    for sample in dict.fromkeys(FORMATS[format]):
        sample.use(r, folder / sample.opened)
        assert r.read().any()
    outcomes = set()
    for number in range(40):
        with damaged(folder, format, 0, number) as sample:
            outcomes.add(outcome(r, folder, sample))
    assert outcomes == {"loaded", "refused"}
