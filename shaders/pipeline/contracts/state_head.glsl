// What a state's author can use. docs/states.md is the reference.
#include "free_names.glsl"

uniform sampler2D rn_state;
uniform vec3 rn_place;  // its top left in the world, and the side of a cell
uniform int rn_steps;

out vec4 rn_next;
vec2 rn_here;

struct Cell {
    vec2 position;
    float size;
    int steps;
};

// Measured from this cell, so that `state(c.position)` is this very cell far from the origin too.
vec2 rn_texel_of(vec2 p) {
    return gl_FragCoord.xy + (p - rn_here) / rn_place.z;
}

vec4 state(vec2 p) {
    return texelFetch(rn_state, ivec2(clamp(rn_texel_of(p), vec2(0.0), vec2(textureSize(rn_state, 0)) - 0.5)), 0);
}

vec4 state_smooth(vec2 p) {
    return textureLod(rn_state, rn_texel_of(p) / vec2(textureSize(rn_state, 0)), 0.0);
}
