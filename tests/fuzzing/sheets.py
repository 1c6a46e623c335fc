"""Small sprite sheets that between them use all that is read."""

import json

from fuzzing.sample import alone

_FRAME = {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "duration": 100}
_TRIMMED = {"rotated": True, "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 12, "h": 12}}
_SLICE = {"name": "body", "keys": [{"frame": 0, "bounds": _FRAME["frame"], "pivot": {"x": 1, "y": 2}}]}
_TAG = {"name": "run", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}
_SHEETS = {
    "aseprite.json": {
        "frames": {"run 0": _FRAME, "run 1": _FRAME | _TRIMMED},
        "meta": {"image": "sheet.png", "scale": "1", "frameTags": [_TAG], "slices": [_SLICE]},
    },
    "packed.json": {
        "textures": [{"image": "sheet.png", "frames": [_FRAME | {"filename": "a", "pivot": {"x": 0.5, "y": 1}}]}],
        "animations": {"spin": ["a", "run 1"]},
        "meta": {"related_multi_packs": ["aseprite.json"]},
    },
}


def _sheet(r, path):
    sheet = r.load_sheet(path)
    with r.frame() as f:
        for tag in None, *sheet.tags:
            f.sprite(sheet.animation(tag).at(0.15), (9, 9), anchor=sheet.pivots.get(sheet.names[0], (0, 0)))
    sheet.release()


FORMATS = {"sheet": alone(_sheet, *_SHEETS)}


def write_samples(folder):
    for name, sheet in _SHEETS.items():
        (folder / name).write_text(json.dumps(sheet, indent=1))
