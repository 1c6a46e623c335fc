import pytest
from support import RED, WHITE, noise, solid

import renderer as rn
from renderer.gpu.device import Device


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

    monkeypatch.setattr(Device, "link", lambda *_: pytest.fail("a shader was linked"))
    with r.frame() as f:
        f.tilemap(tilemap, depth=1)
        f.sprite(image, (0, 0), depth=1, material=flash)
        f.text("a", (9, 9), depth=1)
        f.ribbon([(0, 0), (9, 9), (20, 3)], width=2, depth=1)
        f.spark((0, 0), (30, 30), depth=1)
        f.stage(rn.Camera3D(), depth=1).model(cube)
        f.mask(oil, (10, 10), size=20, depth=2)
        f.effect(bloom, depth=9)
        if lighting != "none":
            f.occluder(rn.Rect(20, 20, 4, 4))
            f.light((9, 9), 40, cone=120)
            f.lighting(depth=3, above=above)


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
