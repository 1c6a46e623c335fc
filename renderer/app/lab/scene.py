"""What the lab shows a liquid in: a pool with things in and above it, a waterfall, droplets and vials."""

import math
from pathlib import Path

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.base.bundled import ASSETS
from renderer.base.camera import Camera
from renderer.base.rect import Rect
from renderer.features.tiles.level import Level
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.play import Pool, Vial, Waterfall
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

ART = ASSETS / "platformer"
VIEW = 480, 270  # world units
_PROPS, _POOL, _FRONT = 1000, 1010, 1020  # depths, above any level's layers
_WARM_UP, _WARM_STEP = 1.5, 1 / 30
_DIVE_SECONDS = 5.0
_BASIN = Rect(96, 174, 368, 82)


class Diver:
    """Leaps in, swims along and leaps out, as a function of time."""

    def __init__(self, frames: list[Image], pool: Rect) -> None:
        self._frames, self._pool = frames, pool
        self.move_to(0)

    def move_to(self, time: float) -> None:
        laps, self._phase = divmod((time + 1.0) / _DIVE_SECONDS, 1)
        self._back = laps % 2 == 1
        along = 1 - self._phase if self._back else self._phase
        air, deepest = 0.15, min(self._pool.height - 14, 44)
        if self._phase < air:
            sunk = -58 * math.sin(math.pi * self._phase / air)
        else:
            sunk = deepest * (1 - abs(2 * (self._phase - air) / (1 - air) - 1) ** 8)
        self.rect = Rect(self._pool.x + self._pool.width * (0.12 + 0.45 * along), self._pool.y + sunk - 20, 10, 20)

    def render(self, f: Frame) -> None:
        frame = self._frames[10 + int(f.time * 6) % 4]
        f.sprite(
            frame,
            (round(self.rect.center[0]), round(self.rect.bottom)),
            anchor=(0.5, 1),
            flip_x=self._back,
            depth=_PROPS,
        )


class Scene:
    def __init__(self, renderer: Renderer, liquid: Liquid, backdrop: Path | None) -> None:
        self._liquid = liquid
        path = backdrop or ASSETS / "liquids/basin_back.png"
        is_level = path.suffix.lower() in LEVEL_SUFFIXES
        self._backdrop: Level | Image = (renderer.load_level if is_level else renderer.load_image)(path)
        self._front = None if backdrop else renderer.load_image(ASSETS / "liquids/basin_front.png")
        self._diver_frames = renderer.load_image(ART / "diver.png").split((16, 24))
        self._jar = renderer.load_image(ART / "jar.png").split((20, 28))
        self._flask = renderer.load_image(ART / "flask.png").split((14, 20))
        self._coil, self._glow = (
            renderer.load_image(ART / "coil.png"),
            renderer.load_image(ART / "glow.png", smooth=True),
        )

        level = self._backdrop if isinstance(self._backdrop, Level) else None
        marked = [each.rect for each in level.objects(type="pool") if min(each.rect.size) >= 16] if level else []
        x, y = level.bounds.center if level else (VIEW[0] / 2, VIEW[1] / 2)
        self._area = min(
            marked, default=Rect(x - VIEW[0] / 2, y + 39, VIEW[0], VIEW[1] / 2 - 39) if backdrop else _BASIN
        )
        center = (self._area.center[0], self._area.y - 39) if marked else (x, y)
        self.clear = (level.background if level else None) or "#101522"
        self.camera = Camera(center, zoom=max(renderer.size[0] / VIEW[0], renderer.size[1] / VIEW[1]), snap=True)
        self.seek(0)

    def seek(self, time: float) -> None:
        """Start afresh a little earlier, and play up to `time`."""
        area, liquid = self._area, self._liquid
        self.pool = Pool(liquid, area, depth=_POOL)
        self._waterfall = Waterfall(
            self.pool, (area.x + area.width * 0.826, area.y - (156 if self._front else 180)), width=20
        )
        self._diver = Diver(self._diver_frames, area)
        shapes = (self._flask, 2), (self._jar, 1), (self._flask, 1), (self._jar, 1)
        self._vials = [
            Vial(liquid, inside, (0, 0), glass=glass, scale=scale, depth=_PROPS + 1)
            for (glass, inside), scale in shapes
        ]
        for step in range(-round(_WARM_UP / _WARM_STEP), 1):
            self.advance(time + step * _WARM_STEP, _WARM_STEP)

    def advance(self, time: float, dt: float) -> None:
        """`time` is where the step ends."""
        area = self._area
        swinging, resting, small, sunken = self._vials
        left = 44 if self._front else area.x + 44
        swinging.position, swinging.angle = (
            (left + 14 * math.sin(time * 2.6), area.y - 122),
            40 * math.sin(time * 1.3 + 0.6),
        )
        resting.position, small.position = (left + 16, area.y - 28), (left - 12, area.y - 76)
        sunken.position = area.x + area.width * 0.42, area.bottom - 14
        if math.floor(time / 0.4) != math.floor((time - dt) / 0.4):
            self.pool.drip((area.x + area.width * 0.7, area.y - 160), size=11)
        self._diver.move_to(time)
        self._waterfall.update(dt)
        for vial in self._vials:
            vial.update(dt)
        self.pool.update(dt, [self._diver])

    def render(self, f: Frame, liquid: Liquid | None) -> None:
        """With no liquid, only what it would be drawn over."""
        backdrop, area = self._backdrop, self._area
        if isinstance(backdrop, Image):
            cover = max(VIEW[0] / backdrop.width, VIEW[1] / backdrop.height)
            f.sprite(backdrop, (VIEW[0] / 2, VIEW[1] / 2), anchor=0.5, scale=cover)
        else:
            f.level(backdrop)
        if self._front:
            f.sprite(self._front, (0, 0), depth=_FRONT)
        tip = area.x + area.width * 0.36, area.y - 25
        f.sprite(self._coil, tip, anchor=(0.5, 5 / 28), depth=_PROPS)
        f.sprite(self._glow, tip, size=70, anchor=0.5, tint="#78c4ffc0", blend="add", depth=_PROPS)
        self._diver.render(f)
        if liquid is not None:
            self.pool.liquid = liquid
            for vial in self._vials:
                vial.liquid = liquid
            f.render([self.pool, self._waterfall, *self._vials])
