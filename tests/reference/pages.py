"""Lays the reference out as Markdown: a page for each group of topics, and an index."""

import inspect
import re
from pathlib import Path
from typing import Protocol

from reference import source
from reference.topics import DESCRIBED_CLASSES, PAGES, SPREAD_OVER_TOPICS

FOLDER = source.ROOT / "docs/reference"
NOTICE = "<!-- `make reference` writes this page. Change the docstrings, or tests/reference/, and run it again. -->"
INTRODUCTION = """\
# Reference

These pages give the signature, the defaults and the docstring of every public name. To learn a topic, follow its link
to the guide, or start with the [tutorials](../tutorials/README.md).

Names are written as they follow `rn.`, after `import renderer as rn`. There are four packages: `renderer` itself,
`renderer.play`, `renderer.sectors` and `renderer.testing`. So `play.Flow` is `rn.play.Flow`, or
`from renderer.play import Flow`. In the guide, `r` is a `Renderer` and `f` is a `Frame`.

What is listed here keeps working in every later release. So do the flags of [the command](../command.md), the
[script commands](../scripts.md) and the uniforms of the built-in shaders; `tests/public_names.txt` pins them all.
`renderer.demos` is there to read and copy, and may change.

## Words that always mean the same

| word | meaning |
|---|---|
| `position` | a point, (x, y) |
| `rect` | (x, y, width, height) |
| `tint` | multiplies a picture |
| `color` | paints something that has no picture |
| `smooth` | filters or antialiases |
| `depth` | the place in the order of drawing: greater is in front |
| a plural, such as `sprites` | the same call for many at once, which takes arrays |
| `load_` | reads a source, and its result has `release()` |"""


def anchor(heading):
    """What a git host makes of a heading, for a link to it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def file_name(page):
    return f"{page.lower()}.md"


def code(text):
    return f"```py\n{text}\n```"


def prose(text):
    """A docstring as Markdown. Outside backticks, the characters that Markdown would act on are escaped."""
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or f"\\{found[2]}", text)


def sentence(comment):
    return comment and comment[0].upper() + comment[1:] + ("" if comment.endswith(".") else ".")


def heading_of(name):
    return f"`class {name}`" if is_class(name) else f"`{name}`"


def is_class(name):
    return not source.owner_of(name) and inspect.isclass(source.value_of(name))


def guide_link(topic):
    page = FOLDER.parent / topic.guide.partition("#")[0]
    title = page.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
    return f"[{title}](../{topic.guide})"


class Writer:
    """Writes the entries in order. A method that several classes share is written once, and linked to afterwards."""

    def __init__(self):
        self.links_to_methods = {}
        self.declarations = []  # the signatures and types so far, in which to look for type aliases
        self.file = ""

    def page(self, title, topics):
        self.file = file_name(title)
        yield f"# Reference: {title}"
        yield "[All pages](README.md) · [Types](README.md#types)"
        yield "\n".join(f"- [{topic.title}](#{anchor(topic.title)})" for topic in topics)
        for topic in topics:
            yield f"## {topic.title}"
            for name in topic.names.split():
                yield f"### {heading_of(name)}"
                yield from self.entry(name, f"Guide: {guide_link(topic)}")

    def entry(self, name, guide):
        value = source.value_of(name)
        if is_class(name):
            yield from self.class_entry(name, value, guide)
            return
        if inspect.isroutine(value):
            yield from self.function_entry(name, value)
        elif source.owner_of(name):
            declaration, found = self.attribute(name, shown_as=name.rpartition(".")[2])
            yield from (code(declaration), sentence(prose(found.meaning)))
        else:
            expression, comment = source.constant(name)
            yield code(f"{name}: Path" if isinstance(value, Path) else f"{name} = {expression}")
            yield sentence(prose(comment))
        yield guide

    def signature(self, name, value):
        parts = name.split(".")
        is_called_on_class = inspect.ismethod(value)
        self.declarations.append(source.signature(".".join(parts[-2:]) if is_called_on_class else parts[-1], value))
        return code(self.declarations[-1])

    def function_entry(self, name, function):
        if function.__name__ != "release":  # unrelated classes share that one, so a link would puzzle
            self.links_to_methods[function] = f"[`{name}`]({self.file}#{anchor(name)})"
        yield self.signature(name, function)
        yield prose(source.docstring(function))

    def attribute(self, name, *, shown_as):
        """Its declaration, and all that the source says of it."""
        owner, _, last = name.rpartition(".")
        found = source.attribute(source.class_of(owner), last)
        self.declarations.append(found.type)
        return f"{shown_as}: {found.type}" if found.type else shown_as, found

    def class_entry(self, name, cls, guide):
        if source.pinned_names()[name]:
            yield self.signature(name, cls)
        elif issubclass(cls, Exception):
            yield code(f"class {name}({', '.join(base.__name__ for base in cls.__bases__)})")
        yield prose(source.docstring(cls))
        if source.pinned_names()[name] and inspect.isfunction(cls.__init__):
            yield prose(source.docstring(cls.__init__))
        if Protocol in cls.__bases__:
            yield "This is a protocol: your class needs the methods below, and need not inherit from it."
        yield guide
        if name in SPREAD_OVER_TOPICS:
            yield "Its members are under their topics, all of which [the index](README.md) lists."
            return
        yield from self.member_entries(name)
        for member in source.members_of(name):
            if member in source.INNER_OBJECTS:
                yield f"#### {heading_of(member)}"
                yield prose(source.docstring(source.class_of(member)))
                yield from self.member_entries(member)

    def member_entries(self, name):
        members = source.members_of(name)
        methods = {each: source.value_of(each) for each in members if inspect.isroutine(source.value_of(each))}
        yield from self.attribute_list([each for each in members if each not in methods], name)
        shared = [self.links_to_methods[each] for each in methods.values() if each in self.links_to_methods]
        if shared:
            yield f"It shares these methods: {', '.join(shared)}."
        for member, method in methods.items():
            if method not in self.links_to_methods:
                yield f"#### {heading_of(member)}"
                yield from self.function_entry(member, method)

    def attribute_list(self, names, owner):
        """Attributes as the source declares them, and then properties with their docstrings."""
        attributes = []
        properties = []
        for name in names:
            declaration, found = self.attribute(name, shown_as=name.removeprefix(f"{owner}."))
            if found.is_property:
                properties.append(f"- `{declaration}`. {' '.join(prose(found.meaning).split())}")
            else:
                attributes.append((found.line, declaration + (found.meaning and f"  # {found.meaning}")))
        if attributes:
            yield from ("Attributes:", code("\n".join(text for _, text in sorted(attributes))))
        if properties:
            yield from ("Properties:", "\n".join(properties))


def index(declarations):
    yield INTRODUCTION
    for title, topics in PAGES.items():
        yield f"## [{title}]({file_name(title)})"
        rows = ["| topic | names | guide |", "|---|---|---|"]
        for topic in topics:
            links = [f"[`{name}`]({file_name(title)}#{anchor(heading_of(name))})" for name in topic.names.split()]
            rows.append(f"| {topic.title} | {', '.join(links)} | {guide_link(topic)} |")
        yield "\n".join(rows)
    yield "## Types"
    yield "Signatures use these short names for what a parameter accepts. They are for reading, and are not exported."
    aliases = source.type_aliases(" ".join(declarations))
    yield code("\n".join(aliases))
    yield "`Image.Image` is a Pillow image. These other classes are not exported either:"
    check_classes(declarations, aliases)
    rows = [f"| `{name}` | {meaning} |" for name, meaning in (DESCRIBED_CLASSES | inner_classes()).items()]
    yield "\n".join(["| class | what it is |", "|---|---|", *sorted(rows)])


def inner_classes():
    """Where to read about the class of each inner object, by that class's name."""
    places = {}
    for name, inner in source.INNER_OBJECTS.items():
        owner = source.owner_of(name)
        page = next(title for title, topics in PAGES.items() if any(owner in each.names.split() for each in topics))
        places[inner.cls.__name__] = f"what [`{name}`]({file_name(page)}#{anchor(name)}) holds"
    return places


def check_classes(declarations, aliases):
    """Raise unless the reference explains each class of the package that its signatures name."""
    explained = {name.rpartition(".")[2] for name in source.pinned_names() if is_class(name)}
    explained |= {line.partition(" = ")[0] for line in aliases} | DESCRIBED_CLASSES.keys() | inner_classes().keys()
    if unexplained := source.classes_named("\n".join([*declarations, *aliases])) - explained:
        raise ValueError(f"tests/reference/topics.py should describe {', '.join(sorted(unexplained))}")


def check_topics():
    """Raise unless the topics list each name that needs a place of its own, and list it once."""
    listed = [name for topics in PAGES.values() for topic in topics for name in topic.names.split()]
    wanted = [name for name in source.pinned_names() if is_listed_by_itself(name)]
    wrong = sorted(name for name in {*listed, *wanted} if listed.count(name) != wanted.count(name))
    if wrong:
        raise ValueError(f"tests/reference/topics.py and tests/public_names.txt disagree about {', '.join(wrong)}")


def is_listed_by_itself(name):
    owner = source.owner_of(name)
    return not owner or owner in SPREAD_OVER_TOPICS


def make_pages():
    """The text of each file of the reference, by its name."""
    check_topics()
    writer = Writer()
    pages = {file_name(title): list(writer.page(title, topics)) for title, topics in PAGES.items()}
    pages["README.md"] = index(writer.declarations)
    return {name: "\n\n".join(filter(None, [NOTICE, *paragraphs])) + "\n" for name, paragraphs in pages.items()}
