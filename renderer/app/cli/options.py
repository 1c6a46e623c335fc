"""The flags that every showing command shares, and what they do."""

import argparse
import dataclasses
import json
import re
from collections.abc import Callable
from pathlib import Path

from renderer.api.renderer import Renderer
from renderer.app.key_files import Keys, file_of, read_keys
from renderer.app.player import GameSetup, play
from renderer.app.recording import CLIP_RATES, MAX_SECONDS, STILL, advance, record_clip
from renderer.app.session import STEP, Session
from renderer.app.window import has_display
from renderer.base.errors import RendererError
from renderer.base.files import replacing
from renderer.drawlist.stats import Stats

DEFAULT_SECONDS = 5.0


def add_shared_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `demo`, `run` and `lab` all take."""
    add = parser.add_argument
    add("-o", "--output", type=_parse_output, metavar="FILE", help="open no window: write a .png, .gif, .webp or .mp4")
    add("--time", type=_parse_seconds, metavar="S", help="the moment of a still, or the start of a clip")
    add("--seconds", type=_parse_seconds, metavar="S", help=f"the length of a clip (default {DEFAULT_SECONDS:g})")
    add("--size", type=_parse_size, metavar="WxH", help="the picture's size in pixels")
    add(
        "--keys",
        type=_parse_keys,
        default="",
        metavar="SCRIPT|FILE",
        help='input such as "right:0-1,space:1", or a recording',
    )
    add("--record", type=Path, metavar="FILE.keys", help="write down what the player does, for --keys to play")
    add("--stats", type=Path, metavar="FILE.json", help="write the last frame's figures")
    add("--fullscreen", action="store_true", help="start in full screen (F11 toggles it)")


def check_shared_flags(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """Exit with a usage error if the flags do not make sense together."""
    if options.seconds is not None and (options.output is None or is_still(options)):
        parser.error("--seconds is the length of a clip: add -o with a .gif, .webp or .mp4, or use --time for a still")
    if options.stats is not None and (options.stats.suffix.lower() in (STILL, *CLIP_RATES) or options.stats.is_dir()):
        parser.error(f"--stats needs the name of a JSON file, not {str(options.stats)!r}")
    if options.time and options.output is None:
        parser.error("--time needs -o FILE")
    if options.record is not None and options.output is not None:
        parser.error("--record writes down what is played in a window, and -o opens none")


def is_still(options: argparse.Namespace) -> bool:
    """Whether -o asks for one picture, and not a clip."""
    return options.output is not None and options.output.suffix.lower() == STILL


def show_or_record(setup: GameSetup, options: argparse.Namespace) -> Stats:
    """Play the game in a window or, with -o, write it to a file. Returns the last frame's figures."""
    size = options.size or setup.size
    if options.output is None:
        if not has_display():
            with Renderer(size) as renderer:
                setup.make_game(renderer)  # report a bad file before the missing display
        return play(
            dataclasses.replace(setup, size=size),
            fullscreen=options.fullscreen,
            keys=options.keys,
            record=options.record,
        )
    with Renderer(size) as renderer:
        session = Session(setup.make_game(renderer), renderer, keys=options.keys)
        if is_still(options):
            advance(session, _first_given(options.time, session.seconds_to_replay, 0.0))
            session.draw()
            renderer.save(options.output)
        else:
            advance(session, options.time or 0.0)
            record_clip(
                session, options.output, _first_given(options.seconds, session.seconds_to_replay, DEFAULT_SECONDS)
            )
        return renderer.stats


def run_and_report(work: Callable[[], Stats], options: argparse.Namespace) -> None:
    """Call `work`, write its figures if --stats asks for them, and say which file it wrote."""
    if options.stats is None:
        work()
    else:
        with replacing(options.stats) as scratch:  # a bad path shows before any output is written
            stats = work()
            figures = dataclasses.asdict(stats)
            figures["seconds"]["host"] = stats.seconds.host
            scratch.write_text(json.dumps(figures, indent=2) + "\n")
    if options.output is not None:
        print(f"Wrote {options.output}")


def _first_given(*seconds: float | None) -> float:
    return next(each for each in seconds if each is not None)


def _parse_output(text: str) -> Path:
    if Path(text).suffix.lower() not in (STILL, *CLIP_RATES):
        raise argparse.ArgumentTypeError(f"{text!r} must end in .png, .gif, .webp or .mp4")
    return Path(text)


def _parse_seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected seconds from 0 to {MAX_SECONDS}, like 1.5, not {text!r}")


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,6})\s*", text)
    if match is None or int(match[1]) == 0 or int(match[2]) == 0:
        raise argparse.ArgumentTypeError(f"expected a size like 640x360, not {text!r}")
    return int(match[1]), int(match[2])


def _parse_keys(text: str) -> Keys:
    if file_of(text):
        return Path(text)
    try:
        read_keys(text, STEP)
    except RendererError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text
