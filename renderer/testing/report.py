"""One self-contained HTML page of every picture that a run compared."""

from collections import Counter
from html import escape
from pathlib import Path
from string import Template

from renderer.base.errors import RendererError
from renderer.base.files import reason, replacing
from renderer.gpu.context import create_offscreen_context, driver_name
from renderer.testing.records import Check

_ORDER = "failed", "updated", "passed"


def write_report(folder: Path, checks: list[tuple[str, Check]], drivers: list[str]) -> str:
    """Returns the line to tell the user."""
    ordered = sorted(checks, key=lambda pair: (_ORDER.index(pair[1]["status"]), pair[0]))
    counts = Counter(check["status"] for _, check in checks)
    page = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8")).substitute(
        totals=", ".join(f"{counts[status]} {status}" for status in _ORDER if counts[status]) or "no pictures",
        driver=escape("; ".join(drivers) or _this_driver()),
        checks="\n".join(_section(test, check) for test, check in ordered),
    )
    path = folder / "index.html"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_text(page, encoding="utf-8", errors="replace")
    except (OSError, RendererError) as error:
        return f"the report could not be written to {path}: {reason(error)}"
    return f"report: {path}"


def _section(test: str, check: Check) -> str:
    status, pictures = check["status"], check["pictures"]
    figures = "".join(
        f'<figure class="{kind}"><figcaption>{kind}</figcaption><img alt="{kind}" src="{pictures[kind]}"></figure>'
        for kind in ("expected", "actual", "difference")
        if kind in pictures
    )
    return (
        f'<details class="{status}{" pair" * ("expected" in pictures)}"{" open" * (status != "passed")}>'
        f"<summary><b>{status}</b> {escape(test)} <small>{escape(Path(check['baseline']).name)}</small></summary>"
        f'<pre>{escape(check["summary"])}</pre><input class="wipe" type="range" min="0" max="1000" aria-label="wipe">'
        f'<div class="pictures">{figures}</div></details>'
    )


def _this_driver() -> str:
    """For runs whose tests made their own renderers."""
    try:
        ctx = create_offscreen_context()
    except RendererError:
        return "none"
    name = driver_name(ctx)
    ctx.release()
    return name
