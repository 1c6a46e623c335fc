"""docs/reference/ is what the source says today, it has all that the guide names, and no link in the manual is broken."""

import re
from functools import cache

import pytest
from reference import pages, source, topics
from test_public_names import make_examples

import renderer as rn

DOCS = source.ROOT / "docs"
MANUAL = [source.ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
GUIDE = [page for page in DOCS.glob("*.md") if page.stem not in ("architecture", "performance")]
# What stands before a dot in the guide, and is not one of the renderer's Python objects: a struct in a shader, or a module.
FOREIGN = "c", "l", "s", "copy", "ctx", "imgui", "io", "json", "np", "time"
FILE_SUFFIXES = "atlas", "frag", "glsl", "html", "json", "map", "md", "png", "py", "scene", "tmx", "fnt", "keys", "webp"


def test_the_reference_is_current():
    stored = {path.name: path.read_text(encoding="utf-8") for path in pages.FOLDER.glob("*.md")}
    made = pages.make_pages()
    assert [name for name in made | stored if made.get(name) != stored.get(name)] == [], "run `make reference`"


def test_a_name_with_no_topic_is_reported(monkeypatch):
    monkeypatch.delitem(topics.PAGES, "Levels")
    with pytest.raises(ValueError, match=r"Frame\.tilemap.*Tileset"):
        pages.make_pages()


def test_a_class_that_a_signature_names_must_be_explained(monkeypatch):
    monkeypatch.delitem(topics.DESCRIBED_CLASSES, "Steering")
    with pytest.raises(ValueError, match="should describe Steering"):
        pages.make_pages()


def test_each_object_that_a_public_attribute_holds_has_an_entry(r):
    documented = {source.class_of(name) for name in source.pinned_names() if pages.is_class(name)}
    documented |= {inner.cls for inner in source.INNER_OBJECTS.values()}
    examples = make_examples(r) | {rn.Stats: r.stats}
    held = {
        member: type(getattr(examples[source.class_of(name)], member.rpartition(".")[2], None))
        for name in source.pinned_names()
        if pages.is_class(name) and source.class_of(name) in examples
        for member in source.members_of(name)
    }
    ours = {member: cls for member, cls in held.items() if cls.__module__.startswith("renderer")}
    assert "sectors.World.art" in ours
    assert [member for member, cls in ours.items() if cls not in documented] == []


def members_named_in(text):
    """The words that follow a dot in the text's backticks, as `tile` and `art` do in `world.art.tile(image)`.

    Strings and a command's flags are skipped.
    """
    prose = re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)
    for quoted in re.findall(r"`([^`]+)`", prose):
        for dotted in re.findall(r"(?<![\w.])[a-z_]\w*(?:\.[a-zA-Z_]\w*)+", re.sub(r'".*?"|--.*', "", quoted)):
            first, *members = dotted.split(".")
            if first not in FOREIGN and members[-1] not in FILE_SUFFIXES:
                yield from members


def test_each_member_that_the_guide_names_is_in_the_reference():
    names = [*source.pinned_names(), *(member for name in source.INNER_OBJECTS for member in source.members_of(name))]
    known = {part for name in names for part in name.split(".")}
    named = {(page.name, member) for page in GUIDE for member in members_named_in(page.read_text(encoding="utf-8"))}
    assert ("testing.md", "host") in named
    assert sorted((page, member) for page, member in named if member not in known) == []


def test_a_signature_has_the_types_as_written_and_the_defaults_as_values():
    assert source.signature("Route", rn.play.Route) == (
        'Route(points: Sequence[Point] | Array, *, smooth: bool = False, repeat: str = "loop")'
    )
    assert "    step: float = 1 / 60,\n" in source.signature("simulate", rn.simulate)


@cache
def anchors(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
    return [pages.anchor(heading) for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)]


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.relative_to(source.ROOT).as_posix())
def test_links_reach_their_headings(page):
    assert len(set(anchors(page))) == len(anchors(page))
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (file or page.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
