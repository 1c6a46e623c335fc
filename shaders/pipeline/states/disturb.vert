// A row has a bump's middle and its radius, in cells, and then its four amounts.
#include "row.glsl"

uniform vec2 size;

flat out vec3 bump;
flat out vec4 amount;

void main() {
    bump = rn_box.xyz;
    amount = uintBitsToFloat(rn_words);
    vec2 corner = clamp(bump.xy + (rn_corner() * 2.0 - 1.0) * bump.z, vec2(0.0), size);
    gl_Position = vec4(corner / size * 2.0 - 1.0, 0.0, 1.0);
}
