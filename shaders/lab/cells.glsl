// A state's cells. One value is orange above zero and blue below it. NaN and infinity are magenta.
#include "state.glsl"

uniform sampler2D cells;
uniform int channel = 0;  // 1 to 4 for one value, or 0 for the first three as a colour
uniform float gain = 1.0;

vec4 liquid(Liquid l) {
    vec4 cell = state_at(cells, l.position);
    // A compiler may assume that isnan() is never true, so this looks at the exponent.
    bool is_broken = any(equal(floatBitsToUint(cell) & 0x7F800000u, uvec4(0x7F800000u)));
    float value = cell[max(channel - 1, 0)] * gain;
    vec3 color = channel == 0 ? abs(cell.xyz * gain) : abs(value) * (value > 0.0 ? vec3(1.0, 0.55, 0.15) : vec3(0.2, 0.5, 1.0));
    if (state_covers(cells, l.position) == 0.0) return vec4(scene(l.position).rgb * 0.3, 1.0);
    return vec4(is_broken ? vec3(1.0, 0.0, 1.0) : color, 1.0);
}
