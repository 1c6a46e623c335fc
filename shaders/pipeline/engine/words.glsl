// Reading the packed words of a row.
#include "view.glsl"
#include "flags.glsl"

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

// With premultiplied colours, adding is ordinary blending with an alpha of zero.
float rn_covering(uint word) {
    return (word & rn_BLEND_BITS) == rn_ADD ? 0.0 : 1.0;
}
