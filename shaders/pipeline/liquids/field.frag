// Adds a grid of amounts to the field, as mask.frag adds a mask. features/liquids/field.py says what its texels hold.
#include "sample.glsl"

uniform sampler2D cells;
uniform sampler2D velocity_and_solid;
uniform vec2 cell_size;
uniform ivec2 cell_count;
uniform float sharpness;

in vec2 from_corner;  // in world units

layout(location = 0) out vec4 field;
layout(location = 1) out vec4 field_tint;
layout(location = 2) out vec4 field_velocity;

// The textures are larger than the grid, so they cannot be left to filter its edges.
vec4 mixed(sampler2D grid, vec2 place) {
    vec2 first = floor(place - 0.5), share = place - 0.5 - first;
    ivec4 ends = clamp(ivec4(first, first + 1.0), ivec4(0), cell_count.xyxy - 1);
    return mix(mix(texelFetch(grid, ends.xy, 0), texelFetch(grid, ends.zy, 0), share.x),
               mix(texelFetch(grid, ends.xw, 0), texelFetch(grid, ends.zw, 0), share.x), share.y);
}

void main() {
    vec2 place = from_corner / cell_size;
    vec4 sums = mixed(cells, place);
    if (sums.x <= 0.0) discard;
    float amount = sums.x;
    vec2 velocity = vec2(0.0);
#ifdef has_velocity_and_solid
    // Walls are left out of the mix, so that the liquid keeps its amount right up to them, and ends there.
    if (texelFetch(velocity_and_solid, clamp(ivec2(place), ivec2(0), cell_count - 1), 0).z > 0.0) discard;
    vec4 more = mixed(velocity_and_solid, place);
    amount = min(amount / (1.0 - more.z), 1.0);
    velocity = more.xy / sums.x;
#endif
    if (sharpness > 1.0) amount = min(0.5 + (amount - 0.5) * sharpness, 1.0);
    if (amount <= 0.0) discard;
    float below = sums.z > 0.5 * sums.x ? max(from_corner.y - sums.y / sums.z, 1e-4) : 0.0;
    field = vec4(amount, amount * rn_tint.rg, below);
    field_tint = vec4(amount * rn_tint.ba, 0.0, amount * sums.w / sums.x);
    field_velocity = vec4(amount * velocity, 0.0, 0.0);
}
