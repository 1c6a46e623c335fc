"""Recordings of a player's input, files of keys, and the mouse in key scripts."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import desktop, load, wait_for

import renderer as rn
from renderer.app import replay_writer
from renderer.app.cli.command import main
from renderer.app.session import Session
from renderer.base.input import AXES, InputEvent

KEYS = "a", "shift", "mouse_left", "pad_a"


class Witness:
    """Notes all that the input tells it in each update."""

    def __init__(self, r):
        self.r = r
        self.seen = []

    def update(self, dt, input):
        pads = [(pad.connected, pad.held("a"), [pad.axis(name, dead_zone=0) for name in AXES]) for pad in input.pads]
        self.seen.append(
            {
                "keys": [(input.held(key), input.pressed(key), input.released(key)) for key in KEYS],
                "events": input.events,
                "pads": pads,
                "size": self.r.size,
                **{name: getattr(input, name) for name in ("mouse", "mouse_motion", "wheel", "untouched")},
                "frame_seconds": input.frame_seconds,
            }
        )

    def render(self, f):
        pass


def witness(r, keys, *names, seconds=None, **options):
    game = Witness(r)
    rn.simulate(game, r, seconds=seconds, keys=keys, **options)
    return [[step[name] for step in game.seen] for name in names] if names else game.seen


def recording(*lines, size=(64, 48)):
    return "\n".join(["renderer recording 1", f"step {1 / 60}", f"size {size[0]} {size[1]}", *lines, ""])


_amounts = st.floats(-1, 1)
_places = st.tuples(st.floats(-999, 999), st.floats(-999, 999))
_toggles = st.sampled_from([("a", None), ("shift", None), ("mouse_left", None), ("pad_a", 0), ("pad_a", 2)])
_moments = st.fixed_dictionaries(
    {"events": st.lists(_toggles | st.text(min_size=1, max_size=2), max_size=4)},
    optional={
        "mouse": _places,
        "mouse_motion": _places,
        "wheel": _amounts,
        "frame_seconds": st.floats(0, 1),
        "untouched": st.just(False),
        "size": st.sampled_from([(64, 48), (20, 30)]),
        "axes": st.dictionaries(st.sampled_from([0, 2]), st.dictionaries(st.sampled_from(AXES), _amounts)),
    },
)


def play_live(session, moments):
    """As a window does."""
    down = set()
    for moment in moments:
        events = []
        for happening in moment["events"]:
            if isinstance(happening, str):
                events.append(InputEvent("text", text=happening))
            else:
                down ^= {happening}
                events.append(InputEvent("press" if happening in down else "release", happening[0], pad=happening[1]))
        session.renderer.resize(moment.get("size", session.renderer.size))
        for name in moment.keys() - {"events", "axes", "size"}:
            setattr(session.input, name, moment[name])
        session.update(events=events, axes=moment.get("axes"))


@settings(max_examples=40)
@given(moments=st.lists(_moments, max_size=8), split=st.integers(0, 10))
def test_a_replay_tells_the_game_all_that_the_player_did(r, tmp_path, moments, split):
    path = tmp_path / "run.keys"
    r.resize((64, 48))
    live = Witness(r)
    session = Session(live, r)
    with session.recording(path):
        play_live(session, moments)

    r.resize((64, 48))
    assert witness(r, path) == live.seen
    r.resize((64, 48))
    whole = witness(r, path, seconds=12 / 60)
    r.resize((64, 48))
    first = witness(r, path, seconds=split / 60)
    assert first + witness(r, path, seconds=(12 - split) / 60, start=split / 60) == whole
    assert not any(held for held, _, _ in whole[-1]["keys"])


def test_a_recording_is_whole_after_each_update_and_after_a_crash(r, tmp_path):
    path = tmp_path / "run.keys"

    class Crashing:
        def update(self, dt, input):
            self.text_so_far = path.read_text()
            if input.pressed("x"):
                raise ZeroDivisionError

        def render(self, f):
            pass

    game = Crashing()
    session = Session(game, r, keys="right:0-0.05,x:2")
    with pytest.raises(ZeroDivisionError), session.recording(path):
        session.run_for(5)
    lines = "0 touched", "0 press right", "3 release right", "120 press x", '120 text "x"', "121 end"
    assert game.text_so_far == path.read_text() == recording(*lines)
    with pytest.raises(ZeroDivisionError):
        rn.simulate(game, r, seconds=None, keys=path)


def test_a_recording_that_reaches_the_limit_stops_and_still_plays(r, tmp_path, monkeypatch):
    monkeypatch.setattr(replay_writer, "MAX_KEYS_BYTES", 200)
    session = Session(Witness(r), r, keys="mouse(60,0):0-1")
    with (
        pytest.warns(UserWarning, match="stops here: it has reached the limit"),
        session.recording(tmp_path / "a.keys"),
    ):
        session.run_for(1)
    replayed = witness(r, tmp_path / "a.keys")
    assert 3 < len(replayed) < 10
    assert replayed == session.game.seen[: len(replayed)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (recording("0 press a"), "4: the recording is cut short"),
        (recording("0 press a", "1 rele"), "5: unknown word 'rele'; the closest is 'release'"),
        (recording("0 press rihgt", "1 end"), "4: unknown key 'rihgt'"),
        (recording("0 release a", "1 end"), "4: a is released, but it is not down"),
        (recording("5 press a", "4 press b", "6 end"), "5: update 4 follows update 5"),
        (recording("5 press a", "5 end"), "5: the end must come after update 5"),
        (recording("1 end", "2 press a"), "5: nothing may follow"),
        (recording("0 mouse 1", "1 end"), "4: expected 2 numbers, not '1'"),
        (recording("0 wheel nan", "1 end"), "4: expected a number, not 'nan'"),
        (recording("0 text [1]", "1 end"), "4: expected text in double quotes"),
        (recording("0 unplug 100", "1 end"), "4: a pad's number is from 0 to 99"),
        (recording("0 size 0 5", "1 end"), "4: a size is two whole numbers"),
        (recording("<<<<<<< HEAD", "1 end"), "4: expected an update's number"),
        ("", " the file is empty"),
        ("renderer recording 2\n", "1: this release reads recordings of version 1, not '2'"),
        ("renderer recording 1\nsize 1 1\n", "2: expected the recording's step"),
        ("a:1\n\nb:2, c:x\n", "3: expected KEY:TIME"),
        ("wheel=1:0-2\nwheel=2:1\n", "2: the wheel is given two values at once"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(r, write, text, message):
    with pytest.raises(rn.AssetError, match=re.escape(f"run.keys:{message}")):
        witness(r, write("run.keys", text), seconds=1)


@pytest.mark.parametrize("text", ["'#é':0\nright:0.05", recording('0 text "#é" # "a', "3 press right#", "4 end")])
def test_a_file_may_be_saved_as_an_editor_saves_it(r, tmp_path, text):
    path = tmp_path / "run.keys"
    path.write_bytes(f"\ufeff# the bug, at last\n\n{text}  \n".replace("\n", "\r\n").encode())
    for keys in path, str(path), text:
        (events,) = witness(r, keys, "events", seconds=4 / 60)
        assert "".join(event.text for event in events[0]) == "#é"
        assert events[3] == (InputEvent("press", "right"),)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_a_file_that_is_not_utf_8_is_refused(r, tmp_path, encoding, line):
    (tmp_path / "run.keys").write_text("a:0\n'Zoë':0", encoding)
    with pytest.raises(rn.AssetError, match=f"run.keys:{line}: this is not UTF-8 text"):
        witness(r, tmp_path / "run.keys", seconds=1)


def test_text_is_a_files_name_though_it_looks_like_a_comment(r, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "#12.keys", "bug #12.keys", "run.txt":
        write(name, "'a':0")
    for keys in "#12.keys", "bug #12.keys", "run.txt", "'a':0 # as in run.keys":
        assert witness(r, keys, "events", seconds=1, step=1) == [[(InputEvent("text", text="a"),)]]
    with pytest.raises(rn.AssetError, match=r"#13\.keys: cannot read it"):
        witness(r, "#13.keys", seconds=1)


def test_a_recording_replaces_no_file_of_another_kind(write, capsys):
    trailer = write("trailer.mp4", "a film")
    with pytest.raises(rn.ArgumentError, match=r"needs a name that ends in \.keys"):
        rn.run(Witness, record=trailer)
    assert main(["run", str(write("blank.scene", "// nothing yet")), "--record", str(trailer)]) != 0
    assert "for a clip, use the command's -o" in capsys.readouterr().err
    assert trailer.read_text() == "a film"


def test_a_recording_that_does_not_suit_the_run(r):
    with pytest.raises(rn.ArgumentError, match=r"recorded with step=0\.01666"):
        witness(r, recording("1 end"), step=1 / 30)
    with pytest.warns(UserWarning, match="recorded at 32x32, so at 64x48"):
        witness(r, recording("1 end", size=(32, 32)))
    with pytest.raises(rn.ArgumentError, match="how many seconds"):
        witness(r, "a:1")
    with pytest.raises(rn.AssetError, match=r"gone\.keys: cannot read it"):
        witness(r, "gone.keys")
    with pytest.raises(rn.ArgumentError, match="needs another name"):
        rn.run(Witness, keys=Path("a.keys"), record="./a.keys")


def test_a_scripted_click_has_a_position_and_drags_nothing(r):
    mouse, motion, keys = witness(r, "mouse_left(40, 30.5):1,a:0", "mouse", "mouse_motion", "keys", seconds=3, step=1)
    assert mouse == [(0, 0), (40, 30.5), (40, 30.5)]
    assert motion == [(0, 0)] * 3
    assert [step[KEYS.index("mouse_left")][1] for step in keys] == [False, True, False]


def test_a_scripted_drag_and_wheel(r):
    keys = "mouse(30,20):1-3,mouse_left(10,20):1-3,mouse(0,0):4,wheel=-3:0-2"
    mouse, motion, wheel = witness(r, keys, "mouse", "mouse_motion", "wheel", seconds=6, step=1)
    assert mouse == [(0, 0), (10, 20), (20, 20), (30, 20), (0, 0), (0, 0)]
    assert motion == [(0, 0), (0, 0), (10, 0), (10, 0), (-30, -20), (0, 0)]
    assert wheel == [-1.5, -1.5, 0, 0, 0, 0]
    assert witness(r, "mouse(5,6):0", "mouse", seconds=1, step=1, start=9) == [[(5, 6)]]
    with pytest.raises(rn.ArgumentError, match="only mouse and its buttons take a position"):
        witness(r, "a(1,2):0", seconds=1)


def test_the_command_plays_a_recording_to_its_end(write, tmp_path, capsys):
    scene = write("a.scene", 'background #203040\ntext "hi" 20 20 world\n')
    keys = write("run.keys", recording("0 press right", "0 touched", "6 end"))
    run = ["run", str(scene), "--size", "64x48", "-o"]
    assert main([*run, str(tmp_path / "played.png"), "--keys", str(keys)]) == 0
    assert main([*run, str(tmp_path / "scripted.png"), "--keys", "right:0-1", "--time", "0.1"]) == 0
    assert main([*run, str(tmp_path / "first.png"), "--keys", str(keys), "--time", "0"]) == 0
    assert np.array_equal(load(tmp_path / "played.png"), load(tmp_path / "scripted.png"))
    assert not np.array_equal(load(tmp_path / "played.png"), load(tmp_path / "first.png"))
    assert main([*run, str(tmp_path / "bad.png"), "--keys", str(write("bad.keys", recording()))]) == 1
    assert "bad.keys:3: the recording is cut short" in capsys.readouterr().err


# The command, made to save the last frame that its window showed.
COMMAND_THAT_SAVES = """
import sys
from renderer.app.cli import main
from renderer.app.game_loop import GameLoop

close = GameLoop.close
GameLoop.close = lambda loop: (loop._session.renderer.save("live.png"), close(loop))
sys.exit(main())
"""


def test_a_game_of_the_demo_replays_to_the_same_last_frame(display, tmp_path):
    path = tmp_path / "run.keys"

    def updates():
        return int(path.read_text().split()[-2]) if path.exists() else 0

    def play_for(count):
        goal = updates() + count
        wait_for(lambda: updates() >= goal, "more updates")

    with desktop(display, "-c", COMMAND_THAT_SAVES, "demo", "--record", path, cwd=tmp_path) as app:
        play_for(1)
        app.do("key", "space", "keydown", "Right")
        play_for(50)
        app.do("keydown", "z", "mousemove", 200, 100)
        play_for(15)
        app.quit()
    assert {"touched", "press", "release", "text", "mouse", "frame_seconds"} <= set(path.read_text().split())
    assert main(["demo", "--keys", str(path), "-o", str(tmp_path / "replayed.png")]) == 0
    assert np.array_equal(load(tmp_path / "replayed.png"), load(tmp_path / "live.png"))


REPLAYING_WINDOW = """
import pathlib, renderer as rn

class Game:
    def __init__(self, r):
        self.r = r
    def update(self, dt, input):
        for event in input.events:
            print(event.kind, event.key, input.mouse if event.key == "a" else "", self.r.size)
        if input.released("a"):
            pathlib.Path("ended").touch()
    def render(self, f):
        pass

rn.run(Game, size=(64, 48), scaling="resize", keys="run.keys")
"""


def test_in_a_window_the_player_takes_over_where_a_recording_ends(display, write, tmp_path):
    write("run.keys", recording("20 size 32 32", "20 mouse 7 8", "20 press a", "30 end"))
    with desktop(display, write("game.py", REPLAYING_WINDOW), cwd=tmp_path) as app:
        wait_for((tmp_path / "ended").exists, "the recording's end")
        app.do("key", "Left")
        lines = app.quit().splitlines()
    assert lines[0] == "press a (7.0, 8.0) (32, 32)"
    assert lines[1].startswith("release a")
    assert lines[2] == "press left  (64, 48)"
