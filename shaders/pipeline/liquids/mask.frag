// Adds a mask to the field. Blending sums the colour channels and keeps the greatest alpha.
#include "sample.glsl"

in float below;
flat in float cut;
flat in vec2 nature;
flat in vec2 velocity;

layout(location = 0) out vec4 field;       // sum, red, green, below
layout(location = 1) out vec4 field_tint;  // blue, alpha, unused, foam
layout(location = 2) out vec4 field_velocity;

void main() {
    float amount = rn_image().a;
    if (amount == 0.0 || below < cut) discard;
    field = vec4(amount, amount * rn_tint.rg, max(below, 1e-4) * nature.x);
    field_tint = vec4(amount * rn_tint.ba, 0.0, amount * nature.y);
    field_velocity = vec4(amount * velocity, 0.0, 0.0);
}
