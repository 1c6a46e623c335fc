import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import renderer as rn
from renderer.api.shader_editor import ShaderEditor
from renderer.app.lab.defaults import write_defaults
from renderer.gpu.glsl.conditions import compiled_lines
from renderer.gpu.glsl.source import PIPELINE, split_lines
from renderer.gpu.glsl.uniforms import find_declarations

BODY = "\nvec4 liquid(Liquid l) { return vec4(a); }\n"
TWICE = "uniform float a = 1.0; // range(0, 4)\n#else\nuniform int a = 2; // range(0, 9)\n#endif"
FLOATS = "uniform float a = 1.0;\n#else\nuniform float a = 2.0;\n#endif"


def lines_of(text):
    return split_lines(Path("a.glsl"), text)


def last_line(text):
    return compiled_lines(lines_of(f"{text}\nx"))[-1]


def tune(r, path, **values):
    return ShaderEditor(r.load_liquid(path).update(values)).tuned_values()


@pytest.mark.parametrize(
    ("text", "compiled"),
    [
        ("#ifdef A", False),
        ("#define A\n # ifdef A", True),
        ("#define A\n#undef A\n#ifndef A", True),
        ("#if 0\n#define A\n#endif\n#if defined A", False),
        ("// #define A\n#if !defined(A) /* && 0 */", True),
        ("#define A(x) x\n#ifdef A", True),
        ("#define A 1 + 2\n#define B A * 3\n#if B == 7", True),
        ("#define A (2)\n#if A > \\\n 1", True),
        ("#define A A\n#if A", False),
        ("#if 0x1F + 010 == 39u", True),
        ("#if -7 / 2 == -3 && -7 % 2 == -1", True),
        ("#if 0\n#elif 1", True),
        ("#if 1\n#elif 1", False),
        ("#if 0\n#elif 1\n#elif 0\n#else", False),
        ("#if 0\n#if 0\n#else", False),
        ("#if 1\n#if 0\n#endif", True),
        ("#ifdef GL_ES", False),
        ("#ifdef GL_ARB_gpu_shader5", None),
        ("#if __VERSION__ > 330\n#else", None),
        ("#ifndef rn_normals\n#if 1", None),
        ("#ifdef rn_normals\n#elif 1\n#else", False),
        ("#if 0 && GL_ARB_x", False),
        ("#if defined(rn_x) || 1", True),
        ("#ifdef rn_x\n#define A 1\n#endif\n#ifdef A", None),
        ("#ifdef rn_x\n#define A 1\n#endif\n#undef A\n#ifdef A", False),
        ("#define F(x) x || 1\n#if 0 && F(0)", None),
        *[(f"#if {wrong}", None) for wrong in ("", "1 +", "(1", "1)", "1 1", "1.5", "09", "1 / 0", "defined(", "²")],
        *[(f"#if {large}", None) for large in ("1 << 99", "65536 * 65536", "9" * 5000)],
        ("#endif\n#else", True),
    ],
    ids=lambda value: str(value)[:40],
)
def test_conditions(text, compiled):
    assert last_line(text) is compiled


def test_the_driver_agrees_on_random_conditions(r, write):
    symbols = st.sampled_from(["*", "+", "-", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||"])
    leaves = st.sampled_from(["0", "1", "2", "7", "SUM", "NEGATIVE", "defined(SUM)", "defined NONE", "5 / 2", "5 % 3"])
    conditions = st.recursive(
        leaves | st.just("(SUM << 2 >> 1)"),
        lambda inner: (
            st.builds("{} {} {}".format, inner, symbols, inner)
            | st.builds("{}({})".format, st.sampled_from("!~- "), inner)
        ),
        max_leaves=6,
    )

    @settings(max_examples=25)
    @given(st.lists(conditions, min_size=8, max_size=8))
    def check(drawn):
        groups = [f"#if {each}\n{FLOATS}\n".replace("float a", f"float a{n}") for n, each in enumerate(drawn)]
        total = " + ".join(f"a{n}" for n in range(8))
        text = "#define SUM 1 + 2\n#define NEGATIVE -SUM\n" + "".join(groups) + BODY.replace("(a)", f"({total})")
        liquid = r.load_liquid(write("a.glsl", text))
        for name in liquid:  # the value comes from the linked program
            declaration = ShaderEditor(liquid).declaration(name)
            assert (float(declaration.initializer), declaration.compiled) == (liquid[name], True)
        liquid.release()

    check()


def test_hard_text_takes_linear_time():
    doubling = "#define A0 1\n" + "".join(f"#define A{n + 1} A{n} + A{n}\n" for n in range(60))
    chain = "".join(f"#define B{n + 1} B{n}\n" for n in range(3000))
    began = time.process_time()
    assert last_line(doubling + "#if A60\n#endif\n" * 5000 + "#if A60") is None
    assert last_line(chain + "#if B3000\n#endif\n" * 5000 + "#if 1") is True
    assert last_line("#if " + "(" * 50_000 + "1" + ")" * 50_000) is True
    assert len(find_declarations(lines_of("".join(f"#if 1\nuniform float a{n};\n" for n in range(10_000))))) == 10_000
    assert time.process_time() - began < 10


def test_no_macro_of_a_contracts_head_is_taken_as_undefined():
    for path in (PIPELINE / "contracts").glob("*.glsl"):
        for line in path.read_text().splitlines():
            if line.startswith("#define"):
                assert last_line(f"#ifdef {line.split()[1].partition('(')[0]}") is None, line


@pytest.mark.parametrize(("head", "wanted"), [("#define A", ("float", (0, 4), 3)), ("", ("int", (0, 9), 5))])
def test_the_declaration_is_the_one_that_is_compiled(r, write, head, wanted):
    liquid = r.load_liquid(write("a.glsl", f"{head}\n#ifdef A\n{TWICE}{BODY}"))
    found = ShaderEditor(liquid).declaration("a")
    assert (found.type, found.range, found.line.number) == wanted
    assert liquid["a"] == (1 if head else 2)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("defined_in", ["the file", "an included file", "the including file"])
@pytest.mark.parametrize(("quality", "old"), [(2, "1.0"), (1, "2.0")])
def test_writing_back_edits_the_compiled_branch(r, write, newline, defined_in, quality, old):
    define = f"#define QUALITY \\\n {quality}\n"
    head = {"the file": define, "an included file": '#include "b.glsl"\n', "the including file": ""}[defined_in]
    before = f"\ufeff{head}#if QUALITY > 1\n{FLOATS}{BODY}".replace("\n", newline)
    path = write("a.glsl", before)
    other = write("b.glsl", define + ("" if head else '#include "a.glsl"'))
    loaded = path if head else other
    assert write_defaults(tune(r, loaded, a=3.5)) == [path]
    assert path.read_bytes().decode() == before.replace(old, "3.5")
    assert r.load_liquid(loaded)["a"] == 3.5


def test_a_shadertoy_knows_its_own_macro(r, write):
    text = f"#if HW_PERFORMANCE == 0\n{FLOATS}\nvoid mainImage(out vec4 c, in vec2 p) {{ c = vec4(a); }}"
    path = write("a.glsl", text)
    write_defaults(tune(r, path, a=3.5))
    assert path.read_text() == text.replace("1.0", "3.5")


@pytest.mark.parametrize(("condition", "old"), [(1, "1.0"), (0, "2.0")])
def test_a_statement_that_runs_across_branches(r, write, condition, old):
    text = f"uniform float a =\n#if {condition}\n  1.0;\n#else\n  2.0;\n#endif{BODY}"
    path = write("a.glsl", text)
    write_defaults(tune(r, path, a=3.5))
    assert path.read_text() == text.replace(old, "3.5")


@pytest.mark.parametrize("default", ["1.0\n#if 1\n+ 2.0\n#endif\n", "1.0 + \\\n2.0"])
def test_a_default_that_is_split_is_left_alone(r, write, default):
    path = write("a.glsl", text := f"uniform float a = {default};{BODY}")
    with pytest.raises(rn.AssetError, match="is split by"):
        write_defaults(tune(r, path, a=3.5))
    assert path.read_text() == text


def test_the_file_may_have_been_edited_since_it_was_loaded(r, write):
    text = f"#if 1\n{FLOATS}{BODY}"
    tuned = tune(r, path := write("a.glsl", text), a=3.5)
    write("a.glsl", "// more\n\n\n" + text)
    write_defaults(tuned)
    assert path.read_text() == "// more\n\n\n" + text.replace("1.0", "3.5")
    for edited, message in (
        (text.replace("#if 1", "#if 0"), "has changed since it was loaded"),
        (text.replace("uniform float a = 1.0;", ""), "no longer declares"),
    ):
        write("a.glsl", edited)
        with pytest.raises(rn.AssetError, match=message):
            write_defaults(tuned)
        assert path.read_text() == edited


@pytest.mark.parametrize("head", ["#ifndef GL_ARB_nothing", "#ifndef rn_on_floor", "#define F(x) x\n#if F(1)"])
def test_undecided_conditions_load_as_the_last_and_are_written_only_if_single(r, write, head):
    path = write("a.glsl", text := f"{head}\n{FLOATS}{BODY}")
    tuned = tune(r, path, a=3.5)
    assert [each.initializer for each in tuned] == ["2.0"]
    with pytest.raises(rn.AssetError, match=r"a.glsl:\d: `a` is declared more than once"):
        write_defaults(tuned)
    assert path.read_text() == text
    write("a.glsl", text := f"{head}\nuniform float a = 1.0;\n#endif{BODY}")
    write_defaults(tune(r, path, a=3.5))
    assert path.read_text() == text.replace("1.0", "3.5")


def test_a_uniform_of_a_skipped_branch_can_still_be_set(r, write):
    liquid = r.load_liquid(write("a.glsl", f"uniform float a;\n#if 0\nuniform vec2 b = vec2(1, 2);\n#endif{BODY}"))
    assert (list(liquid), liquid["b"]) == (["a", "b"], (1, 2))
    liquid["b"] = 3, 4
    with r.frame() as f:
        f.effect(liquid)
    assert liquid["b"] == (3, 4)
