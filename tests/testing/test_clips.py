"""`golden.clip`, and its animated baselines."""

import io
import tracemalloc

import numpy as np
import pytest
from golden_support import Dot, Project, failure, frames_of
from PIL import Image
from support import GREEN, RED, at, noise

import renderer as rn
from renderer.testing import report_pictures
from renderer.testing.png_files import write_animation

KEYS = "right:0-0.1"  # for six steps, so that later frames repeat


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def stored(project, r):
    """A project with a baseline of 12 frames."""
    project.run(updating=True).clip(Dot(), r, seconds=0.2, keys=KEYS)
    return project


def places_of(color, frames):
    return [np.flatnonzero((frame[4] == color).all(axis=1)).tolist() for frame in frames]


def test_the_baseline_is_one_animation_of_every_step(stored, r):
    assert list(stored.baseline.parent.iterdir()) == [stored.baseline]
    frames = frames_of(stored.baseline)
    assert places_of(RED, frames) == [[1], [2], [3], [4], [5], *[[6]] * 7]
    with Image.open(stored.baseline) as image:
        assert image.info["duration"] == pytest.approx(1000 / 60)
    rn.simulate(Dot(), r, seconds=0.2, keys=KEYS)
    assert np.array_equal(frames[-1], r.read())


def test_every_nth_step_and_the_last(project, r):
    project.run(updating=True).clip(Dot(), r, seconds=1, step=0.1, every=4, keys="right:0-1")
    assert places_of(RED, frames_of(project.baseline)) == [[4], [8], [10]]
    project.run().clip(Dot(odd=[3, 5]), r, seconds=1, step=0.1, every=4, keys="right:0-1")
    message = failure(project.run().clip, Dot(odd=[8]), r, seconds=1, step=0.1, every=4, keys="right:0-1")
    assert "frame 2, at 0.800 s" in message


def test_any_pixels_come_back_as_they_were():
    frames = [noise(9, 7, opaque=False)]
    for number in range(1, 8):
        frames.append(frames[-1].copy())
        frames[-1][number % 3 : number, 2:number] = noise(9, 7, number, opaque=False)[number % 3 : number, 2:number]
    frames += [noise(9, 7, opaque=False), noise(9, 7, opaque=False)]
    frames[-1][::6, ::8] = RED  # which is blended over the frame before
    frames.append(np.indices((7, 9, 4)).sum(axis=0).astype(np.uint8) * 13)
    frames.append(np.zeros_like(frames[0]))
    file = io.BytesIO()
    write_animation(file, iter(frames), count=len(frames), delay=100)
    assert np.array_equal(frames_of(file), frames)
    with Image.open(file) as image:
        image.seek(9)
        assert image.info["blend"] == 1


def test_a_failure_names_the_bad_frames_and_writes_the_whole_clip_and_its_difference(stored, r):
    message = failure(stored.run().clip, Dot(odd=[3, 4, 5, 9]), r, seconds=0.2, keys=KEYS)
    assert "4 of 12 frames are bad: 3-5, 9\nthe first is frame 3, at 0.050 s" in message
    assert "at (3, 4): sprite" in message
    assert "of Dot" in message
    assert places_of(GREEN, frames_of(stored.actual)) == [[], [], [3], [4], [5], [], [], [], [6], [], [], []]
    assert [int((frame[..., 0] == 255).sum()) for frame in frames_of(stored.difference)] == [0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0]  # fmt: skip

    failed = stored.actual.read_bytes()
    stored.run(updating=True).clip(Dot(odd=[3, 4, 5, 9]), r, seconds=0.2, keys=KEYS)
    assert stored.baseline.read_bytes() == failed
    assert not stored.actual.exists()


def test_ignored_places_hold_for_every_frame(stored, r):
    stored.run().clip(Dot(odd=[3, 4]), r, seconds=0.2, keys=KEYS, ignore=iter([(3, 4, 2, 1)]))


@pytest.mark.parametrize(("seconds", "count"), [(0.1, 6), (0.3, 18)])
def test_another_length_fails(stored, r, seconds, count):
    message = failure(stored.run(reporting=True).clip, Dot(), r, seconds=seconds, keys=KEYS)
    assert f"the clip has {count} frames, but 12 were expected" in message
    assert len(frames_of(stored.actual)) == len(stored.check["clip"]["frames"]) == count


def test_another_size_fails_and_so_does_a_still(stored, r):
    rn.simulate(Dot(), r, seconds=1 / 60, keys=KEYS)
    assert "the baseline is a clip of 12 frames" in failure(stored.run(), r)
    r.resize((32, 48))
    assert "the size is 32x48, but 64x48" in failure(stored.run(reporting=True).clip, Dot(), r, seconds=0.2, keys=KEYS)


def test_a_baseline_that_another_program_has_saved_is_read_by_its_pixels(project, r):
    project.run(updating=True).clip(Dot(), r, seconds=0.1, keys=KEYS)
    ours = project.baseline.read_bytes()
    frames = frames_of(project.baseline)
    for damaged in False, True:
        frames[2][20:24, 20:24, 0] = 255 * damaged
        first, *rest = (Image.fromarray(frame).convert("RGB") for frame in frames)
        file = io.BytesIO()
        first.save(file, "PNG", save_all=True, append_images=rest)
        # It has kept our checksums, which no longer describe it.
        project.baseline.write_bytes(file.getvalue()[:-12] + ours[ours.index(b"frSM") - 4 :])
        if damaged:
            assert "1 of 6 frames are bad: 3\n" in failure(project.run().clip, Dot(), r, seconds=0.1, keys=KEYS)
        else:
            project.run().clip(Dot(), r, seconds=0.1, keys=KEYS)


def test_a_baseline_that_is_cut_short_fails_and_can_be_replaced(stored, r):
    whole = stored.baseline.read_bytes()
    last_frame = whole.rindex(b"fcTL") - 4
    for length in 0, 20, len(whole) // 2, last_frame, last_frame + 20, last_frame + 38, last_frame + 52:
        stored.baseline.write_bytes(whole[:length])
        assert "unreadable" in failure(stored.run(reporting=True).clip, Dot(), r, seconds=0.2, keys=KEYS)
        stored.run(updating=True).clip(Dot(), r, seconds=0.2, keys=KEYS)
        assert stored.baseline.read_bytes() == whole


def test_a_game_that_raises_leaves_the_baseline_as_it_was(stored, r):
    class Crashing(Dot):
        def update(self, dt, input):
            self.x = 1 // (5 - self.steps)
            self.steps += 1

    before = stored.baseline.read_bytes()
    with pytest.raises(ZeroDivisionError):
        stored.run(rewriting=True).clip(Crashing(), r, seconds=0.2)
    assert {path: path.read_bytes() for path in stored.baseline.parent.iterdir()} == {stored.baseline: before}


@pytest.mark.parametrize(
    "options",
    [{"seconds": 0}, {"seconds": 1e9}, {"every": 0}, {"every": 1.5}, {"ignore": 3}, {"tolerance": 3}, {"keys": "x"}],
)
def test_bad_arguments_store_nothing(project, r, options):
    with pytest.raises(rn.ArgumentError):
        project.run(updating=True).clip(Dot(), r, **{"seconds": 0.1} | options)
    assert not project.baseline.exists()


def test_a_resize_within_a_clip_is_refused(project, r):
    class Growing(Dot):
        def update(self, dt, input):
            r.resize((r.size[0] + 1, 48))

    with pytest.raises(rn.ArgumentError, match="resized at 0.033 s"):
        project.run(updating=True).clip(Growing(), r, seconds=0.1)


def test_memory_does_not_grow_with_the_length(project, r):
    def peak(steps):
        tracemalloc.start()
        project.run(updating=True).clip(Dot(), r, steps, seconds=steps / 60)
        failure(project.run().clip, Dot(odd=range(1000)), r, steps, seconds=steps / 60)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(50) - peak(10) < 15 * r.read().nbytes  # a frame is smaller than what the collector leaves about


@pytest.mark.parametrize("limit", ["frames", "bytes"])
def test_the_report_takes_the_part_of_a_long_clip_around_its_first_fault(project, r, monkeypatch, limit):
    if limit == "frames":
        monkeypatch.setattr("renderer.testing.clip_check.MOST_FRAMES_BEFORE_FAULT", 5)
        monkeypatch.setattr(report_pictures, "MOST_FRAMES", 12)
    else:
        monkeypatch.setattr(report_pictures, "MOST_BYTES", 6000)
    project.run(updating=True).clip(Dot(), r, seconds=1, keys="right:0-1")
    failure(project.run(reporting=True).clip, Dot(odd=[30]), r, seconds=1, keys="right:0-1")
    frames = project.check["clip"]["frames"]
    assert [frame["number"] for frame in frames if frame["bad"]] == [30]
    assert 15 < frames[0]["number"] < 30 < frames[-1]["number"] < 45
    assert at(r, 60, 4) == RED
