"""A folder of undamaged files in every format, and how a user would open and draw each."""

import re
import struct
import tempfile
import warnings

import numpy as np
from fuzzing import fonts, levels, scenes, sheets
from fuzzing.sample import Sample, alone
from sound_support import encoded, stereo, tone
from support import noise, save

import renderer as rn
from renderer.play import Walker
from renderer.sectors import Builder, World
from renderer.sound.mixer import Mixer

_TEXTS = {
    "assimp.raw": "roof\n1 0.5 0 0 0 0 1 0 0 0 1 1 tiles.png\n# a wall\n0 0 0 1 0 0 0 0 1\n",
    "house.obj": """mtllib house.mtl
o house
v 0 0 0 1 1 1
v 1 0 0 1 0.5 1
v 1 1 0 1 1 0.5
v 0.5 1.5 0 1 1 1
v 0 1 0 1 1 1
v 0 0 1 0.5 1 1
vt 0 0
vn 0 0 1
vn 0 -1 0
usemtl brick
f 1//1 2//1 3//1 4//1 5//1
g side
s 1
usemtl slate
f 1/1/2 2/1/2 -1/1/2
f 1/1 5/1 \\
  4/1 6/1  # the roof
l 1 2
""",
    "house.mtl": "newmtl brick\nKd 0.8 0.3 0.2\nd 1\nillum 2\n\nnewmtl slate\nKd 0.2 0.2 0.3\nmap_Kd -s 1 1 1 cloth.png\n",
    "tent.obj": """mtllib tent.mtl house.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0.5 1.5 0
v 0 1 0
v 0 0 1
vt 0 0
vt 2 0.5
vt -1 1 0
usemtl canvas
f 1/1 2/2 -1/-1
f 1/2 5/1 4/3 6/1
usemtl stained glass
f 1/1 2/2 3/3 4/1 5/2
usemtl brick
f 2 3 6
""",
    "tent.mtl": """newmtl canvas
Kd 1 0.9 0.8
d 1
map_Kd -s 2 1 1 -o 0.5 0 sheet.png

newmtl stained glass
Tr 0.25
map_Kd -clamp on C:\\art\\Cloth.PNG
map_d -imfchan l sheet.png
""",
    "liquid.glsl": """#version 330 core
#include "part.glsl"
uniform float height = 0.5, reach = 2.0;  // range(0, 4) How far
uniform vec3 tone = vec3(0.5, 0.25, 1.0);  // color
uniform int count = 3;  /* range(1, 9) */
uniform float steps[2] = float[2](0.1, 0.2);
uniform sampler2D grain;  // texture("sheet.png")
vec4 liquid(Liquid l) { return vec4(tone * halved(height), 1); }
""",
    "part.glsl": "#include <screen.glsl>\n/* Half of it. */\nfloat halved(float x) { return x / 2.0; }\n",
    "run.keys": "right:0-0.05, space:0.02\nleft : .01 - 1.5,a:0  # a note\nmouse_left(4, 5):0,mouse(9,9):0-1,wheel=2:0\n",
    "played.keys": (
        "renderer recording 1\nstep 0.016666666666666666\nsize 64 48\n0 touched\n0 mouse 4 5.5\n0 motion 1 -1\n"
        '0 press a\n0 text "a"\n1 pad 1 0.5 0 0 0 0 1\n1 press pad1_a\n1 wheel 1\n1 frame_seconds 0.02\n'
        "2 release a\n2 unplug 1\n2 size 32 32\n3 end\n"
    ),
}
_TONES = stereo(tone(440, 0.05), tone(660, 0.05))
_SOUNDS = {
    "plain.wav": {},
    "floats.wav": {"format": "WAVEX", "subtype": "FLOAT"},
    "adpcm.wav": {"subtype": "MS_ADPCM"},
    "long.wav": {"format": "RF64", "subtype": "PCM_24"},
    "vorbis.ogg": {"format": "OGG"},
    "opus.ogg": {"format": "OGG", "subtype": "OPUS", "rate": 48000},
}


def _world(r, path, art):
    world = World.load(path, art=art)
    world.art.load_lookups(art)
    with r.frame(time=0.3) as f:
        f.world(world, world.start)
        f.world(world, world.start, smooth=True)
    Walker(world).update(0.1, forward=1)
    world.hitscan(world.start)
    world.move(Walker(world).pose, (3000, 500), height=600, step_height=200)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        try:
            world.save(f"{folder}/again.map")
            warnings.filterwarnings("error", ".*damaged")
            World.load(f"{folder}/again.map")
        except rn.RendererError as error:
            raise AssertionError("what was loaded must be saved, and load again") from error


def _map(r, path):
    _world(r, path, path.parent / "game")


def _loose_art(r, path):
    _world(r, path.parent.parent / "rooms.map", path.parent)


def _archive(r, path):
    _world(r, path.parent / "packed.map", path)


def _model(r, path):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", f"{re.escape(str(path))}: ", UserWarning)  # about its materials
        model = r.load_model(path)
    with r.frame() as f:
        stage = f.stage(rn.Camera3D(position=(2, -4, 2), target=(0, 0, 0), view_distance=30), smooth=True)
        stage.model(model)
        stage.model(model, mode="wireframe", culling="gentle")
    model.release()


def _shader(r, path):
    liquid = r.load_liquid(path)
    for name in liquid:
        liquid[name]
    with r.frame() as f:
        f.mask(liquid, (4, 4), size=16)
    liquid.release()


def _scene(r, path):
    scene = rn.Scene(r, path)
    rn.simulate(scene, r, seconds=0.1, keys="right:0-1,w:0-1,space:0.02,h:0.05,equal:0-1")
    scene.release()


def _sound(r, path):
    """Draws the level of what a window would have played."""
    sound = r.load_sound(path)
    mixer = r._soundboard.mixer = Mixer(volume=1)
    sound.play(loop=True, pitch=1.5)
    sound.play()
    heard = mixer.mix(4000)
    assert abs(heard).max() <= 1
    with r.frame() as f:
        f.rect((0, 0), (64 * float(abs(heard).max()), 4))
    sound.release()


class _Pad:
    def update(self, dt, input):
        input.held("right")

    def render(self, frame):
        frame.rect((0, 0), 4)


def _keys(r, path):
    r.resize((64, 48))  # the last recording may have changed it
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "keys was recorded at")
        rn.simulate(_Pad(), r, seconds=0.05, keys=path)


FORMATS = {
    **levels.FORMATS,
    **sheets.FORMATS,
    **fonts.FORMATS,
    "map": alone(_map, "rooms.map"),
    "art": alone(_loose_art, "game/TILES000.ART"),
    "palette": alone(_loose_art, "game/PALETTE.DAT"),
    "lookup": alone(_loose_art, "game/LOOKUP.DAT"),
    "grp": alone(_archive, "game.grp"),
    "raw": alone(_model, "cube.raw", "assimp.raw"),
    "obj": [
        *alone(_model, "house.obj", "tent.obj"),
        *[Sample(name, "tent.obj", _model) for name in ("tent.mtl", "house.mtl", "cloth.png")],
    ],
    "shader": [*alone(_shader, "liquid.glsl") * 2, Sample("part.glsl", "liquid.glsl", _shader)],
    "scene": alone(_scene, *scenes.SCENES),
    "keys": alone(_keys, "run.keys"),
    "recording": alone(_keys, "played.keys"),
    "wav": alone(_sound, *(name for name in _SOUNDS if name.endswith("wav"))),
    "ogg": alone(_sound, *(name for name in _SOUNDS if name.endswith("ogg"))),
}


def write_samples(folder):
    texts = _TEXTS | scenes.SCENES
    texts["cube.raw"] = (rn.ASSETS / "models/cube.raw").read_text()
    (folder / "game").mkdir(parents=True)
    for kind in levels, sheets, fonts:
        kind.write_samples(folder)
    for name, text in texts.items():
        (folder / name).write_text(text)
    for name, options in _SOUNDS.items():
        (folder / name).write_bytes(encoded(_TONES, **options))
    save(noise(32, opaque=False), folder / "sheet.png")
    save(noise(8), folder / "cloth.png")
    _rooms().save(folder / "rooms.map")
    members = _art()
    for name, data in members.items():
        (folder / "game" / name).write_bytes(data)
    members["PACKED.MAP"] = (folder / "rooms.map").read_bytes()
    table = b"".join(struct.pack("<12sI", name.encode(), len(data)) for name, data in members.items())
    (folder / "game.grp").write_bytes(
        b"KenSilverman" + struct.pack("<I", len(members)) + table + b"".join(members.values())
    )


def _rooms():
    b = Builder()
    pillar = [(1200, 200), (1500, 200), (1500, 500)]
    hall = b.room([(0, 0), (2000, 0), (2000, 2000), (0, 2000)], holes=[pillar], floor_slope=0.05)
    b.room([(2000, 500), (4000, 500), (4000, 1500), (2000, 1500)], floor=100, sky=True)
    b.wall(hall, (2000, 500), (2000, 1500), image=3, masked=True, translucent=True)
    for y, form in (700, "facing"), (1000, "wall"), (1300, "floor"):
        b.sprite(1, (1500, y), form=form, height=100, solid=True)
    world = b.build(start=(300, 1000))
    for records, field in (world.walls, "picnum"), (world.sectors, "floorpicnum"), (world.sectors, "ceilingpicnum"):
        records[field] = np.arange(len(records)) % 4
    return world


def _art():
    random = np.random.default_rng(0)
    widths, heights, animations = (8, 4, 3, 8), (8, 4, 5, 2), (0, 0x41, 0, 0)
    table = struct.pack("<4i4h4h4I", 1, 4, 0, 3, *widths, *heights, *animations)
    palette = random.bytes(768) + struct.pack("<H", 32) + random.bytes((32 + 256) * 256)
    tiles = table + random.bytes(int(np.dot(widths, heights)))
    lookups = bytes([2, 0]) + random.bytes(256) + bytes([21]) + random.bytes(256)
    return {"TILES000.ART": tiles, "PALETTE.DAT": palette, "LOOKUP.DAT": lookups}
