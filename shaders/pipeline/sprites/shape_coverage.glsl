// How much of this pixel a shape covers; 1 for anything that is not a shape.
#include "shape_flags.glsl"

in vec2 rn_local;
flat in vec4 rn_shape;
flat in vec2 rn_apex;
flat in uint rn_shape_word;

float rn_ramp(float inside) {
    return (rn_shape_word & rn_SMOOTH) != 0u ? clamp(inside + 0.5, 0.0, 1.0) : step(0.0, inside);
}

// Two triangles work their shared edge out from the same end, so a pixel on it goes to exactly one.
float rn_edge(vec2 a, vec2 b, uint outer) {
    bool swapped = a.x != b.x ? a.x > b.x : a.y > b.y;
    vec2 from = swapped ? b : a, along = (swapped ? a : b) - from, to_pixel = gl_FragCoord.xy - from;
    float inside = along.x * to_pixel.y - along.y * to_pixel.x;
    if ((rn_shape_word & outer) != 0u) return rn_ramp((swapped ? -inside : inside) / length(along));
    return float(inside < 0.0 == swapped);
}

float rn_shape_coverage() {
    if ((rn_shape_word & rn_TRIANGLE) != 0u)
        return rn_edge(rn_shape.xy, rn_shape.zw, 1u) * rn_edge(rn_shape.zw, rn_apex, 2u) * rn_edge(rn_apex, rn_shape.xy, 4u);
    if ((rn_shape_word & rn_BOX) == 0u) return 1.0;
    vec2 past = abs(rn_local) - rn_shape.xy + rn_shape.z;
    float inside = rn_shape.z - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
    // A filled box is a line as wide as itself, which also fades one that is thinner than a pixel.
    float stroke = rn_shape.w > 0.0 && rn_shape.w < min(rn_shape.x, rn_shape.y) ? rn_shape.w : 2.0 * min(rn_shape.x, rn_shape.y);
    return rn_ramp(inside) - rn_ramp(inside - stroke);
}
