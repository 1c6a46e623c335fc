"""The `renderer` command."""

import argparse
import importlib
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from renderer.api.renderer import Renderer
from renderer.app.cli.doctor import examine
from renderer.app.cli.lab_command import add_lab_flags, run_lab
from renderer.app.cli.options import add_shared_flags, check_shared_flags, is_still, present, run_and_report
from renderer.app.player import Show
from renderer.app.viewers.levels import LevelViewer, export_levels, load_levels
from renderer.app.viewers.models import ModelViewer
from renderer.app.viewers.worlds import WorldViewer, add_world_flags
from renderer.base.errors import AssetError, RendererError
from renderer.drawlist.stats import Stats
from renderer.formats.images import write_image
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.formats.models import MODEL_SUFFIXES
from renderer.script.scene import Scene, wanted_size

DEMOS = {
    "platformer": "a small game in a flooded laboratory",
    "liquids": "the five built-in liquids",
    "crowd": "more and more sorted sprites, until the frame rate falls",
    "sectors": "a Build-engine world",
    "models": "a forest of instanced models, under spherical culling",
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        if options.command == "doctor":
            examine()
        elif options.command == "demo" and options.list:
            print("\n".join(f"{name:12}{about}" for name, about in DEMOS.items()))
        else:
            check_shared_flags(parser, options)
            run_and_report(lambda: options.work(options), options)
    except RendererError as error:
        print(f"renderer: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="renderer", description="A 2D and 2.5D renderer on moderngl.")
    commands = parser.add_subparsers(dest="command", required=True)

    demo = commands.add_parser("demo", help="play a bundled demo")
    demo.add_argument("name", nargs="?", choices=DEMOS, default=next(iter(DEMOS)))
    demo.add_argument("--list", action="store_true", help="name the demos")
    demo.set_defaults(work=_demo)

    run = commands.add_parser("run", help="show a scene script, a level, a Build map or a model")
    run.add_argument("file", type=Path)
    run.add_argument("--level", metavar="NAME", help="one level of an LDtk project, not its whole world")
    add_world_flags(run)
    run.set_defaults(work=_run)

    lab = commands.add_parser("lab", help="write a liquid shader, inside a real scene")
    add_lab_flags(lab)
    lab.set_defaults(work=run_lab)

    for showing in demo, run, lab:
        add_shared_flags(showing)
    commands.add_parser("doctor", help="say which OpenGL was found, or what to install")
    return parser


def _demo(options: argparse.Namespace) -> Stats:
    demo = importlib.import_module(f"renderer.demos.{options.name}")
    return present(Show(demo.Game, demo.TITLE, demo.SIZE), options)


def _run(options: argparse.Namespace) -> Stats:
    path: Path = options.file
    if path.suffix.lower() == ".map":
        with warnings.catch_warnings(record=True, action="always") as caught:
            viewer = WorldViewer(options)
        for warning in caught:
            print(f"renderer: warning: {warning.message}", file=sys.stderr)
        return present(Show(lambda renderer: viewer, path.name, (640, 480), "fit"), options)
    if path.suffix.lower() == ".scene":
        size = wanted_size(path)
        return present(
            Show(partial(Scene, path=path), path.name, size or (960, 540), "integer" if size else "fit", reload=True),
            options,
        )
    if path.suffix.lower() in MODEL_SUFFIXES:
        return present(Show(partial(ModelViewer, path=path), path.name, (960, 540), "resize", reload=True), options)
    if path.suffix.lower() not in LEVEL_SUFFIXES:
        kinds = ", ".join([".scene", *LEVEL_SUFFIXES, ".map", *MODEL_SUFFIXES])
        raise AssetError(f"{path}: cannot show this kind of file; the known kinds are {kinds}")
    if not is_still(options) or options.size:
        make_viewer = partial(LevelViewer, path=path, name=options.level)
        return present(Show(make_viewer, path.name, (1280, 720), "resize", reload=True), options)
    with Renderer((1, 1)) as renderer:
        write_image(export_levels(renderer, load_levels(renderer, path, options.level), options.time), options.output)
        return renderer.stats
