"""docs/reference/ is what the source says today, and no link in it or in the tutorials is broken."""

import re
from functools import cache

import pytest
from reference import pages, source, topics

import renderer as rn

DOCS = source.ROOT / "docs"


def test_the_reference_is_current():
    stored = {path.name: path.read_text(encoding="utf-8") for path in pages.FOLDER.glob("*.md")}
    made = pages.make_pages()
    assert [name for name in made | stored if made.get(name) != stored.get(name)] == [], "run `make reference`"


def test_a_name_with_no_topic_is_reported(monkeypatch):
    monkeypatch.delitem(topics.PAGES, "Levels")
    with pytest.raises(ValueError, match=r"Frame\.tilemap.*Tileset"):
        pages.make_pages()


def test_a_signature_has_the_types_as_written_and_the_defaults_as_values():
    assert source.signature("Route", rn.play.Route) == (
        'Route(points: Sequence[Point] | Array, *, smooth: bool = False, repeat: str = "loop")'
    )
    assert "    step: float = 1 / 60,\n" in source.signature("simulate", rn.simulate)


@cache
def anchors(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
    return [pages.anchor(heading) for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)]


@pytest.mark.parametrize("page", sorted(DOCS.glob("*/*.md")), ids=lambda page: f"{page.parent.name}-{page.stem}")
def test_links_reach_their_headings(page):
    assert len(set(anchors(page))) == len(anchors(page))
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (file or page.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
