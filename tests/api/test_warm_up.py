import numpy as np
import pytest
from support import RED, WHITE, noise, solid

import renderer as rn
from renderer.formats.build.art import Palette, Tile
from renderer.gpu.device import Device
from renderer.sectors import Builder
from renderer.sectors.art import Art


def forbid_linking(monkeypatch):
    monkeypatch.setattr(Device, "link", lambda *_: pytest.fail("a shader was linked"))


@pytest.mark.parametrize(("lighting", "above"), [("none", None), ("all", None), ("above", 0), ("any", 0)])
def test_nothing_links_after_it(r, monkeypatch, lighting, above):
    image = r.load_image(solid(WHITE), normals=noise(4))
    tilemap = rn.Tilemap(r.load_tileset(noise(8), 4), [[1, 2]])
    original = r.load_liquid("oil")
    oil = original.copy()
    original.release()
    bloom = r.load_effect("bloom")
    flash = r.load_material("flash")
    cube = r.load_model(rn.ASSETS / "models/cube.raw")
    r.warm_up(lighting=lighting)

    forbid_linking(monkeypatch)
    with r.frame() as f:
        f.tilemap(tilemap, depth=1)
        f.sprite(image, (0, 0), depth=1, material=flash)
        f.text("a", (9, 9), depth=1)
        f.ribbon([(0, 0), (9, 9), (20, 3)], width=2, depth=1)
        f.spark((0, 0), (30, 30), depth=1)
        f.stage(rn.Camera3D(), depth=1).model(cube)
        f.mask(oil, (10, 10), size=20, depth=2)
        f.mask(oil, (10, 10), image=image, velocity=(40, 0), depth=2.1)
        f.field(oil, [[1, 1]], cell_size=8, velocity=(0, 9), depth=2.2)
        f.effect(bloom, depth=2.5)
        f.effect(bloom, depth=9)
        if lighting != "none":
            f.occluder(rn.Rect(20, 20, 4, 4))
            f.light((9, 9), 40, cone=120)
            f.lighting(depth=3, above=above)


@pytest.mark.parametrize("has_palette", [False, True])
def test_a_world_links_what_its_start_does_not_see(r, monkeypatch, has_palette):
    b = Builder()
    room = b.room([(0, 0), (3000, 0), (3000, 3000), (0, 3000)])
    b.sprite(0, (2000, 1500), translucent=True)
    b.sprite(0, (2000, 1000))
    world = b.build(start=(10, 1500), angle=180)
    world.liquids[room] = r.load_liquid("oil")
    if has_palette:
        table = np.tile(np.arange(256, dtype=np.uint8), (256, 1))
        world.art = Art({0: Tile(np.full(4096, 40, np.uint8), (64, 64), 0)}, Palette(table.T[:, :3], table[:32], table))
    r.warm_up(lighting="above", velocity=False, worlds=[world])

    forbid_linking(monkeypatch)
    world.start.ang = 0
    for smooth in False, True:
        with r.frame() as f:
            assert len(f.world(world, world.start, smooth=smooth, depth=1).sprites) == 2
            f.light((9, 9), 40)
            f.lighting(depth=3, above=0)


def test_it_leaves_the_picture_and_keeps_nothing(r):
    r.load_liquid("oil")
    r.render([], clear=RED)
    stats = r.stats
    r.warm_up(lighting="none")
    owned = len(r._device._owned)
    r.warm_up(lighting="none")
    assert (r.read() == RED).all() and r.stats is stats
    assert len(r._device._owned) == owned
    with pytest.raises(rn.ArgumentError, match="lighting"):
        r.warm_up(lighting=True)
    with pytest.raises(rn.ArgumentError, match="worlds"):
        r.warm_up(worlds="level.map")
