"""One self-contained HTML page of every picture that a run compared."""

import json
from html import escape
from pathlib import Path
from string import Template

from renderer.base.errors import RendererError
from renderer.base.files import reason, replacing
from renderer.gpu.context import create_offscreen_context, driver_name
from renderer.testing.records import PictureCheck, ShownClip, ShownPicture

_STATUS_ORDER = ("failed", "updated", "passed")
_TEMPLATE = Path(__file__).with_suffix(".html")
_SCRIPT = Path(__file__).with_suffix(".js")


def write_report(folder: Path, checks_by_test: dict[str, list[PictureCheck]], drivers: list[str]) -> str:
    """Write index.html into `folder`, with the failures first, and return a line that tells the user how it went."""
    totals = []
    sections = []
    for status in _STATUS_ORDER:
        found = [
            _section(test, check)
            for test in sorted(checks_by_test)
            for check in checks_by_test[test]
            if check["status"] == status
        ]
        if found:
            totals.append(f"{len(found)} {status}")
            sections += found
    page = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        totals=", ".join(totals) or "no pictures",
        driver=escape("; ".join(drivers) or _default_driver()),
        checks="\n".join(sections),
        script=_SCRIPT.read_text(encoding="utf-8"),
    )
    path = folder / "index.html"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_text(page, encoding="utf-8", errors="replace")
    except (OSError, RendererError) as error:
        return f"the report could not be written to {path}: {reason(error)}"
    return f"report: {path}"


def _section(test: str, check: PictureCheck) -> str:
    """The HTML for one picture. It starts folded if the picture passed."""
    status = check["status"]
    pictures = check["pictures"]
    css_classes = f"{status} pair" if "expected" in pictures else status
    open_attribute = "" if status == "passed" else " open"
    figures = "".join(_figure(kind, picture) for kind, picture in pictures.items())
    player = _player(check["clip"]) if check["clip"] else ""
    return (
        f'<details class="{css_classes}"{open_attribute}>'
        f"<summary><b>{status}</b> {escape(test)} <small>{escape(Path(check['baseline']).name)}</small></summary>"
        f"<pre>{escape(check['summary'])}</pre>{player}"
        '<input class="wipe" type="range" min="0" max="1000" aria-label="wipe" autocomplete="off">'
        f'<div class="pictures">{figures}</div></details>'
    )


def _figure(kind: str, picture: ShownPicture) -> str:
    """With its size given, the browser need not decode a picture until it comes into view."""
    size = f'width="{picture["width"]}" height="{picture["height"]}" style="--width: {picture["width"]}px"'
    image = f'<img alt="{kind}" loading="lazy" {size} data-focus="{picture["focus"]}" src="{picture["url"]}">'
    return f'<figure class="{kind}"><figcaption>{kind}</figcaption>{image}</figure>'


def _player(clip: ShownClip) -> str:
    """The controls of a clip, and its frames for the page's script. Those hold no text of the user's."""
    frames = clip["frames"]
    start = next((place for place, frame in enumerate(frames) if frame["bad"]), 0)
    marks = "".join(f'<rect x="{place}" width="1" height="1"/>' for place, frame in enumerate(frames) if frame["bad"])
    return (
        '<div class="player"><button class="play">play</button><span class="timeline">'
        f'<input type="range" min="0" max="{len(frames) - 1}" value="{start}" aria-label="frame" autocomplete="off">'
        f'<svg viewBox="0 0 {len(frames)} 1" preserveAspectRatio="none">{marks}</svg></span>'
        f'<output></output><script type="application/json">{json.dumps(clip)}</script></div>'
    )


def _default_driver() -> str:
    """The name of the driver that a new context gets, for runs whose tests made their own renderers."""
    try:
        ctx = create_offscreen_context()
    except RendererError:
        return "none"
    name = driver_name(ctx)
    ctx.release()
    return name
