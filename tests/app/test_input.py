"""Text, events and pads as a game sees them, with no window."""

import math
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import renderer as rn
from renderer.app.gamepads import Gamepads
from renderer.app.input_filter import InputFilter
from renderer.app.keyboard import Keyboard
from renderer.app.session import Session
from renderer.base.input import InputEvent


class Watcher:
    """Notes what a function makes of the input in each update."""

    def __init__(self, look):
        self.look = look
        self.seen = []

    def update(self, dt, input):
        self.seen.append(self.look(input))

    def render(self, f):
        pass


def watch(r, keys, look, seconds=1, **options):
    game = Watcher(look)
    rn.simulate(game, r, seconds=seconds, keys=keys, **options)
    return game.seen


def words(input):
    return " ".join(event.text or f"{event.kind}:{event.key}" for event in input.events)


def press(key, pad=None):
    return InputEvent("press", key, pad=pad)


def release(key, pad=None):
    return InputEvent("release", key, pad=pad)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("a:0.1,shift:0-0.15,d:0.2,a:0.3", "Ada"),
        ("b:0,a:0,shift:0", "BA"),
        ("shift:0-0.1,a:0.1", "a"),
        ("1:0,space:0.1,shift:0.2-1,1:0.2,minus:0.3", "1 !_"),
        ("ctrl:0-1,s:0.1,enter:0.2,backspace:0.3,tab:0.4,left:0.5", ""),
        ("""'Zoë, "Z": 1':0.1 , x:0.2\n"O'Neil 🙂":0.3-0.9""", """Zoë, "Z": 1xO'Neil 🙂"""),
        ("a:0-0.5", "a"),
        ("a:0-0.6", "aaaa"),
        ("a:0-1,b:0.1", "ab"),
    ],
)
def test_scripts_type(r, keys, text):
    assert "".join(watch(r, keys, lambda input: input.text)) == text


def test_text_is_spread_over_its_range_and_presses_no_key(r):
    seen = watch(r, "'abc':1-7", lambda input: (input.text, input.held("a"), input.untouched), seconds=7, step=1)
    assert seen == [(text, False, False) for text in ("", "a", "", "b", "", "c", "")]


def test_events_keep_their_order_within_a_step(r):
    seen = watch(r, "'ab':0,backspace:0,c:0,enter:0", words, seconds=3, step=1)
    assert seen == ["a b press:backspace press:c c press:enter", "release:backspace release:c release:enter", ""]


@pytest.mark.parametrize("step", [1 / 120, 1 / 60, 1 / 10])
def test_a_held_backspace_repeats_at_any_step_but_is_pressed_once(r, step):
    seen = watch(r, "backspace:0-1.001", lambda input: (words(input), input.pressed("backspace")), 2, step=step)
    assert sum(each.count("repeat:backspace") for each, _ in seen) == 16
    assert sum(pressed for _, pressed in seen) == 1


def test_typing_carries_on_from_a_start(r):
    keys = "shift:0.2-0.9,a:0.1-1,'hello':0.3-0.7,pad1_left_x=1:0.4-0.6"

    def look(input):
        return input.events, input.pads[1].axis("left_x"), input.pads[1].held("right")

    assert watch(r, keys, look, 0.5) + watch(r, keys, look, 0.5, start=0.5) == watch(r, keys, look)


def test_scripted_pads_are_apart_and_also_act_as_one(r):
    def look(input):
        return [
            "".join(letter for letter, ask in zip("hpr", (of.held, of.pressed, of.released), strict=True) if ask(name))
            for of, name in ((input, "pad_a"), (input.pads[0], "a"), (input.pads[2], "pad_a"))
        ]

    assert watch(r, "pad_a:0-2,pad2_a:1-3", look, seconds=4, step=1) == [
        ["hp", "hp", ""],
        ["h", "h", "hp"],
        ["h", "r", "h"],
        ["r", "", "r"],
    ]
    assert watch(r, "pad2_a:0", lambda input: input.events, step=1) == [(press("pad_a", 2),)]


def test_a_pad_that_is_not_there_is_at_rest(r):
    pads = rn.Input().pads
    assert (pads[99].axis("right_y"), pads[99].held("a"), pads[99].connected, list(pads)) == (0, False, False, [])
    assert watch(r, "pad1_b:5", lambda input: [pad.connected for pad in input.pads], step=1) == [[False, True]]


@pytest.mark.parametrize(
    ("keys", "axes", "held"),
    [
        ("pad_left_x=0.14:0", (0, 0, 0), ""),
        ("pad_left_x=-0.32:0", (-0.2, 0, 0), ""),
        ("pad_left_x=-1:0", (-1, 0, 0), "left"),
        ("pad_left_x=1:0,pad_left_y=1:0", (math.sqrt(0.5), math.sqrt(0.5), 0), "right down"),
        ("pad_left_x=0.12:0,pad_left_y=-0.16:0", (0.6 / 17, -0.8 / 17, 0), ""),  # the zone is round
        ("pad_right_trigger:0", (0, 0, 1), "right_trigger"),
        ("pad_right_trigger=0.575:0", (0, 0, 0.5), "right_trigger"),
        ("pad_left:0,pad_right_x=1:0", (0, 0, 0), "left"),
    ],
)
def test_axes_have_a_dead_zone_and_press_keys(r, keys, axes, held):
    def look(input):
        names = [name for name in ("left", "right", "up", "down", "right_trigger") if input.held(f"pad_{name}")]
        return [input.pads[0].axis(name) for name in ("left_x", "left_y", "right_trigger")], " ".join(names)

    assert watch(r, keys, look, seconds=2, step=1) == [(pytest.approx(axes), held), ([0, 0, 0], "")]


def test_the_dead_zone_can_be_chosen(r):
    assert watch(r, "pad_right_y=0.1:0", lambda input: input.pads[0].axis("right_y", dead_zone=0), step=1) == [0.1]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda pads: pads[0].axis("leftx"), "closest is 'left_x'"),
        (lambda pads: pads[0].axis("left_x", dead_zone=1), "dead_zone"),
        (lambda pads: pads[0].held("strat"), "closest is 'start'"),
        (lambda pads: pads[0].pressed(0), "button"),
        (lambda pads: pads[-1], "at least 0"),
    ],
)
def test_bad_questions_to_pads(ask, message):
    with pytest.raises(rn.ArgumentError, match=message):
        ask(rn.Input().pads)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("'Ada:1", "in quotes"),
        ("'a\tb':1", "cannot be typed"),
        ("pad_left_x:1", "needs a value"),
        ("pad_left_z=1:1", "closest is 'left_"),
        ("pad_left_x=2:1", "from -1 to 1"),
        ("pad_left_trigger=-1:1", "from 0 to 1"),
        ("a=1:1", "a pad's axis takes a value"),
        ("pad_left_x=1:0-2,pad0_left_x=-1:1-3", "two values at once"),
        ("pad1_z:1", "unknown key"),
    ],
)
def test_bad_scripts(r, keys, message):
    with pytest.raises(rn.ArgumentError, match=message):
        watch(r, keys, words)


def test_taps_in_steps_that_follow_each_other_are_each_pressed(r):
    game = Watcher(lambda input: (input.held("a"), input.pressed("a"), input.released("a")))
    session = Session(game, r)
    tap = [press("a"), release("a")]
    for events in tap, tap, [], []:
        session.update(events=events)
    assert game.seen == [(True, True, False), (True, True, True), (False, False, True), (False, False, False)]


def test_a_key_that_two_things_hold_goes_down_and_up_once(r):
    game = Watcher(words)
    session = Session(game, r, keys="shift:0-2", step=1)
    for events in [], [press("shift")], [], [release("shift")]:
        session.update(events=events)
    assert game.seen == ["press:shift", "", "", "release:shift"]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.booleans(), st.booleans())))
def test_whatever_is_kept_back_each_press_is_seen_once_and_no_key_sticks(actions):
    kept = InputFilter()
    input = rn.Input()
    down = set()
    offered = []
    seen = []

    def step():
        input._begin_update(kept.take(), {})
        pressed = [event.key for event in input.events if event.kind == "press"]
        assert {key for key in "ab" if input.pressed(key)} == set(pressed)
        seen.extend(pressed)
        input._end_update()

    for key, is_taken, steps in actions:
        down ^= {key}
        kept.offer(press(key) if key in down else release(key), is_taken=is_taken)
        if key in down and not is_taken:
            offered.append(key)
        if steps:
            step()
    for key in down:
        kept.offer(release(key), is_taken=True)
    step()
    step()
    assert seen == offered
    assert not input.held("a", "b")


class Controller:
    """As much of pyglet's as opening and closing need."""

    def __init__(self, guid):
        self.guid = guid
        self.open = self.close = self.push_handlers = self.remove_handlers = lambda *handlers: None


def test_a_pad_keeps_its_number_while_others_come_and_go(monkeypatch):
    # The real module needs a display.
    monkeypatch.setitem(sys.modules, "pyglet.input", SimpleNamespace(DeviceException=OSError))
    events = []
    pads = Gamepads(None, events.append)

    def number_of(pad):
        pads.on_button_press(pad, "a")
        pads.on_button_release(pad, "a")
        return events[-1].pad

    first, second, third = map(Controller, "xyz")
    for pad in first, second, third:
        pads.on_connect(pad)
    pads.on_stick_motion(third, "rightstick", SimpleNamespace(x=0.5, y=1))
    pads.on_disconnect(first)
    pads.on_disconnect(second)
    assert (number_of(third), pads.axes) == (2, {2: {"right_x": 0.5, "right_y": -1}})
    second_again, stranger = map(Controller, "yw")
    pads.on_connect(second_again)
    pads.on_connect(stranger)
    assert (number_of(second_again), number_of(stranger)) == (1, 0)


@pytest.mark.parametrize(
    ("platform", "first_two"),
    [("win32", ["press", "motion"]), ("darwin", ["motion", "press"])],
    ids=["win32", "darwin"],
)
def test_repeats_and_emoji_in_the_order_of_other_systems(monkeypatch, platform, first_two):
    class Symbols:
        def __getattr__(self, name):
            return name

    monkeypatch.setitem(sys.modules, "pyglet.window", SimpleNamespace(key=Symbols()))
    events = []
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", platform)
        keyboard = Keyboard(events.append)
        for action in [*first_two, "motion"]:
            if action == "press":
                keyboard.on_key_press("BACKSPACE", 0)
            else:
                keyboard.on_text_motion("MOTION_BACKSPACE")
    keyboard.on_text("\ud83d")
    keyboard.on_text("\ude42")
    assert events == [press("backspace"), InputEvent("repeat", "backspace"), InputEvent("text", text="🙂")]
