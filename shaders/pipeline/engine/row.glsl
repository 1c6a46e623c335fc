// One row of the stream, as drawlist/rows.py lays it out.
#include "view.glsl"
#include "flags.glsl"

layout(location = 0) in vec4 rn_box;     // position, size
layout(location = 1) in uvec4 rn_words;  // angle, extra, tint, word

vec2 rn_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

rn_Space rn_space_of(uint word) {
    return (word & rn_SCREEN) != 0u ? rn_spaces[1] : rn_spaces[0];
}

vec2 rn_halves(uint word) {
    return vec2(word & 0xFFFFu, word >> 16);
}

vec4 rn_premultiply(uint rgba) {
    vec4 color = vec4(uvec4(rgba) >> uvec4(0, 8, 16, 24) & 0xFFu) / 255.0;
    return vec4(color.rgb * color.a, color.a);
}
