import re

import pytest
from support import RED, at

import renderer as rn
from renderer.gpu.glsl.log import parse_log

PLAIN = "uniform float red = 1.0; // range(0, 1) How red\nvec4 liquid(Liquid l) {\n    return vec4(red, 0, 0, 1);\n}\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("    ", "\u00a0\t"),
        '// Größe — 水\n/* #include "gone.glsl"\n vec4 around(Liquid l) {} */\n' + PLAIN,
        ("// Größe\n" + PLAIN).encode("cp1252"),
        "#version 330 core\n#extension GL_ARB_gpu_shader5 : enable\n" + PLAIN,
        "#version 300 es\nprecision highp float;\n" + PLAIN,
        '#include "noise.glsl"\n#include <noise.glsl>\n#define time 1\n#define field 2\n' + PLAIN,
    ],
    ids=["bom", "crlf", "cr", "pasted", "comments", "cp1252", "version", "es", "includes"],
)
def test_files_as_people_save_them(r, write, text):
    with r.frame() as f:
        f.mask(r.load_liquid(write("ä b.glsl", text)), (0, 0), size=4)
    assert at(r, 0, 0) == RED


@pytest.mark.parametrize(
    ("main", "included", "message"),
    [
        (PLAIN.replace("(red", "(redd"), "", r"main.glsl:3: .*redd.*\n +return vec4\(redd, 0, 0, 1\);"),
        ('\n#include "lib/part.glsl"\n' + PLAIN, "\n\n\nfloat f() { return oops; }", r"part.glsl:4: .*oops"),
        ('#include "lib\\part.glsl"\n' + PLAIN + "nonsense;", "\n\n\n", r"main.glsl:6: "),
        (PLAIN[:-2], "", r"main.glsl:3: .*missing \}"),
        (
            '#include "lib/part.glsl"',
            '#include "../main.glsl"',
            r"part.glsl:1: include cycle: main.glsl -> part.glsl -> main",
        ),
        ('\n#include "nois.glsl"', "", r"main.glsl:2: cannot find the include 'nois.glsl'.*closest is 'noise.glsl'"),
        ("// vec4 liquid(Liquid l) {}", "", r"main.glsl: there is no liquid\(\)"),
        ("\n/* open\n" + PLAIN, "", r"main.glsl:2: this comment is never closed"),
        (PLAIN.encode("utf-16"), "", "save it as UTF-8"),
        ("float f();\n" + PLAIN.replace("(red", "(f()"), "", r"main.glsl: .*f"),
    ],
    ids=["name", "included", "after", "brace", "cycle", "missing", "no-liquid", "comment", "utf16", "link"],
)
def test_errors_name_the_authors_own_place(r, write, main, included, message):
    write("lib/part.glsl", included)
    with pytest.raises(rn.ShaderError, match=message):
        r.load_liquid(write("main.glsl", main))


@pytest.mark.parametrize(
    "log",
    [
        "0:7(3): warning: unused\n0:12(15): error: `oops' undeclared",
        '0(7) : warning C7050: unused\n0(12) : error C1503: undefined variable "oops"',
        "WARNING: 0:7: unused\nERROR: 0:12: error(#143) Undeclared identifier: oops\nERROR: error(#273) 1 compilation errors.",
        "ERROR: 0:12: Use of undeclared identifier 'oops'",
    ],
    ids=["mesa", "nvidia", "amd", "apple"],
)
def test_each_vendors_log(log):
    assert [(line, "oops" in text) for line, text in parse_log(log)] == [(12, True)]


@pytest.fixture
def liquid(r, write):
    declarations = """
        uniform float wave_height = 0.1, other = -2.5e0;
        uniform vec3 unused = vec3(0.5,
                                   0.25, 1.0);  // color
        uniform int count = 3;
        uniform bool on = true;
        uniform float steps[3];
        uniform float derived = sqrt(4.0);
        vec4 liquid(Liquid l) { return vec4(steps[0] + derived); }"""
    return r.load_liquid(write("a.glsl", declarations))


def test_uniforms_read_and_write_even_when_optimised_away(r, liquid):
    assert list(liquid) == ["wave_height", "other", "unused", "count", "on", "steps", "derived"]
    assert [liquid[name] for name in liquid if name != "steps"] == [0.1, -2.5, (0.5, 0.25, 1), 3, True, 2]
    liquid.update(unused="#ff0000", on=False, steps=[-1.8, 2, 3])
    assert (liquid["unused"], liquid["on"], liquid["steps"]) == ((1, 0, 0), False, [-1.8, 2, 3])
    with r.frame() as f:
        f.mask(liquid, (0, 0), size=1)
    assert at(r, 0, 0)[3] == 51


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("wave_hieght", 1, "a.glsl has no uniform 'wave_hieght'; the closest is 'wave_height'"),
        ("other", "4", "takes finite numbers"),
        ("other", float("nan"), "takes finite numbers"),
        ("other", (1, 2), "takes 1 number"),
        ("count", 1.5, "whole numbers"),
        ("unused", "blu", "unknown colour 'blu'; the closest is 'blue'"),
        ("unused", (255.0, 0.0, 0.0), "floats from 0 to 1"),
    ],
)
def test_bad_uniforms(liquid, name, value, message):
    with pytest.raises(rn.ArgumentError, match=re.escape(message)):
        liquid[name] = value
