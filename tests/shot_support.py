"""A world with slopes and storeys, and places to shoot and move from."""

from world_support import box

from renderer.sectors import Builder, Pose


def two_storeys():
    """A hall with a pillar and a sloped dais, whose ramp leads to a loft over its cellar."""
    b = Builder()
    dais = [(1000, 1000), (2000, 1200), (1700, 2200)]
    b.room(box(0, 0, 4000, 4000), holes=[dais, box(2800, 2600, 3100, 3000)], ceiling=3000, ceiling_slope=0.1)
    b.room(dais, floor=100, floor_slope=0.4, ceiling=2600)
    b.room([(4000, 0), (4000, 1500), (7000, 1500), (7000, 0)], floor_slope=0.5, ceiling=3200)
    b.room([(7000, 0), (9000, 0), (9000, 4000), (5000, 4000), (5000, 2000), (7000, 2000)], floor=1500, ceiling=2800)
    b.room(box(4000, 2000, 8500, 3800), floor=-200, ceiling=1200, ceiling_slope=-0.2)
    b.wall(0, (4000, 2000), (4000, 2500), masked=1)
    return b.build((500, 500))


def random_poses(world, rng, count):
    while count:
        sector = int(rng.integers(len(world.sectors)))
        if len(triangles := world.triangles(sector)):
            x, y = rng.dirichlet([1, 1, 1]) @ rng.choice(triangles)
            ceiling, floor = world.heights(x, y, sector)
            if floor - ceiling > 100:
                count -= 1
                z = ceiling + (floor - ceiling) * rng.uniform(0.05, 0.95)
                yield Pose(x, y, z, rng.uniform(0, 2048), rng.normal(100, 30), sector)
