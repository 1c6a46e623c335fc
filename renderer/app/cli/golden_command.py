"""`renderer golden accept`: make the pictures that failed tests left into their baselines."""

import argparse
import filecmp
import struct
from pathlib import Path

from PIL import Image

from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import open_file, resolved
from renderer.formats.baselines import ACTUAL_SUFFIX, FAILURES_FOLDER, baseline_for, check_stays_inside, store


def add_golden_actions(parser: argparse.ArgumentParser) -> None:
    """Add `accept` and its flags."""
    actions = parser.add_subparsers(dest="action", required=True)
    add = actions.add_parser("accept", help="store the pictures in a failure folder as baselines").add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help=f"folders or {ACTUAL_SUFFIX} files ({FAILURES_FOLDER})")
    add("--only", action="append", metavar="TEXT", help="just the baselines whose paths contain this; may be repeated")
    add("--root", type=Path, default=Path(), metavar="DIR", help="pytest's root folder, if it is not the current one")
    add("--dry-run", action="store_true", help="say what would be stored, and store nothing")


def accept_pictures(options: argparse.Namespace) -> None:
    """Store the chosen pictures. All are checked first, so that one bad file leaves every baseline as it was."""
    root: Path = options.root
    pictures = [each for path in options.paths or [root / FAILURES_FOLDER] for each in _actual_pictures(path)]
    if options.only:
        pictures = _matching(pictures, options.only, root)
    for baseline, picture in _by_baseline(pictures, root).items():
        if baseline.is_file() and filecmp.cmp(picture, baseline, shallow=False):
            print(f"unchanged: {baseline}")
        elif options.dry_run:
            print(f"would accept: {baseline}")
        else:
            with open_file(picture) as contents:
                store(contents, baseline)
            print(f"accepted: {baseline}")


def _actual_pictures(path: Path) -> list[Path]:
    if not path.exists():
        raise AssetError(f"{path}: there is no such folder or file")
    if not path.is_dir():
        if not path.name.endswith(ACTUAL_SUFFIX):
            raise AssetError(f"{path}: expected a failure folder, unpacked, or a file that ends in {ACTUAL_SUFFIX}")
        return [path]
    # No test's name starts with a dot, but macOS packs its notes on each file as ._<name>.
    pictures = sorted(each for each in path.rglob(f"*{ACTUAL_SUFFIX}") if not each.name.startswith("."))
    if not pictures:
        raise AssetError(f"{path}: there is nothing to accept: no file in it ends in {ACTUAL_SUFFIX}")
    return pictures


def _matching(pictures: list[Path], texts: list[str], root: Path) -> list[Path]:
    """Those whose baselines' paths contain one of the texts. Each text must match something."""
    names = {}
    for picture in pictures:
        try:
            names[picture] = baseline_for(picture, root).relative_to(root).as_posix()
        except AssetError:  # it matters only if it is chosen
            names[picture] = f"{picture.parent.name}/{picture.name}"
    for text in texts:
        if not any(text in name for name in names.values()):
            raise ArgumentError(f"--only {brief(text)} matches none of the {len(names)} failed pictures")
    return [picture for picture, name in names.items() if any(text in name for text in texts)]


def _by_baseline(pictures: list[Path], root: Path) -> dict[Path, Path]:
    """Each picture under the baseline that it will replace. Raises with every reason why one cannot."""
    found: dict[Path, Path] = {}
    problems = []
    for picture in pictures:
        try:
            baseline = baseline_for(picture, root)
            check_stays_inside(baseline)
            _check_whole(picture)
            rival = found.setdefault(baseline, picture)
            if resolved(rival) != resolved(picture) and not filecmp.cmp(rival, picture, shallow=False):
                raise AssetError(f"{picture} and {rival} differ, and both are for {baseline}; name one of them")
        except AssetError as error:
            problems.append(str(error))
    if problems:
        raise AssetError("\n  ".join(["nothing was accepted:", *problems]))
    return found


def _check_whole(picture: Path) -> None:
    """A download may have been cut short. Pillow goes through the checksums of all of the file."""
    with open_file(picture) as file:
        try:
            Image.open(file, formats=["PNG"]).verify()
        except (OSError, SyntaxError, ValueError, IndexError, struct.error, Image.DecompressionBombError):
            raise AssetError(f"{picture}: this is not a whole PNG file") from None
