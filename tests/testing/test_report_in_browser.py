"""The report in Chromium, judged by what is on its screen."""

import io
import shutil

import numpy as np
import pytest
from golden_support import Dot, Project, failure
from support import BLUE, GREEN, RED, at, load, noise, solid, wait_for

import renderer as rn
from renderer.testing.png_files import write_animation
from renderer.testing.report import write_report

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="the report's tests need Chromium on the PATH")
playwright = pytest.importorskip("playwright.sync_api", reason="the report's tests need playwright")

MARKUP = """test_markup[</summary><img src=x onerror="document.title='run'"><script>alert(1)</script> $totals &amp;]"""
COPIES = 300


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """In "few", a clip and a picture that went from red to blue. In "many", also hundreds of copies of that."""
    folder = tmp_path_factory.mktemp("report")
    project = Project(folder)
    with rn.Renderer((64, 48)) as r:
        project.run(updating=True).clip(Dot(), r, seconds=0.5, keys="right:0-1")
        failure(project.run(reporting=True).clip, Dot(odd=[11, 12, 13]), r, seconds=0.5, keys="right:0-1")
    checks = {"test_a_clip": [project.check]}
    actual = solid(BLUE, 200, 100)
    actual[20, 170] = GREEN
    project.run(updating=True)(solid(RED, 200, 100))
    failure(project.run(reporting=True), actual, ignore=[(0, 0, 200, 20), (0, 0, 170, 100)], exact=True)
    checks["test_b_still"] = [project.check]
    write_report(folder / "few", checks, ["a driver"])
    checks |= {f"test_copy[{number:03}]": [project.check] for number in range(COPIES)}
    checks[MARKUP] = [project.check | {"summary": MARKUP, "baseline": "<b>.png"}]
    write_report(folder / "many", checks, ["<i>driver</i>"])
    return folder


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def page(browser, reports, request):
    """It must raise no error, open no dialog, and ask for no file but itself."""
    report = reports / getattr(request, "param", "few") / "index.html"
    with browser.new_context(viewport={"width": 1100, "height": 1000}, offline=True) as context:
        page = context.new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(("data:", report.as_uri())) or faults.append(asked))
        page.goto(report.as_uri())
        yield page
    assert faults == []


def on_screen(page, element):
    """The pixels that show where the element is."""
    return load(io.BytesIO(page.screenshot(clip=element.bounding_box())))


def scroll_to(check):
    check.evaluate("check => scrollBy(0, check.getBoundingClientRect().top - 120)")  # just under the header


def share_of(color, pixels):
    return (pixels == color).all(axis=2).mean()


def test_the_slider_the_blink_and_the_zoom(page):
    still = page.locator("details").nth(1)
    expected = still.get_by_alt_text("expected")
    actual = still.get_by_alt_text("actual")
    assert share_of(RED, on_screen(page, expected)) > 0.98
    assert share_of(BLUE, on_screen(page, actual)) > 0.98

    page.get_by_label("slider").check()
    still.get_by_label("wipe").click(position={"x": 46 + 8, "y": 8})  # a quarter of the way, for a thumb of 16 pixels
    wiped = on_screen(page, expected)
    assert (share_of(RED, wiped), share_of(BLUE, wiped)) == pytest.approx((0.25, 0.75), abs=0.03)
    assert (at(wiped, 10, 50), at(wiped, 190, 50)) == (RED, BLUE)

    page.get_by_label("blink").check()
    for color in RED, BLUE:
        wait_for(lambda color=color: share_of(color, on_screen(page, expected)) > 0.98, "the other picture")

    page.get_by_label("side by side").check()
    page.get_by_label("zoom").select_option("8")
    scroll_to(still)
    figure = still.locator("figure.actual")
    rows, columns = (on_screen(page, figure) == GREEN).all(axis=2).nonzero()
    assert len(rows) == 8 * 8  # the first wrong pixel is in view, and its edges are sharp
    box = figure.bounding_box()
    page.mouse.move(box["x"] + columns.mean(), box["y"] + rows.mean())
    playwright.expect(page.locator("#pixel")).to_have_text(f"(170, 20): expected {RED}, actual {GREEN}")
    figure.evaluate("figure => figure.scrollLeft = 77")
    wait_for(lambda: still.locator("figure.expected").evaluate("figure => figure.scrollLeft") == 77, "all scroll")

    page.get_by_label("slider").check()
    page.get_by_label("zoom").select_option("16")  # so that most of the picture is out of view
    scroll_to(still)
    pictures = still.locator(".pictures")
    pictures.evaluate("pictures => pictures.scrollLeft = 2000")
    wait_for(lambda: 0.2 < share_of(RED, on_screen(page, pictures)) < 0.3, "the line to be under the thumb")


def test_a_clip_opens_at_its_first_bad_frame_and_plays_in_step(page):
    clip = page.locator("details").first
    label = clip.locator("output")

    def bright_pixels():
        """In the expected picture, the actual one and their difference."""
        pictures = [on_screen(page, image) for image in clip.locator("img").all()]
        bright = [np.argwhere((each[:47, :63, :2] == 255).any(axis=2)) for each in pictures]
        return [[(x, at(each, x, y)) for y, x in found.tolist()] for each, found in zip(pictures, bright, strict=True)]

    assert label.inner_text() == "frame 11 of 30, at 0.183 s"
    assert bright_pixels() == [[(11, RED)], [(11, GREEN)], [(11, (255, 255, 0, 255))]]
    clip.get_by_label("frame").press("ArrowLeft")
    playwright.expect(label).to_have_text("frame 10 of 30, at 0.167 s")
    assert bright_pixels() == [[(10, RED)], [(10, RED)], []]

    label.evaluate("""label => {
        window.shown = [];
        new MutationObserver(() => shown.push(+label.textContent.split(" ")[1])).observe(label, {childList: true});
    }""")
    clip.get_by_role("button", name="play").click()
    page.wait_for_function("shown.length >= 25")
    clip.get_by_role("button", name="pause").click()
    assert page.evaluate("shown")[:25] == [*range(11, 31), *range(1, 6)]
    number = clip.get_by_label("frame").evaluate("slider => slider.valueAsNumber") + 1
    playwright.expect(label).to_contain_text(f"frame {number} of")
    assert [found[0][0] for found in bright_pixels()[:2]] == [number, number]


def test_the_browser_plays_a_baseline_as_it_was_drawn(page):
    frames = [noise(16, 12)]
    for number in range(1, 5):
        frames.append(frames[-1].copy())
        frames[-1][number::6, 2::number] = RED
    frames += [frames[-1], noise(16, 12, seed=1)]
    file = io.BytesIO()
    write_animation(file, frames, count=len(frames), delay=0.05)
    script = """async bytes => {
        const decoder = new ImageDecoder({data: new Uint8Array(bytes), type: "image/png"});
        await decoder.tracks.ready;
        const pen = new OffscreenCanvas(16, 12).getContext("2d"), frames = [];
        for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
            const {image} = await decoder.decode({frameIndex});
            pen.drawImage(image, 0, 0);
            frames.push([image.duration, ...pen.getImageData(0, 0, 16, 12).data]);
        }
        return frames;
    }"""
    assert page.evaluate(script, list(file.getvalue())) == [[50_000, *frame.ravel().tolist()] for frame in frames]


@pytest.mark.parametrize("page", ["many"], indirect=True)
def test_hundreds_of_failures_and_names_with_markup(page):
    assert page.title() == f"Picture tests: {COPIES + 3} failed"
    assert "<i>driver</i>" in page.locator("header").inner_text()
    last = page.locator("details").last
    assert last.locator("summary").inner_text() == f"failed {MARKUP} <b>.png"
    assert last.locator("pre").inner_text() == MARKUP
    last.scroll_into_view_if_needed()
    wait_for(lambda: share_of(BLUE, on_screen(page, last.get_by_alt_text("actual"))) > 0.98, "the last picture")

    middle = page.locator("details").nth(150)
    scroll_to(middle)
    page.get_by_label("zoom").select_option("4")
    assert middle.bounding_box()["y"] == pytest.approx(120, abs=2)

    page.get_by_label("filter by name").fill("COPY[27")
    assert page.locator("details:visible").count() == 10
