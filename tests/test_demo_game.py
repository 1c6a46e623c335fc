"""The bundled platformer, played through its keys."""

import runpy

import pytest
from renderer.demos.platformer import SIZE, Game
from renderer.demos.platformer.art import Art
from renderer.demos.platformer.controls import Controls
from renderer.demos.platformer.sounds import EFFECTS
from support import SHADED

import renderer as rn
from renderer.play import Pool, Waterfall

RUN = (rn.ASSETS / "platformer/game/run.keys").read_text()
CISTERN_ENTERED = 3932 / 60  # in that run


@pytest.fixture(autouse=True)
def warm_ups(monkeypatch):
    """The keywords of each call to `warm_up`, which these tests need not wait for."""
    calls = []
    monkeypatch.setattr(rn.Renderer, "warm_up", lambda r, **keywords: calls.append(keywords))
    return calls


@pytest.fixture(scope="module")
def r():
    with rn.Renderer(SIZE) as r:
        yield r


@pytest.fixture(scope="module")
def art(r):
    return Art(r)


@pytest.fixture
def game(r, art, monkeypatch):
    """A new game, with art that is loaded once, since that takes longer than most of these tests."""
    monkeypatch.setattr("renderer.demos.platformer.game.Art", lambda r: art)
    return Game(r)


def drop_in(game, room, column, row):
    game.title.dismissed = True
    game.enter(room)
    game.room.hero.body.place((column * 16, row * 16))
    return game.room.hero


def play(game, seconds, frame_seconds=0.0):
    """With no key held, and no picture."""
    input = rn.Input()
    input.untouched = False
    for update in range(round(seconds * 60)):
        frame = update // max(round(frame_seconds * 60), 1)
        input.frame_seconds = frame_seconds * (1 + frame % 2 / 100)  # real frames are never quite alike
        game.update(1 / 60, input)


def test_the_recorded_run_finishes_the_game(game, r, golden):
    """It skips most of the pump house, which is slow to play. The next test presses the same keys all through that."""
    stops = [
        (0, "title", "gallery", "idle"),
        (5.5, "pool", "gallery", "swim"),
        (31, "flood", "gallery", "swim"),
        (36.8, "pumps", "pumps", "climb"),
        (72.75, "acid", "cistern", "idle"),
        (79.65, "dark", "cistern", "swim"),
        (98.15, "lava", "furnace", "idle"),
        (123.25, "ending", "surface", "wave"),
    ]
    now = 0
    with golden.together():
        for time, name, room, pose in stops:
            rn.simulate(game, r, seconds=time - now, start=now, keys=RUN)
            now = time
            assert (game.room.name, game.room.hero.pose, game.playing_itself) == (room, pose, False), name
            golden(r, name, tolerance=SHADED)
            if room == "pumps":
                game.enter("cistern")
                now = CISTERN_ENTERED
    assert (game.score.valves, game.score.hearts, game.score.mishaps) == (43, 3, 0)
    rn.simulate(game, r, seconds=1, keys="space:0.1")
    assert game.room.name == "gallery" and not game.title.dismissed and game.score.valves == 0


def test_left_alone_it_plays_that_same_run_at_any_size_and_detail_and_starts_again(make_renderer, project):
    r = make_renderer((333, 100))
    game = Game(r)
    game.quality.cycle()
    assert runpy.run_path(project / "assets/source/record_run.py")["record"](game) == RUN, "run record_run.py"
    assert (game.score.hearts, game.score.mishaps) == (3, 0)
    assert len({played.sound for played in r.sounds_played if not played.loop}) == len(EFFECTS) - 1  # it is never hurt
    rn.simulate(game, r, seconds=11)
    assert game.room.name == "gallery" and not game.title.dismissed


@pytest.mark.parametrize("key", ["right", "d", "pad_right"])
def test_a_key_takes_over_from_the_game_playing_itself(game, r, key):
    start = game.room.hero.body.x
    rn.simulate(game, r, seconds=6)
    assert game.playing_itself and game.score.valves
    rn.simulate(game, r, seconds=0.5, keys=f"{key}:0-1")
    assert not game.playing_itself and game.title.dismissed and not game.score.valves
    assert 50 < game.room.hero.body.x - start < 63


def test_the_pause_menu(game, r, golden):
    rn.simulate(game, r, seconds=1, keys="right:0-1,pad_start:0.5,down:0.7")
    golden(r, tolerance=SHADED)
    assert game.room.clock.seconds == pytest.approx(0.5)
    rn.simulate(game, r, seconds=0.5, keys="enter:0,up:0.1,space:0.2-0.5")
    assert (str(game.quality), game.menu.open, game.room.hero.body.vy) == ("LOW", False, 0)
    rn.simulate(game, r, seconds=0.5, keys="p:0,up:0.1,pad_a:0.2")
    assert not game.title.dismissed


def test_each_hazard_costs_one_heart(game):
    for what, room, column, row, seconds in [
        ("crawler", "gallery", 37, 15, 1.5),
        ("arc", "gallery", 50.5, 11, 0.2),
        ("glass", "gallery", 87, 15, 0.2),
        ("jelly", "gallery", 110.5, 16, 1.0),
        ("lava ball", "furnace", 19, 20, 0.2),
        ("acid fall", "cistern", 17.4, 9, 0.2),
    ]:
        game.start_over()
        drop_in(game, room, column, row)
        play(game, seconds)
        assert game.score.hearts == 2, what


def test_acid_sends_the_diver_back_to_the_last_beacon(game):
    hero = drop_in(game, "cistern", 54, 12)
    play(game, 0.1)
    hero.body.place((49 * 16, 12 * 16))
    play(game, 0.6)
    assert hero.dead and game.score.hearts == 0
    play(game, 1.5)
    assert (hero.body.position, game.score.hearts, game.score.mishaps, game.fade) == ((54 * 16, 12 * 16), 3, 1, 0)


def test_the_lava_rises_behind_the_diver_and_drains_for_another_try(game):
    hero = drop_in(game, "furnace", 129, 22)
    lava = game.room.context.pool_under(140 * 16).pool
    level = lava.rect.y
    play(game, 1)
    assert lava.rect.y == level
    hero.body.place((141 * 16, 20 * 16))
    play(game, 2)
    assert level - lava.rect.y == pytest.approx(40, abs=1) and not hero.dead
    play(game, 2.5)
    assert (hero.body.x, lava.rect.y, game.score.mishaps) == (129 * 16, level, 1)


def test_each_puzzle_of_the_pump_house_bars_the_way_while_it_is_dry(game):
    for column, row, furthest in (12.5, 10, 24), (34, 11, 42), (53, 12, 66):
        hero = drop_in(game, "pumps", column, row)
        game.room.entities = [each for each in game.room.entities if each.placed.type != "wheel"]
        for update in range(150):
            game.room.update(1 / 60, Controls(move=1, jump=update % 40 > 12))
            assert hero.body.x < furthest * 16
    assert game.score.mishaps == 1  # the lava


def test_a_wheel_stays_open_and_the_bridge_stays_set_after_a_mishap(game):
    hero = drop_in(game, "pumps", 43, 8)
    play(game, 0.1)
    hero.body.place((53 * 16, 12 * 16))
    play(game, 0.1)
    hero.body.place((60 * 16, 14 * 16))
    play(game, 3.4)
    assert (hero.body.x, game.score.mishaps) == (43 * 16, 1)
    hero.body.place((60 * 16, 12.9 * 16))
    play(game, 0.3)
    assert not hero.dead and hero.body.y <= 13 * 16


def test_a_line_is_typed_out_and_then_goes(game, r):
    hero = drop_in(game, "pumps", 2, 8)
    play(game, 0.5)  # the title flies off
    hero.body.place((5 * 16, 8 * 16))
    gold = []
    for seconds in 0.3, 1, 2:
        rn.simulate(game, r, seconds=seconds, keys="x:0")
        gold.append((abs(r.read()[250:260, 34:270, :3] - (235, 171, 66.0)).max(axis=2) < 12).sum())
    assert gold[0] == gold[2] == 0 and gold[1] > 150


def test_a_heart_waits_until_it_is_needed(game):
    drop_in(game, "gallery", 89.5, 8)
    for before, after in (3, 3), (1, 2), (2, 2):
        game.score.hearts = before
        play(game, 0.1)
        assert game.score.hearts == after


def test_detail_steps_down_only_for_a_window_that_stays_slow(game):
    for seconds, frame_seconds in (2, 0), (2, 1 / 60), (1, 0.25), (1, 1 / 60):
        play(game, seconds, frame_seconds)
        assert str(game.quality) == "HIGH"
    for _ in range(12):
        play(game, 0.25, 1 / (50, 40, 30)[game.quality.level])
    assert str(game.quality) == "LOW"
    game.quality.cycle()
    play(game, 2, 1 / 40)
    assert str(game.quality) == "MEDIUM"


@pytest.mark.parametrize(("frame_seconds", "lighting"), [(1 / 60, "above"), (0, None)])
def test_shaders_are_compiled_once_and_only_in_a_window(game, warm_ups, frame_seconds, lighting):
    play(game, 0.2, frame_seconds)
    assert (game.title.is_busy, warm_ups) == (bool(lighting), [])
    play(game, 2, frame_seconds)
    assert (game.title.is_busy, warm_ups) == (False, [{"lighting": lighting}] if lighting else [])


def test_shaders_are_compiled_for_the_detail_that_it_settles_on(game, warm_ups):
    for _ in range(12):
        play(game, 0.25, 1 / (50, 40, 30)[game.quality.level])
    assert warm_ups == [{"lighting": "none"}]


def test_a_player_who_starts_at_once_gets_the_shaders_first(game, warm_ups):
    game.title.dismissed = True
    play(game, 0.25, 0.25)  # one slow frame, after which the title is drawn
    assert (game.title.is_busy, warm_ups) == (True, [])
    play(game, 1 / 60, 1 / 60)
    assert warm_ups == [{"lighting": "none"}]


def test_detail_comes_back_on_a_slow_display(game):
    play(game, 1, 1 / 30)
    assert str(game.quality) == "MEDIUM"
    play(game, 4, 1 / 30)
    assert str(game.quality) == "HIGH"


def test_the_dark_hides_all_but_what_the_lamp_faces(game, r):
    for level in range(3):
        game.quality.level = level
        brightness = []
        for key in "right", "left":
            drop_in(game, "cistern", 98, 18)
            game.room.entities.clear()
            game.room.camera.cut()
            rn.simulate(game, r, seconds=0.5, keys=f"{key}:0")
            x, y = game.camera.to_screen(game.room.hero.body.position, SIZE).astype(int)
            brightness.append(r.read()[y - 24 : y - 8, x + 48 : x + 60, :3].mean())
        assert brightness[0] > 2 * brightness[1], game.quality


def test_a_waterfall_touches_only_where_its_stream_has_got_to(r):
    fall = Waterfall(Pool(r.load_liquid("acid"), (0, 200, 100, 20)), (50, 0), width=10)
    top, bottom, beside = (48, 5, 4, 4), (48, 190, 4, 4), (56, 0, 4, 200)
    assert [fall.touches(box) for box in (top, bottom, beside)] == [True, True, False]
    fall.flowing = False
    fall.update(0.3)
    assert [fall.touches(box) for box in (top, bottom)] == [False, True]
    fall.update(1)
    assert not fall.touches(bottom)
