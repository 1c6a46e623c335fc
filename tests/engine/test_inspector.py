import numpy as np
import pytest
from support import BLACK, RED, WHITE, at, solid

import renderer as rn


class Thing:
    def __init__(self, draw):
        self.render = draw


def test_explain_says_why_each_batch_ended(r):
    image, flash, water = r.load_image(solid(RED)), r.load_material("flash"), r.load_liquid("water")
    tilemap = rn.Tilemap(r.load_tileset(solid(RED), 4), [[1]])
    with r.frame() as f:
        f.tilemap(tilemap)
        f.tilemap(tilemap, (500, 0))
        f.sprites(image, np.zeros((3, 2)), depth=np.array([1, 2, 3]))
        f.sprite(image, (0, 0), depth=4, blend="multiply")
        f.sprite(image, (0, 0), depth=4, material=flash)
        f.masks(water, [(0, 0), (8, 0), (0, 0)], size=4, depth=np.array([5, 5, 6]))
    assert r.explain() == [
        rn.BatchInfo((0, 0), "tilemap", None, 1, 1, "tilemap"),
        rn.BatchInfo((0, 0), "tilemap", None, 1, 0, "kind"),
        rn.BatchInfo((1, 3), "sprite", None, 3, 1, "blend"),
        rn.BatchInfo((4, 4), "sprite", None, 1, 1, "material"),
        rn.BatchInfo((4, 4), "sprite", "flash", 1, 1, "kind"),
        rn.BatchInfo((5, 5), "mask", "water", 2, 4, "depth"),
        rn.BatchInfo((6, 6), "mask", "water", 1, 4, "end"),
    ]
    assert str(r.explain()).splitlines()[3].split()[:9] == ["2", "1", "..", "3", "sprite", "-", "3", "1", "blend:"]
    assert (r.stats.calls, r.stats.batches, r.stats.draws, r.stats.bytes_uploaded) == (10, 7, 12, 32 * (4 + 10 + 1 + 3))


def test_explain_names_views_textures_clips_and_effects(r):
    image, large = r.load_image(solid(RED)), r.load_image(solid(RED, 2100, 1))
    fade = r.load_effect("fade")
    with r.frame() as f:
        f.stage(rn.Camera3D())
        f.stage(rn.Camera3D())
        f.sprite(large, (0, 0))
        f.sprite(image, (0, 0))
        with f.clip((0, 0, 9, 9)):
            f.sprite(image, (0, 0))
        f.effect(fade, depth=0)
        f.effect(fade, depth=0)
    assert [batch.reason for batch in r.explain()] == ["view", "kind", "texture", "clip", "kind", "effect", "end"]
    assert "texture: to or from an image too large for the atlas" in str(r.explain())


def test_pick_lists_what_painted_a_pixel_top_first_with_its_entity(r):
    ring = solid(WHITE, 12)
    ring[4:8, 4:8] = 0
    image, water = r.load_image(ring), r.load_liquid("water")
    tilemap = rn.Tilemap(r.load_tileset(solid(RED, 16), 16), [[1, 0]])
    crowd = Thing(lambda f: f.sprites(image, [(40, 0), (0, 0), (-3, -3)], depth=2, blend="multiply"))
    hero = Thing(lambda f: (f.sprite(image, (30, 30)), f.screen.sprite(image, (0, 0))))
    pool = Thing(lambda f: f.masks(water, [(0, 0), (20, 0)], size=10, depth=5))
    world = Thing(lambda f: (f.render([crowd, Thing(lambda f: None), hero]), f.tilemap(tilemap)))
    with r.frame() as f:
        f.spark((0, 2), (30, 2), depth=3)
        f.render([world, pool])
    before = r.read()
    assert [(hit.kind, hit.depth, hit.entity, hit.call) for hit in r.pick((2, 2))] == [
        ("sprite", rn.TOP, hero, 5), ("mask", 5, pool, 7), ("spark", 3, None, 0), ("sprite", 2, crowd, 2), ("tilemap", 0, world, 6),
    ]  # fmt: skip
    assert [hit.entity for hit in r.pick((31, 31))] == [hero]
    assert r.pick((35, 35)) == r.pick((-1, 0)) == r.pick((60, 45)) == []
    assert np.array_equal(r.read(), before)


def test_pick_follows_the_camera(r):
    with r.frame(camera=rn.Camera((5000, 0), zoom=2, angle=90)) as f:
        f.rects([(5005, 0), (4990, 0)], 2)
    assert [hit.call for hit in r.pick((33, 12))] == [0]


def test_there_is_nothing_to_inspect_before_a_frame(r):
    assert r.stats == rn.Stats()
    with pytest.raises(rn.ArgumentError, match="no frame"):
        r.explain()


def test_the_overlays_views(r):
    with r.frame(clear="black") as f:
        f.rects([(0, 0), (4, 0)], 8)
        f.mask(r.load_liquid("water"), (20, 0), size=4)
    r._inspector().show_overdraw(2)
    assert [np.argmax(at(r, x, 0)[:3]) for x in (0, 5, 21)] == [2, 1, 2] and at(r, 40, 0) == BLACK
    r._inspector().show_kind(2, "mask")
    assert (at(r, 0, 0), at(r, 21, 0)) == (BLACK, WHITE)
    r._inspector().show_batches(1)
    assert (at(r, 0, 0), at(r, 21, 0)) == (WHITE, BLACK)


def test_pick_finds_the_entity_in_a_crowd(r):
    crowd = [Thing(lambda f, n=n: [f.rect(divmod(n, 48), 1) for _ in range(n % 3)]) for n in range(1000)]
    r.render(crowd)
    assert [[hit.entity for hit in r.pick(divmod(n, 48))] for n in (1, 500, 999)] == [[crowd[1]], [crowd[500]] * 2, []]
