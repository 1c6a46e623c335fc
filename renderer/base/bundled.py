"""Where the bundled shaders, assets and demos are: in the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE if (PACKAGE / "shaders").is_dir() else PACKAGE.parent
SHADERS = ROOT / "shaders"
ASSETS = ROOT / "assets"  # the folder of the bundled art, levels and models
