"""The `renderer` command: its subcommands, and what `demo` and `run` show."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from renderer.api.renderer import Renderer
from renderer.app.cli.doctor import run_doctor
from renderer.app.cli.golden_command import accept_pictures, add_golden_actions
from renderer.app.cli.lab_command import add_lab_flags, run_lab
from renderer.app.cli.options import add_shared_flags, check_shared_flags, is_still, run_and_report, show_or_record
from renderer.app.player import GameSetup
from renderer.app.viewers.levels import LevelViewer, export_levels, load_levels
from renderer.app.viewers.models import ModelViewer
from renderer.app.viewers.printed_warnings import printing_warnings
from renderer.app.viewers.worlds import WorldViewer, add_world_flags
from renderer.base.errors import AssetError, RendererError
from renderer.base.signals import unwinding_when_stopped
from renderer.drawlist.stats import Stats
from renderer.formats.images import write_image
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.formats.models import MODEL_SUFFIXES
from renderer.script.scene import Scene, wanted_size

DEMOS = {
    "platformer": "a small game in a flooded laboratory",
    "liquids": "the five built-in liquids",
    "flow": "a cave to pour liquids in, dig and build",
    "crowd": "more and more sorted sprites, until the frame rate falls",
    "sectors": "a Build-engine world: a canal town by night, with robots to shoot",
    "models": "a river valley of textured models, under spherical culling",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, by default the program's own. Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page that lacks most letters
    parser = make_parser()
    options = parser.parse_args(arguments)
    try:
        if options.command == "doctor":
            run_doctor()
        elif options.command == "golden":
            with unwinding_when_stopped():
                accept_pictures(options)
        elif options.command == "demo" and options.list:
            print("\n".join(f"{name:12}{about}" for name, about in DEMOS.items()))
        else:
            check_shared_flags(parser, options)
            with unwinding_when_stopped():
                run_and_report(lambda: options.work(options), options)
    except RendererError as error:
        print(f"renderer: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def make_parser() -> argparse.ArgumentParser:
    """The parser of the whole command. Each subcommand that shows something sets `work` to its function."""
    parser = argparse.ArgumentParser(prog="renderer", description="A 2D and 2.5D renderer on moderngl.")
    commands = parser.add_subparsers(dest="command", required=True)

    demo = commands.add_parser("demo", help="play a bundled demo")
    demo.add_argument("name", nargs="?", choices=DEMOS, default=next(iter(DEMOS)))
    demo.add_argument("--list", action="store_true", help="name the demos")
    demo.set_defaults(work=_demo)

    run = commands.add_parser("run", help="show a scene script, a level, a Build map or a model")
    run.add_argument("file", type=Path)
    run.add_argument("--level", metavar="NAME", help="one level of an LDtk project or a Tiled world, not all")
    add_world_flags(run)
    run.set_defaults(work=_run)

    lab = commands.add_parser("lab", help="write a liquid shader, inside a real scene")
    add_lab_flags(lab)
    lab.set_defaults(work=run_lab)

    for command in demo, run, lab:
        add_shared_flags(command)
    commands.add_parser("doctor", help="say which OpenGL was found, or what to install")
    add_golden_actions(commands.add_parser("golden", help="review the results of picture tests"))
    return parser


def _demo(options: argparse.Namespace) -> Stats:
    demo = importlib.import_module(f"renderer.demos.{options.name}")
    return show_or_record(GameSetup(demo.Game, title=demo.TITLE, size=demo.SIZE), options)


def _run(options: argparse.Namespace) -> Stats:
    path: Path = options.file
    suffix = path.suffix.lower()
    if suffix == ".map":
        return _run_world(path, options)
    if suffix == ".scene":
        return _run_scene(path, options)
    if suffix in MODEL_SUFFIXES:
        return _run_model(path, options)
    if suffix in LEVEL_SUFFIXES:
        return _run_level(path, options)
    kinds = ", ".join([".scene", *LEVEL_SUFFIXES, ".map", *MODEL_SUFFIXES])
    raise AssetError(f"{path}: cannot show this kind of file; the known kinds are {kinds}")


def _run_world(path: Path, options: argparse.Namespace) -> Stats:
    with printing_warnings():
        viewer = WorldViewer(options)
    setup = GameSetup(lambda renderer: viewer, title=path.name, size=(640, 480), scaling="fit")
    return show_or_record(setup, options)


def _run_scene(path: Path, options: argparse.Namespace) -> Stats:
    size = wanted_size(path)
    scaling = "integer" if size else "fit"
    make_scene = partial(Scene, path=path)
    setup = GameSetup(make_scene, title=path.name, size=size or (960, 540), scaling=scaling, reload=True)
    return show_or_record(setup, options)


def _run_model(path: Path, options: argparse.Namespace) -> Stats:
    make_viewer = partial(ModelViewer, path=path)
    setup = GameSetup(make_viewer, title=path.name, size=(960, 540), scaling="resize", reload=True)
    return show_or_record(setup, options)


def _run_level(path: Path, options: argparse.Namespace) -> Stats:
    """A still with no --size is the whole level, as its editor exports it. Anything else is a view of it."""
    if is_still(options) and not options.size:
        with Renderer((1, 1)) as renderer:
            levels = load_levels(renderer, path, options.level)
            write_image(export_levels(renderer, levels, options.time or 0.0), options.output)
            return renderer.stats
    make_viewer = partial(LevelViewer, path=path, name=options.level)
    setup = GameSetup(make_viewer, title=path.name, size=(1280, 720), scaling="resize", reload=True)
    return show_or_record(setup, options)
